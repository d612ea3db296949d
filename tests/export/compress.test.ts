// Outputs are read back by glTF-Transform, and validated both packed and unpacked.
import { readFileSync } from 'node:fs';
import type { Primitive, Root } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import fc from 'fast-check';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { neededKeysOf } from '../../core/formats/gltf/compress/needed-keys.ts';
import { convert } from '../../pipeline/library/convert.ts';
import { converted, floats, gltfOf, io, meshOf, near, TRIANGLE, valuesOf } from '../support/amended-gltf.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { validationErrors } from '../support/glb.ts';
import { solidPng } from '../support/pictures.ts';
import '../support/seeded.ts';

const MESHOPT = 'EXT_meshopt_compression';
const OPTIONS = { compress: true, textures: 'keep' } as const;
const PICTURE = { 'a.png': Buffer.from(solidPng(200, 0, 0)) };

async function compressed(source: object | Uint8Array, options = {}) {
  const file = source instanceof Uint8Array ? source : gltfOf(source);
  const output = await converted(file, { ...OPTIONS, ...options }, PICTURE);
  const document = await io.readBinary(output.bytes);
  for (const extension of document.getRoot().listExtensionsUsed())
    if (/meshopt|draco/.test(extension.extensionName)) extension.dispose();
  expect(await validationErrors(await io.writeBinary(document))).toEqual([]);
  return { ...output, root: document.getRoot() };
}

type Row = (u: number, v: number) => number[];
const counting = (length: number) => [...Array(length).keys()];

/** A square of vertices. `_ID` tells each again after it has moved. */
function sheet(side: number, rows: Record<string, Row>, more: object = {}) {
  const table = (row: Row) => {
    const values = counting(side * side).map((at) => row((at % side) / (side - 1), Math.floor(at / side) / (side - 1)));
    return floats(`VEC${values[0].length}`, ...values.flat());
  };
  const quads = counting(side * (side - 1)).filter((at) => at % side < side - 1);
  const corners = quads.flatMap((at) => [at, at + 1, at + side, at + 1, at + side + 1, at + side]);
  const attributes: Record<string, { type: string; values: Float32Array | Uint16Array }> = {
    ...Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, table(row)])),
    _ID: floats('SCALAR', ...counting(side * side)),
  };
  return { attributes, indices: { type: 'SCALAR', values: Uint16Array.from(corners) }, ...more };
}
type Sheet = ReturnType<typeof sheet>;

const fileOf = (...sheets: object[]) => ({
  scenes: [{ nodes: [...sheets.keys()] }],
  nodes: sheets.map((_, mesh) => ({ mesh })),
  meshes: sheets.map((each) => ({ primitives: [each] })),
});
const primitivesOf = (root: Root) => root.listMeshes().flatMap((mesh) => mesh.listPrimitives());
const idsOf = (primitive: Primitive): number[] => valuesOf(primitive.getAttribute('_ID')).flat();

/** In the source's order. */
function rowsOf(primitive: Primitive, name: string, table: Pick<Primitive, 'getAttribute'> = primitive) {
  const [values, rows] = [valuesOf(table.getAttribute(name)), [] as number[][]];
  idsOf(primitive).forEach((id, at) => (rows[id] = values[at]));
  return rows;
}
function errorOf(primitive: Primitive, source: Sheet, name: string) {
  const errors = rowsOf(primitive, name)
    .flat()
    .map((value, at) => Math.abs(value - source.attributes[name].values[at]));
  expect(errors).toHaveLength(source.attributes[name].values.length);
  return Math.max(...errors);
}
function trianglesOf(primitive: Primitive) {
  const ids = idsOf(primitive);
  return inThrees(valuesOf(primitive.getIndices()).map(([vertex]) => ids[vertex]));
}
/** Each from its least corner. */
const inThrees = (corners: number[]) =>
  counting(corners.length / 3).map((at) => {
    const own = corners.slice(3 * at, 3 * at + 3);
    return counting(3)
      .map((step) => own[(own.indexOf(Math.min(...own)) + step) % 3])
      .join();
  });

const hill: Row = (u, v) => [u, v, 0.3 * Math.sin(5 * u) * Math.cos(3 * v)];
const outward: Row = (u, v) => new Vector3().setFromSphericalCoords(1, 3 * u, 6 * v).toArray();

describe('vertices', () => {
  test('each attribute stays within its bound, every triangle stays, and the file is under half the size', async () => {
    const source = sheet(30, {
      POSITION: hill,
      NORMAL: outward,
      TANGENT: (u, v) => [...outward(v, u), u < 0.5 ? -1 : 1],
      TEXCOORD_0: (u, v) => [37 * u - 11, v],
      COLOR_0: (u, v) => [u, v, u * v, 1 - u],
      _HEAT: (u, v) => [Math.sqrt(u), v * 1e-9],
    });
    const { root, bytes, json } = await compressed(fileOf(source));
    const [primitive] = primitivesOf(root);
    const bounds = {
      POSITION: 2 ** -15,
      NORMAL: 0.02,
      TANGENT: 0.02,
      TEXCOORD_0: 2 ** -15,
      COLOR_0: 2 ** -13,
      _HEAT: 0,
    };
    for (const [name, most] of Object.entries(bounds))
      expect(errorOf(primitive, source, name), name).toBeLessThanOrEqual(most);
    expect(trianglesOf(primitive).sort()).toEqual(inThrees([...source.indices.values]).sort());
    expect(json.nodes).toEqual([{ mesh: 0 }]);
    expect(json.extensionsRequired).toEqual([MESHOPT, 'KHR_mesh_quantization']);
    expect(bytes.length).toBeLessThan((await converted(gltfOf(fileOf(source)))).bytes.length / 2);
  });

  test.each([
    ['a tiny model', 1e-7, 0],
    ['a huge one', 1e7, 0],
    ['one beside the origin', 1, 9],
    ['one far from it', 1, 30_000],
  ])('%s is as exact for its size', async (_, size, offset) => {
    const source = sheet(12, { POSITION: (u, v) => hill(u, v).map((value) => size * value + offset) });
    const [primitive] = primitivesOf((await compressed(fileOf(source))).root);
    expect(errorOf(primitive, source, 'POSITION')).toBeLessThanOrEqual(size * 2 ** -15);
  });

  test('small details of a large mesh keep their shape', async () => {
    const source = sheet(20, { POSITION: (u, v) => hill(u, v).map((value) => value * (u === 1 ? 1000 : 0.2)) });
    const [primitive] = primitivesOf((await compressed(fileOf(source))).root);
    expect(errorOf(primitive, source, 'POSITION')).toBeLessThan(0.2 / 19 / 16);
  });

  test('meshes of different sizes still meet, in one file and across files', async () => {
    const reaching = (length: number) =>
      sheet(9, { POSITION: (u, v) => [0.3 + length * u, v, Math.sin(7 * v + u) / 3] });
    const edgeOf = (primitive: Primitive) => rowsOf(primitive, 'POSITION').filter((_, at) => at % 9 === 0);
    const [small, large] = primitivesOf((await compressed(fileOf(reaching(-1), reaching(50)))).root).map(edgeOf);
    expect(small).toEqual(large);
    const [alone] = primitivesOf((await compressed(fileOf(reaching(-1)))).root).map(edgeOf);
    expect(alone).toEqual(counting(9).map((at) => near([0.3, at / 8, Math.sin((7 * at) / 8) / 3], 6)));
  });

  test('a material says how exact normals and UVs must be, and whether triangles may move', async () => {
    const rows = { POSITION: hill, NORMAL: outward, TEXCOORD_0: (u: number, v: number) => [u, v] };
    const sources = counting(4).map((material) => sheet(12, rows, { material }));
    const map = (more: object) => ({ pbrMetallicRoughness: { baseColorTexture: { index: 0, ...more } } });
    const { root } = await compressed({
      ...fileOf(...sources),
      extensionsUsed: ['KHR_texture_transform'],
      images: [{ uri: 'a.png' }],
      samplers: [{ magFilter: 9728 }],
      textures: [{ source: 0 }, { source: 0, sampler: 0 }],
      materials: [
        { pbrMetallicRoughness: { roughnessFactor: 0.1 } },
        map({ extensions: { KHR_texture_transform: { scale: [64, 1] } } }),
        map({ index: 1 }),
        { alphaMode: 'BLEND' },
      ],
    });
    const [glossy, tiled, palette, blended] = primitivesOf(root);
    expect(errorOf(glossy, sources[0], 'NORMAL')).toBeLessThan(0.002);
    expect(errorOf(tiled, sources[1], 'TEXCOORD_0')).toBeLessThanOrEqual(2 ** -21);
    expect(errorOf(palette, sources[2], 'TEXCOORD_0')).toBe(0);
    expect(trianglesOf(blended)).toEqual(inThrees([...sources[3].indices.values]));
  });

  test('twins are welded, and equal meshes share their data', async () => {
    const quad = { attributes: { POSITION: floats('VEC3', 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0) } };
    const { json } = await compressed(fileOf(quad, quad));
    expect(json.meshes).toHaveLength(2);
    expect(json.accessors.map(({ count }) => count)).toEqual([4, 6]);
  });

  test('points, lines and strips keep their order, even where triangles share their vertices', async () => {
    const source = sheet(4, { POSITION: hill });
    const json = JSON.parse(gltfOf(fileOf(source)));
    const [first] = json.meshes[0].primitives;
    json.meshes[0].primitives.push(
      { attributes: first.attributes, mode: 0 },
      { ...first, mode: 1 },
      { ...first, mode: 5 },
    );
    const [, points, ...indexed] = primitivesOf((await compressed(Buffer.from(JSON.stringify(json)))).root);
    expect([idsOf(points), points.getIndices()]).toEqual([counting(16), null]);
    expect(errorOf(points, source, 'POSITION')).toBeLessThan(2 ** -22);
    for (const each of indexed) expect(each.getIndices()!.getArray()).toEqual(source.indices.values);
  });

  test('weights add up to one, and morphs follow their vertices', async () => {
    const source = sheet(60, {
      POSITION: hill,
      WEIGHTS_0: (u, v) => [u * v, u * (1 - v), (1 - u) * v, (1 - u) * (1 - v)],
    });
    source.attributes.JOINTS_0 = { type: 'VEC4', values: new Uint16Array(4 * 3600).map((_, at) => at % 4) };
    const shapes: Row[] = [(u, v) => [0, u * v, 0], (u, v) => [0, 0, u === 1 && v === 0 ? 0.25 : 0], () => [0, 0, 0]];
    const targets = shapes.map((POSITION) => ({ POSITION: sheet(60, { POSITION }).attributes.POSITION }));
    const { root, json } = await compressed({
      ...fileOf({ ...source, targets }),
      scenes: [{ nodes: [0, 1] }],
      nodes: [{ mesh: 0, skin: 0 }, { children: [2, 3, 4] }, {}, {}, {}],
      skins: [{ joints: [1, 2, 3, 4] }],
    });
    const [primitive] = primitivesOf(root);
    expect(errorOf(primitive, source, 'WEIGHTS_0')).toBeLessThan(1 / 255);
    expect(new Set(rowsOf(primitive, 'WEIGHTS_0').map((row) => Math.round(255 * row.reduce((a, b) => a + b))))).toEqual(
      new Set([255]),
    );
    primitive.listTargets().forEach((target, at) => {
      const moves = rowsOf(primitive, 'POSITION', target).flat();
      expect(Math.max(...moves.map((move, place) => Math.abs(move - targets[at].POSITION.values[place])))).toBeLessThan(
        2 ** -14,
      );
    });
    const stored = json.meshes[0].primitives[0].targets.map(({ POSITION }) => json.accessors[POSITION]);
    expect(stored.map(({ sparse, bufferView }) => [sparse?.count, bufferView !== undefined])).toEqual([
      [undefined, true],
      [1, false],
      [undefined, false],
    ]);
  });
});

describe('clips', () => {
  const TIMES = counting(100).map((key) => key / 30);
  const turn = (angle: number) => new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), angle).toArray();

  async function trackOf(path: string, keys: number[][], { interpolation = 'LINEAR', parentScale = 1 } = {}) {
    const count = keys.length / (interpolation === 'CUBICSPLINE' ? 3 : 1);
    const input = floats('SCALAR', ...TIMES.slice(0, count));
    const { root } = await compressed({
      nodes: [
        { children: [1], scale: counting(3).fill(parentScale) },
        { mesh: 0, scale: counting(3).fill(1 / parentScale) },
      ],
      meshes: [meshOf()],
      animations: [
        {
          channels: [{ sampler: 0, target: { node: 1, path } }],
          samplers: [{ input, output: floats(`VEC${keys[0].length}`, ...keys.flat()), interpolation }],
        },
      ],
    });
    const [sampler] = root.listAnimations()[0].listSamplers();
    return { times: valuesOf(sampler.getInput()).flat(), keys: valuesOf(sampler.getOutput()) };
  }

  test('keys on a straight way go, and the clip keeps its length', async () => {
    const bent = await trackOf(
      'translation',
      counting(100).map((key) => [Math.abs(key - 40) / 10, 1, 0]),
    );
    expect(bent).toEqual({ times: near([0, 40 / 30, 3.3]), keys: [[4, 1, 0], [0, 1, 0], near([5.9, 1, 0])] });
    expect(
      (
        await trackOf(
          'rotation',
          TIMES.map(() => turn(1)),
        )
      ).times,
    ).toEqual(near([0, 3.3]));
    const steps = await trackOf(
      'scale',
      counting(100).map((key) => [key < 70 ? 1 : 0, 1, 1]),
      { interpolation: 'STEP' },
    );
    expect(steps.times).toEqual(near([0, 70 / 30, 3.3]));
  });

  test('a motion that is small in its own units stays, under a parent that magnifies it', async () => {
    const keys = TIMES.map((time) => [1e-5 * Math.sin(9 * time), 0, 0]);
    expect((await trackOf('translation', keys, { parentScale: 1e5 })).keys).toEqual(keys.map((key) => near(key, 9)));
  });

  test('half turns and splines are kept exactly', async () => {
    const halves = counting(3).map((key) => turn(key * Math.PI).map(Math.fround));
    expect((await trackOf('rotation', halves)).keys).toEqual(halves);
    const spline = counting(6).map((key) => [Math.fround(key / 7), 0, 0]);
    expect((await trackOf('translation', spline, { interpolation: 'CUBICSPLINE' })).keys).toEqual(spline);
  });

  test('no dropped key is further from the track than the tolerance', () => {
    const moves = fc.array(fc.constantFrom(0, 0, 0, 0.003, -0.003, 0.02, 1), {
      minLength: 1,
      maxLength: 200,
      size: 'max',
    });
    fc.assert(
      fc.property(moves, (steps) => {
        let sum = 0;
        const [times, values] = [Float32Array.from(steps.keys()), Float32Array.from(steps, (step) => (sum += step))];
        const kept = neededKeysOf({ times, values, lanes: 1, blend: 'linear', tolerance: 0.01 });
        expect([kept[0], kept.at(-1)]).toEqual([0, steps.length - 1]);
        const errors = counting(steps.length - 1).map((key) => {
          const [from, to] = [kept.findLast((each) => each <= key)!, kept.find((each) => each > key)!];
          return Math.abs(values[from] + ((values[to] - values[from]) * (key - from)) / (to - from) - values[key]);
        });
        expect(Math.max(0, ...errors)).toBeLessThanOrEqual(0.010001);
      }),
    );
  });
});

describe('whole files', () => {
  const source = sheet(30, { POSITION: hill, NORMAL: outward });

  test('instances are exact', async () => {
    const places = floats('VEC3', ...counting(30).map(Math.sqrt));
    const { root } = await compressed({
      extensionsUsed: ['EXT_mesh_gpu_instancing'],
      nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: places } } } }],
      meshes: [{ primitives: [{ attributes: TRIANGLE }] }],
    });
    expect(root.listAccessors().map((accessor) => accessor.getArray())).toContainEqual(places.values);
  });

  test('under an unknown extension, every accessor keeps its number and its bytes', async () => {
    const file = {
      ...fileOf({ ...source, extensions: { ACME_outline: { edges: floats('SCALAR', 5, 6, 7) } } }),
      extensionsUsed: ['ACME_outline'],
    };
    const [plain, packed] = [await converted(gltfOf(file)), await compressed(file)];
    const arraysOf = (root: Root) => root.listAccessors().map((accessor) => accessor.getArray());
    expect(arraysOf(packed.root)).toEqual(arraysOf(await plain.read()));
    expect(packed.json.meshes).toEqual(plain.json.meshes);
    expect(packed.bytes.length).toBeLessThan(0.8 * plain.bytes.length);
    expect(packed.notes.join()).toContain('because ACME_outline may depend on it');
  });

  test('compressing again changes no byte, and a scaled copy is still small', async () => {
    const { bytes } = await compressed(fileOf(source));
    expect((await compressed(bytes)).bytes.equals(bytes)).toBe(true);
    expect((await compressed(bytes, { scale: 3, up: 'z' })).bytes.length).toBeLessThan(1.2 * bytes.length);
  });

  test("Draco's meshes stay Draco's", async () => {
    const document = await io.readBinary((await converted(gltfOf(fileOf(source)))).bytes);
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
    const draco = await io.writeBinary(document);
    const { bytes, notes } = await compressed(draco);
    expect(bytes.equals((await converted(draco)).bytes)).toBe(true);
    expect(notes.join()).toContain('Draco');
  });

  test('other formats are compressed too, and a .bin says once that its geometry is not', async () => {
    const obj = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
    const folder = tempFolder({ 'art/a.obj': obj, 'art/b.obj': obj });
    await convert([`${folder}/art/a.obj`], `${folder}/a.glb`, OPTIONS);
    const root = (await io.readBinary(readFileSync(`${folder}/a.glb`))).getRoot();
    expect(root.listExtensionsRequired().map(({ extensionName }) => extensionName)).toContain(MESHOPT);
    expect(valuesOf(primitivesOf(root)[0].getAttribute('POSITION')).flat()).toEqual([...TRIANGLE.POSITION.values]);
    const { stderr } = await drydock(['convert', 'art', '-o', 'out/', '--compress'], folder);
    expect(stderr.match(/only the maps/g)).toHaveLength(1);
  });
});
