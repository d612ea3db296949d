import fc from 'fast-check';
import { expect, test } from 'vitest';
import { channel, collada, geometry, input, library, RIGGED, SQUARE, writtenBy } from '../support/collada.ts';
import { openInMemory } from '../support/files.ts';
import { byCorner, cornerPositions, messagesOf } from '../support/models.ts';

const open = (...parts: Parameters<typeof collada>) => openInMemory({ '/art/a.dae': collada(...parts) });
const read = async (...parts: Parameters<typeof collada>) => (await open(...parts)).model;
const close = (...values: number[]) => values.map((value) => expect.closeTo(value, 4));
const SHOWN = `<node>${SQUARE}</node>`;
const TRIANGLE = `<triangles>${input('VERTEX', 'v')}<p>0 1 2</p></triangles>`;

const source = (id: string, stride: number, numbers: string) =>
  `<source id="${id}"><float_array>${numbers}</float_array><accessor stride="${stride}"/></source>`;
const mesh = (positions: string, rest: string, id = 'square') =>
  `<geometry id="${id}" name="Tile"><mesh>${source('p', 3, positions)}<vertices id="v">${input('POSITION', 'p')}</vertices>${rest}</mesh></geometry>`;

test('instances share a mesh unless their materials differ', async () => {
  const painted =
    '<node><instance_geometry url="#square"><instance_material symbol="paint" target="#red"/></instance_geometry></node>';
  const model = await read(SHOWN + painted + SHOWN + painted, library('materials', '<material id="red"/>'));
  expect(model.copies).toMatchObject([
    { node: 2, of: 0 },
    { node: 3, of: 1 },
  ]);
});

test('names, properties, visibility and the copyright are kept', async () => {
  const extra = `<extra><technique profile="OpenCOLLADA"><cast_shadows>1</cast_shadows><user_properties>hp = 3&#13;&#10;__proto__=007
    solid</user_properties></technique><technique profile="OpenCOLLADAMaya"><visibility>0</visibility><originalMayaNodeId>a</originalMayaNodeId>
    <param sid="open" type="bool">1</param><param sid="hinge" type="float3">1 2 3</param></technique></extra>`;
  const asset = '<asset><contributor><copyright> © Us </copyright></contributor></asset>';
  const { nodes, copyright } = await read(
    `<node>${SQUARE}${extra}</node>${SHOWN}`,
    asset,
    mesh('0 0 0 1 0 0 0 1 0', TRIANGLE),
  );
  expect(JSON.stringify(nodes[0].extras)).toBe('{"hp":3,"__proto__":"007","solid":true,"open":true,"hinge":[1,2,3]}');
  expect([nodes[0].isHidden, nodes[1].isHidden, nodes[0].mesh?.name, copyright]).toEqual([
    true,
    undefined,
    'Tile',
    '© Us',
  ]);
});

test('a morph target has the name of its geometry', async () => {
  const { model } = await openInMemory({ '/art/a.dae': RIGGED.replace('id="raised"', 'id="raised" name="Big smile"') });
  expect(model.nodes[1].mesh?.morphNames).toEqual(['Big smile']);
});

test.each([
  ['', ['name="Walk"', 'name="Run"'], ['Walk', 'Run']],
  ['', ['name="n"'], ['Animation']],
  ['Blender 3.4.1', ['id="action_container-n" name="n"'], ['Open_wide']],
])('from "%s", the animations %s are the clips %s', async (tool, attributes, names) => {
  const curve = channel('n/t.X', '0 1').replace('<animation>', '<animation id="n_Open_wide_location_X">');
  const animations = attributes.map((each) => `<animation ${each}>${curve}</animation>`).join('');
  const node = `<node id="n"><translate sid="t">0 0 0</translate>${SQUARE}</node>`;
  const { clips } = await read(node, writtenBy(tool) + library('animations', animations));
  expect(clips?.map(({ name }) => name)).toEqual(names);
});

test('an animation that cannot play is named, unless it changes nothing', async () => {
  const more = library('animations', channel('n/visibility', '1 0') + channel('lamp/energy', '1 1'));
  expect(messagesOf(await open(`<node id="n">${SQUARE}</node>`, more))).toEqual([
    'the animation of the visibility of "n" is left out',
  ]);
});

test("cameras and lights come in metres and candela, as Blender's glTF exporter has them", async () => {
  const more = [
    writtenBy('Blender 3.4.1').replace('</asset>', '<unit meter="0.5"/></asset>'),
    library(
      'cameras',
      '<camera id="c"><perspective><xfov>90</xfov><aspect_ratio>2</aspect_ratio><znear>1</znear><zfar>8</zfar></perspective></camera>',
    ),
    library(
      'lights',
      '<light id="l"><technique_common><spot><color>100 50 25</color><falloff_angle>45</falloff_angle></spot></technique_common><extra><spotblend>0.15</spotblend></extra></light>',
    ),
  ];
  const node = '<node><lookat>4 0 0 0 0 0 0 1 0</lookat><instance_camera url="#c"/><instance_light url="#l"/></node>';
  const [, { camera, light, frame }] = (await read(node + SHOWN, more.join(''))).nodes;
  expect(camera).toMatchObject({ verticalAngle: expect.closeTo(2 * Math.atan(0.5)), aspect: 2, near: 0.5, far: 4 });
  expect(light).toMatchObject({
    colour: [1, 0.5, 0.25],
    intensity: expect.closeTo(5435.14),
    cone: close(0.33379, 0.3927),
  });
  expect(frame.slice(6)).toEqual(close(0.5, 0, 0, 2, 0, 0));
});

test.each([
  ['', '45 0 1 0 1 0 0'],
  ['OpenCOLLADA2011 x64', '45 1 0 0 0 1 0'],
])('from "%s", the skew %s slides the top along x', async (tool, skew) => {
  const model = await read(`<node><skew>${skew}</skew>${SQUARE}</node>`, writtenBy(tool));
  expect(cornerPositions(model).slice(0, 3).join(' ')).toBe('0,0,0 1,0,0 2,1,0');
});

const IN_CENTIMETRES = '<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>';

test.each([
  ['a node', `<node>${IN_CENTIMETRES}<translate>100 0 0</translate>${SQUARE}</node>`, geometry('square', 0), 1],
  [
    'a geometry',
    `<node><translate>1 0 0</translate>${SQUARE}</node>`,
    geometry('square', 0).replace('<mesh>', `${IN_CENTIMETRES}<mesh>`),
    2,
  ],
  ['a library', SHOWN, IN_CENTIMETRES + geometry('square', 0), 0],
])('%s may have its own unit and axis', async (_, nodes, square, start) => {
  const model = await read(nodes, '<asset><unit meter="2"/></asset>', square);
  expect(cornerPositions(model)[2]).toEqual(close(start + 0.01 - (model.origin?.[0] ?? 0), 0, -0.01));
});

test.each([
  ['lines', '<p>0 1 2 3</p>', [0, 1, 2, 3]],
  ['linestrips', '<p>0 1 2</p><p>3 0</p>', [0, 1, 1, 2, 3, 0]],
  ['triangles', '', [0, 1, 2, 3]],
])('<%s> with "%s" and no face is shown', async (kind, lists, xs) => {
  const primitive = `<${kind}>${input('VERTEX', 'v')}${lists}</${kind}>`;
  const [part] = (await read(SHOWN, '', mesh('0 0 0 1 0 0 2 0 0 3 1 0', primitive))).loose ?? [];
  expect([part.kind, [...part.positions].filter((_, at) => at % 3 === 0)]).toEqual([lists ? 'lines' : 'points', xs]);
});

test('a polygon with holes keeps its side and loses their area, however they wind', async () => {
  const ring = (x: number, size: number, y = 1) =>
    `0 ${x} ${y} 0 ${x + size} ${y} 0 ${x + size} ${y + size} 0 ${x} ${y + size} `;
  const hole = fc.record({ size: fc.integer({ min: 1, max: 3 }), isReversed: fc.boolean() });
  const property = fc.asyncProperty(fc.array(hole, { minLength: 1, maxLength: 4 }), async (holes) => {
    const positions = ring(0, 20, 0) + holes.map(({ size }, at) => ring(1 + 4 * at, size)).join('');
    const lists = holes.map(
      ({ isReversed }, at) =>
        `<h>${[0, 1, 2, 3].map((corner) => 4 * at + 4 + (isReversed ? 3 - corner : corner)).join(' ')}</h>`,
    );
    const polygons = `<polygons>${input('VERTEX', 'v')}<p>0 1 2</p><ph><p>0 1 2 3</p>${lists.join('')}</ph></polygons>`;
    const corners = cornerPositions(await read(SHOWN, '', mesh(positions, polygons)));
    let area = 0;
    for (let at = 0; at < corners.length; at += 3) {
      const [a, b, c] = corners.slice(at, at + 3);
      area += ((b[1] - a[1]) * (c[2] - a[2]) - (c[1] - a[1]) * (b[2] - a[2])) / 2;
    }
    expect(area).toBe(holes.reduce((left, { size }) => left - size ** 2, 600));
  });
  await fc.assert(property, { numRuns: 20 });
});

test('vertex colours keep their alpha and their further sets, from 0 to 1 or to 255', async () => {
  const sets = source('a', 4, '255 51 0 102 '.repeat(3)) + source('b', 3, '1 0 0.5 '.repeat(3));
  const inputs = ['a', 'b'].map((id, set) => `<input semantic="COLOR" source="#${id}" offset="0" set="${set}"/>`);
  const model = await read(
    SHOWN,
    '',
    mesh('0 0 0 1 0 0 0 1 0', sets + TRIANGLE.replace('<p>', `${inputs.join('')}<p>`)),
  );
  const { colours, alphas, further } = model.mesh;
  expect([byCorner(model, colours, 3)[0], byCorner(model, alphas, 1)[0]]).toEqual([[1, 0.2, 0], [0.4]]);
  expect(byCorner(model, further?.COLOR_1.values, 4)[0]).toEqual([1, 0, 0.214, 1]);
  expect(model.materials[0]).toMatchObject({ usesVertexColours: true, alphaMode: 'blend' });
});

test('vertex alpha cuts no holes in a solid material', async () => {
  const painted = TRIANGLE.replace('<triangles>', `<triangles material="m">${input('COLOR', 'c')}`);
  const square = mesh('0 0 0 1 0 0 0 1 0', source('c', 4, '1 1 1 0.2 '.repeat(3)) + painted);
  const { materials } = await read(SHOWN, library('materials', '<material id="m"/>'), square);
  expect(materials).toMatchObject([{ name: 'm', usesVertexColours: true, alphaMode: 'opaque' }]);
});

test('a mesh far from the origin keeps its shape', async () => {
  const model = await read(SHOWN, '', mesh('5000000.1 0 0 5000000.2 0 0 5000000.1 0.1 0', TRIANGLE));
  const xs = cornerPositions(model).map(([x]) => x + (model.origin?.[0] ?? 0));
  expect(xs).toEqual(close(5000000.1, 5000000.2, 5000000.1));
});
