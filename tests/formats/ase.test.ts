import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { aseFile, aseMap, aseMaterials, aseObject, rows, SQUARE, squareAse, uvLists } from '../support/ase.ts';
import { openInMemory, refusal } from '../support/files.ts';
import {
  byCorner,
  cornerNormals,
  cornerPositions,
  cornerUvs,
  triangleSet,
  trianglesByMaterial,
} from '../support/models.ts';

const open = (content: string | Uint8Array) => openInMemory({ '/art/ship.ase': content });
const read = async (content: string | Uint8Array) => (await open(content)).model;
const lineOf = (text: string, part: string) => text.slice(0, text.indexOf(part)).split('\n').length;
const matrix = (...list: number[][]) =>
  `*NODE_TM {\n${list.map((row, at) => `*TM_ROW${at} ${row.join(' ')}\n`).join('')}}\n`;

const TRIANGLE = {
  vertices: [
    [1, 2, 3],
    [4, 2, 3],
    [1, 6, 3],
  ],
  faces: [[0, 1, 2]],
};
/** Two faces at a right angle, which meet along vertices 0 and 1. They face +Y and +Z once turned Y up. */
const FOLD = {
  vertices: [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, -1],
  ],
  faces: [
    [0, 1, 2],
    [1, 0, 3],
  ],
};

describe('geometry', () => {
  test('turns Z up into Y up, and does not apply the node matrix to vertices', async () => {
    const inObject = matrix([0, 2, 0], [-2, 0, 0], [0, 0, 2], [10, 20, 30]);
    const model = await read(aseFile(aseObject({ ...TRIANGLE, inObject })));
    expect(cornerPositions(model)).toEqual([
      [1, 3, -2],
      [4, 3, -2],
      [1, 3, -6],
    ]);
    expect(model.nodes[0].frame.slice(9)).toEqual([10, 30, -20]);
  });

  test('welds equal corners and keeps degenerate faces', async () => {
    const { mesh } = await read(squareAse());
    expect([mesh.positions.length / 3, mesh.indices.length / 3]).toEqual([4, 2]);
    const degenerate = await read(
      aseFile(
        aseObject({
          ...TRIANGLE,
          faces: [
            [0, 1, 2],
            [0, 0, 1],
            [2, 2, 2],
          ],
        }),
      ),
    );
    expect(degenerate.mesh.indices.length).toBe(9);
    expect(cornerNormals(degenerate).map((normal) => Math.hypot(...normal))).toEqual(Array(9).fill(1));
  });

  test('enters groups and follows parents that come later', async () => {
    const { nodes } = await read(
      aseFile(
        aseObject({ ...TRIANGLE, name: 'Gun', inObject: '*NODE_PARENT "Eye"' }),
        '*CAMERAOBJECT {\n*NODE_NAME "Eye"\n}\n',
        `*GROUP "Wing" {\n*GROUP "Tip" {\n${aseObject({ ...TRIANGLE, name: 'Lamp' })}}\n}\n`,
      ),
    );
    expect(nodes.map(({ name, parent, isObject }) => [name, nodes[parent]?.name, isObject])).toEqual([
      ['Eye', undefined, false],
      ['Gun', 'Eye', true],
      ['Wing', undefined, false],
      ['Tip', 'Wing', false],
      ['Lamp', 'Tip', true],
    ]);
  });

  test('does not take the meshes of an animation for more triangles', async () => {
    const frame = /\*MESH \{.*\}(?=\s*\})/s.exec(aseObject(SQUARE))![0];
    const model = await read(aseFile(aseObject({ ...TRIANGLE, inObject: `*MESH_ANIMATION {\n${frame}\n}` })));
    expect(model.mesh.indices.length).toBe(3);
  });
});

describe('normals', () => {
  const withGroups = (first: string, second: string) =>
    read(
      aseFile(
        aseObject({ ...FOLD, faceTails: [first, second].map((groups) => `*MESH_SMOOTHING ${groups} *MESH_MTLID 0`) }),
      ),
    );

  test.each([
    ['1', '2'],
    ['', ''],
    ['1,3', '2,4'],
  ])('groups "%s" and "%s" make a hard edge', async (first, second) => {
    expect(cornerNormals(await withGroups(first, second))[0]).toEqual([0, 1, 0]);
  });

  test.each([
    ['1,3', '3'],
    ['32', '32'],
  ])('groups "%s" and "%s" are smooth, weighted by angle', async (first, second) => {
    expect(cornerNormals(await withGroups(first, second))[0]).toEqual([0, 0.7071, 0.7071]);
  });

  const stored = (normal: number[]) =>
    `*MESH_NORMALS {\n*MESH_FACENORMAL 0 ${normal.join(' ')}\n${rows('MESH_VERTEXNORMAL', [normal, normal, normal])}}\n`;
  // The node's z axis points along world -y, and its y axis along world z.
  const turned = matrix([1, 0, 0], [0, 0, 1], [0, -1, 0], [0, 0, 0]);

  test.each([
    ['object', [0.6, 0.8, 0]],
    ['world', [0.6, 0, 0.8]],
  ])('keeps those stored in %s space', async (_, normal) => {
    const model = await read(aseFile(aseObject({ ...TRIANGLE, inMesh: stored(normal), inObject: turned })));
    expect(cornerNormals(model)[0]).toEqual([0.6, 0.8, 0]);
  });

  test('uses the inverse transpose under uneven scale', async () => {
    const inObject = matrix([2, 0, 0], [0, 0, 1], [0, -1, 0], [0, 0, 0]);
    const model = await read(aseFile(aseObject({ ...TRIANGLE, inMesh: stored([1.2, 0.8, 0]), inObject })));
    expect(cornerNormals(model)[0]).toEqual([0.6, 0.8, 0]);
  });

  test.each([[[0, 0, -1]], [[0, 0, 0]]])('rebuilds %j, with a warning, under a singular matrix too', async (normal) => {
    const inObject = matrix([0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]);
    const { model, diagnostics } = await open(aseFile(aseObject({ ...TRIANGLE, inMesh: stored(normal), inObject })));
    expect(cornerNormals(model)[0]).toEqual([0, 1, 0]);
    expect(diagnostics).toMatchObject([{ severity: 'warning', message: expect.stringContaining('rebuilt') }]);
  });
});

describe('UVs and colours', () => {
  test('a later mapping channel does not overwrite the first', async () => {
    const second = `*MESH_MAPPINGCHANNEL 3 {\n${uvLists(
      [[0.25, 0.75]],
      [
        [0, 0, 0],
        [0, 0, 0],
      ],
    )}}\n`;
    const model = await read(squareAse('', { inMesh: second }));
    expect(cornerUvs(model, 0).slice(0, 3)).toEqual([
      [0, 0],
      [1, 0],
      [1, 1],
    ]);
    expect(cornerUvs(model, 1)[2]).toEqual([0.25, 0.75]);
  });

  test('splits a vertex whose corners differ in colour', async () => {
    const colours = rows('MESH_VERTCOL', [
      [1, 0, 0],
      [0, 0, 1],
    ]);
    const inMesh = `*MESH_CVERTLIST {\n${colours}}\n*MESH_CFACELIST {\n${rows('MESH_CFACE', [
      [0, 0, 0],
      [1, 1, 1],
    ])}}\n`;
    const model = await read(squareAse('', { inMesh }));
    expect(byCorner(model, model.mesh.colours, 3).map(([red]) => red)).toEqual([1, 1, 1, 0, 0, 0]);
  });

  test('subtracts the offset and tiles about the middle', async () => {
    const more = '*UVW_U_OFFSET 0.25\n*UVW_U_TILING 2\n*UVW_V_TILING 3';
    const { materials } = await read(squareAse(aseMap('MAP_DIFFUSE', 'a.png', more)));
    expect(materials[0].maps.diffuse?.transform).toEqual([2, 0, -1, 0, 3, -1]);
  });

  test('reads a C runtime NaN in a UV as 0, with a warning, and not as -1', async () => {
    const { model, diagnostics } = await open(squareAse().replace('*MESH_TVERT 1\t1', '*MESH_TVERT 1\t-1.#IND'));
    expect(cornerUvs(model)[1]).toEqual([0, 0]);
    expect(diagnostics[0].message).toContain('not numbers');
  });
});

describe('materials', () => {
  const faceTails = ['*MESH_MTLID 2', '*MESH_MTLID 5'];
  const sub = (index: number, name: string) => `*SUBMATERIAL ${index} {\n*MATERIAL_NAME "${name}"\n}\n`;

  test('picks sub-materials modulo their count, whatever count is declared', async () => {
    const model = await read(squareAse(`*NUMSUBMTLS 7\n${sub(0, 'even')}${sub(1, 'odd')}`, { faceTails }));
    expect(trianglesByMaterial(model)).toEqual({ even: 1, odd: 1 });
  });

  test('ignores MTLID on a plain material', async () => {
    expect(trianglesByMaterial(await read(squareAse('', { faceTails })))).toEqual({ hull: 2 });
  });

  test('gives an object without a material its wireframe colour', async () => {
    const { materials } = await read(aseFile(aseObject({ ...TRIANGLE, inObject: '*WIREFRAME_COLOR 0.5 0.25 1' })));
    expect(materials[0].diffuse).toEqual([0.5, 0.25, 1]);
  });

  test('fills slots from nested maps, and keeps backslashes', async () => {
    const bump = `*MAP_BUMP {\n*MAP_CLASS "Normal Bump"\n${aseMap('MAP_GENERIC', 'C:\\new\\n.tga')}}\n`;
    const { materials } = await read(squareAse(`*MATERIAL_TWOSIDED\n${bump}${aseMap('MAP_DIFFUSE', 'None')}`));
    expect(materials[0]).toMatchObject({ twoSided: true, maps: { normal: { asked: 'C:\\new\\n.tga' } } });
    expect(materials[0].maps.diffuse).toBeUndefined();
  });
});

describe('the same model, as other tools save it', () => {
  const clean = squareAse('', { vertices: SQUARE.vertices.map((vertex) => vertex.map((value) => +value * 1.5)) });
  const utf16 = Buffer.from(`\uFEFF${clean}`, 'utf16le');

  test.each<[string, string | Uint8Array]>([
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['CR', clean.replaceAll('\n', '\r')],
    ['a UTF-8 BOM', `\uFEFF${clean}`],
    ['UTF-16 LE', utf16],
    ['UTF-16 BE', Buffer.from(utf16).swap16()],
    ['lower case', clean.toLowerCase()],
    ['decimal commas', clean.replaceAll('1.5', '1,5')],
    ['exponents', clean.replaceAll('1.5', '1.5000e+000')],
    ['no colon after the face number', clean.replace(/(FACE \d):/g, '$1')],
    ['no edge flags', clean.replaceAll('AB: 1 BC: 1 CA: 0', '')],
    ['a dropped brace', clean.replace('}\n*GEOMOBJECT', '*GEOMOBJECT')],
    ['an unknown block', clean.replace('*GEOMOBJECT', '*FUTURE "}" { *MESH { *X 1 } }\n*GEOMOBJECT')],
  ])('%s', async (_, variant) => {
    expect(triangleSet(await read(variant))).toEqual(triangleSet(await read(clean)));
  });
});

describe('bad input', () => {
  test.each([
    ['A: 0 B: 2 C: 3', 'A: 0 B: 2 C: 4', 'vertex 4 is out of range'],
    ['*MESH_TFACE 1\t0\t2\t3', '*MESH_TFACE 1\t0\t-2\t3', 'texture vertex -2 is out of range'],
    ['*MESH_VERTEX 2\t1', '*MESH_VERTEX 2\t1.#QNAN', 'not a number'],
    ['*MESH_VERTEX 2\t1', '*MESH_VERTEX 2\tone', 'expected a number'],
    ['*MATERIAL_REF 0', '*MATERIAL_REF 3', 'material 3 is out of range'],
  ])('%j changed to %j is an error on its line', async (good, bad, message) => {
    const text = squareAse().replace(good, bad);
    expect(await refusal(open(text))).toMatchObject({
      file: '/art/ship.ase',
      line: lineOf(text, bad),
      message: expect.stringContaining(message),
    });
  });

  test('every truncation is an error with a line', async () => {
    const text = squareAse(aseMap('MAP_DIFFUSE', 'a.png')).trimEnd();
    for (let length = 0; length < text.length; length++) {
      expect((await refusal(open(text.slice(0, length)))).line).toBeGreaterThan(0);
    }
  });

  test.each([
    [Uint8Array.of(9, 0, 0, 0, 0xe0, 0xa5, 1, 0), 'Aseprite'],
    ['ASEF\0\x01\0\0', 'Swatch'],
    [aseFile('*GROUP "g" {\n'.repeat(300)), '256 levels'],
    [aseFile(aseMaterials('')), 'no triangles'],
  ])('says what the file is (%#)', async (content, message) => {
    expect((await refusal(open(content))).message).toContain(message);
  });
});

describe('properties', () => {
  const coordinate = fc.integer({ min: -4000, max: 4000 }).map((value) => value / 8);
  const meshes = fc
    .array(fc.tuple(coordinate, coordinate, coordinate), { minLength: 1, maxLength: 12 })
    .chain((vertices) => {
      const index = fc.nat(vertices.length - 1);
      return fc.array(fc.tuple(index, index, index), { minLength: 1 }).map((faces) => ({ vertices, faces }));
    });

  test('any mesh comes back corner for corner', () =>
    fc.assert(
      fc.asyncProperty(fc.array(meshes, { minLength: 1, maxLength: 3 }), async (list) => {
        const expected = list.flatMap(({ vertices, faces }) => faces.flat().map((index) => vertices[index]));
        const model = await read(aseFile(...list.map(aseObject)));
        expect(cornerPositions(model)).toEqual(expected.map(([x, y, z]) => [x, z, 0 - y]));
      }),
    ));
});

test('every face of a shell material takes the original', async () => {
  const shell =
    '*MATERIAL_CLASS "Shell Material"\n*SUBMATERIAL 0 {\n*MATERIAL_NAME "original"\n}\n*SUBMATERIAL 1 {\n*MATERIAL_NAME "baked"\n}';
  const { model } = await openInMemory({
    '/art/a.ase': squareAse(shell, { faceTails: ['*MESH_MTLID 0', '*MESH_MTLID 1'] }),
  });
  expect(model.parts.map(({ material }) => model.materials[material].name)).toEqual(['original']);
});
