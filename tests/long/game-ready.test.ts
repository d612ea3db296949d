import { readdirSync, readFileSync } from 'node:fs';
import sharp from 'sharp';
import { Mesh, Raycaster, Triangle, Vector3, Vector4, type Intersection } from 'three';
import { expect, test } from 'vitest';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { convert } from '../../pipeline/library/convert.ts';
import { mask } from '../../pipeline/library/mask.ts';
import { openModel } from '../../pipeline/open/open-model.ts';
import { converted, floats, gltfOf } from '../support/amended-gltf.ts';
import { tempFolder } from '../support/files.ts';
import { loadWithThree, trianglesByThree, validationErrors } from '../support/glb.ts';
import { ball, patch, type Shape } from '../support/patches.ts';

const QUICK = { size: 64, rays: 16, threads: 1 };

function primitiveOf(shape: Shape, steps: number, more: Record<string, Shape> = {}) {
  const { positions, indices, each } = patch(shape, steps);
  const accessorOf = (values: Shape) => ({ type: `VEC${values(0, 0).length}`, values: each(values) });
  const attributes = Object.fromEntries(Object.entries(more).map(([name, values]) => [name, accessorOf(values)]));
  return {
    attributes: { POSITION: { type: 'VEC3', values: positions }, ...attributes },
    indices: { type: 'SCALAR', values: indices },
    material: 0,
  };
}

/** One colour on the left, and another on the right. */
function halves(left: number[], right = left) {
  const pixels = Buffer.from(Array.from({ length: 16 }, (_, at) => (at < 8 ? left : right)).flat());
  return sharp(pixels, { raw: { width: 16, height: 1, channels: 4 } })
    .png()
    .toBuffer();
}

/** What three.js finds of a GLB at x and y, looking along -Z. */
async function lookAt(bytes: Uint8Array, x: number, y: number) {
  const { scene } = await loadWithThree(new Uint8Array(bytes));
  scene.updateMatrixWorld(true);
  const [hit] = new Raycaster(new Vector3(x, y, 9), new Vector3(0, 0, -1)).intersectObject(scene);
  const { uv, face, barycoord, object } = hit as Required<Intersection<Mesh>>;
  const read = (name: string) =>
    Triangle.getInterpolatedAttribute(
      object.geometry.attributes[name],
      face!.a,
      face!.b,
      face!.c,
      barycoord!,
      new Vector4(),
    )!;
  async function texel(png: Uint8Array) {
    const { data, info } = await sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    const at = 4 * (Math.floor(uv.y * info.height) * info.width + Math.floor(uv.x * info.width));
    return [...data.subarray(at, at + 4)];
  }
  async function normal(png: Uint8Array) {
    const [across, up, out] = (await texel(png)).map((byte) => byte / 127.5 - 1);
    const [n, t] = ['normal', 'tangent'].map((name) => new Vector3().copy(read(name)).normalize());
    const b = n.clone().cross(t).multiplyScalar(read('tangent').w);
    return t.multiplyScalar(across).addScaledVector(b, up).addScaledVector(n, out).normalize().toArray();
  }
  return { texel, normal };
}

const about = (numbers: number[], within: number) => numbers.map((at) => expect.closeTo(at, -Math.log10(2 * within)));

test('the mask that is written for a simplified model is the one in its GLB', async () => {
  const source = gltfOf({
    meshes: [{ primitives: [primitiveOf(ball, 24, { TEXCOORD_0: (u, v) => [u, v] })] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'a.png' }],
  });
  const files = {
    'a.png': await halves([20, 110, 120, 255], [200, 170, 90, 255]),
    'a.gltf.drydock.json': JSON.stringify({ version: 1, settings: { triangles: 60, size: 64, rays: 16 } }),
  };
  const region = { primaryFrom: ['20,110,120'] };
  const { json, imageOf } = await converted(source, region, files);
  const folder = tempFolder({ 'a.gltf': source, ...files });
  const { notes } = await mask(`${folder}/a.gltf`, `${folder}/out.png`, region);
  const pixelsOf = (png: string | Uint8Array) => sharp(png).removeAlpha().raw().toBuffer();
  const shipped = await pixelsOf(imageOf(json.materials[0].extensions.DRYDOCK_livery.maskTexture));
  expect([shipped.includes(255), shipped.equals(await pixelsOf(`${folder}/out.png`))]).toEqual([true, true]);
  expect(notes.join()).toContain('simplified model');
});

test('the normal map holds the ripples that two triangles have lost', async () => {
  const slopeAt = (x: number) => 0.5 * Math.cos(8 * Math.PI * x);
  const normalAt = (x: number) => new Vector3(-slopeAt(x), 0, 1).normalize().toArray();
  const ripples = primitiveOf((u, v) => [u, v, (0.5 * Math.sin(8 * Math.PI * u)) / (8 * Math.PI)], 64, {
    NORMAL: normalAt,
  });
  const source = gltfOf({ meshes: [{ primitives: [ripples] }], materials: [{}] });
  const { bytes, json, imageOf } = await converted(source, { ...QUICK, size: 256, triangles: 2 });
  expect(await trianglesByThree(new Uint8Array(bytes))).toHaveLength(2);
  for (const x of [0.25, 0.375])
    expect(await (await lookAt(bytes, x, 0.4)).normal(imageOf(json.materials[0].normalTexture))).toEqual(
      about(normalAt(x), 0.03),
    );
  expect(json.materials[0].occlusionTexture).toBeDefined();
});

test("a material's own maps are carried to the new UVs", async () => {
  // u runs along y, and the image's up is +X.
  const sheet = primitiveOf((u, v) => [u, v, 0], 8, { TEXCOORD_0: (x, y) => [y, x], NORMAL: () => [0, 0, 1] });
  const images = {
    'colour.png': await halves([255, 0, 0, 255], [0, 0, 255, 255]),
    'metal.png': await halves([0, 40, 255, 255], [0, 200, 0, 255]),
    'glow.png': await halves([0, 0, 0, 255], [10, 250, 90, 255]),
    'bumps.png': await halves([204, 128, 230, 255], [128, 204, 230, 255]),
    'shade.png': await halves([100, 100, 100, 255], [255, 255, 255, 255]),
  };
  const [baseColorTexture, metallicRoughnessTexture, emissiveTexture, normalTexture, occlusionTexture] = [
    0, 1, 2, 3, 4,
  ].map((index) => ({ index }));
  const source = gltfOf({
    meshes: [{ primitives: [sheet] }],
    images: Object.keys(images).map((uri) => ({ uri })),
    textures: Object.keys(images).map((_, at) => ({ source: at })),
    materials: [
      {
        pbrMetallicRoughness: { baseColorTexture, metallicRoughnessTexture },
        emissiveTexture,
        normalTexture,
        occlusionTexture,
      },
    ],
  });
  const { bytes, json, imageOf, messages } = await converted(source, { ...QUICK, triangles: 2 }, images);
  const maps = { ...json.materials[0], ...json.materials[0].pbrMetallicRoughness };
  const [below, above] = [await lookAt(bytes, 0.3, 0.25), await lookAt(bytes, 0.3, 0.75)];
  const both = async (name: string, first: number, end: number) =>
    (await Promise.all([below, above].map(({ texel }) => texel(imageOf(maps[name]))))).map((one) =>
      one.slice(first, end),
    );
  expect(await both('baseColorTexture', 0, 3)).toEqual([
    [255, 0, 0],
    [0, 0, 255],
  ]);
  expect(await both('metallicRoughnessTexture', 1, 3)).toEqual([
    [40, 255],
    [200, 0],
  ]);
  expect(await both('emissiveTexture', 0, 3)).toEqual([
    [0, 0, 0],
    [10, 250, 90],
  ]);
  expect(await both('occlusionTexture', 0, 1)).toEqual([[100], [255]]);
  // glTF's v runs down the image, so green points against x.
  expect(await below.normal(imageOf(maps.normalTexture))).toEqual(about([0, 0.6, 0.8], 0.02));
  expect(await above.normal(imageOf(maps.normalTexture))).toEqual(about([-0.6, 0, 0.8], 0.02));
  expect(messages).toEqual([]);
});

function paintedPly(shape: Shape, colour: string) {
  const { positions, indices } = patch(shape, 24);
  const rows = (values: ArrayLike<number>) =>
    Array.from(values)
      .join(' ')
      .match(/\S+ \S+ \S+/g)!;
  const [vertices, faces] = [rows(positions), rows(indices)];
  const properties = [
    ...['x', 'y', 'z'].map((name) => `float ${name}`),
    ...['red', 'green', 'blue', 'alpha'].map((name) => `uchar ${name}`),
  ];
  const head = [
    'ply',
    'format ascii 1.0',
    `element vertex ${vertices.length}`,
    ...properties.map((each) => `property ${each}`),
  ];
  const body = [...vertices.map((row) => `${row} ${colour}`), ...faces.map((row) => `3 ${row}`)];
  return [
    ...head,
    `element face ${faces.length}`,
    'property list uchar int vertex_indices',
    'end_header',
    ...body,
    '',
  ].join('\n');
}

test('vertex colours and their alpha become a map, the same each time', async () => {
  const folder = tempFolder({ 'ball.ply': paintedPly(ball, '200 100 50 128') });
  const run = (name: string, threads: number) =>
    convert([`${folder}/ball.ply`], `${folder}/${name}/ball.glb`, { ...QUICK, threads, triangles: 200 });
  expect((await run('one', 1)).diagnostics).toEqual([]);
  await run('two', 2);
  const bytes = readFileSync(`${folder}/one/ball.glb`);
  expect(bytes.equals(readFileSync(`${folder}/two/ball.glb`))).toBe(true);
  expect(await validationErrors(bytes)).toEqual([]);
  const { json, imageOf } = await converted(bytes);
  const png = imageOf(json.materials[0].pbrMetallicRoughness.baseColorTexture);
  expect(await (await lookAt(bytes, 0.1, 0.2)).texel(png)).toEqual(about([200, 100, 50, 128], 1.5));
});

test('a .bin gets a file for each level, and they share the maps', async () => {
  const folder = tempFolder({ 'ball.ply': paintedPly(ball, '200 100 50 255') });
  const options = { ...QUICK, triangles: 400, lods: '50%,100', scale: 10 };
  const [{ levels = [] }] = (await convert([`${folder}/ball.ply`], `${folder}/out/ball.bin`, options)).converted;
  expect(readdirSync(`${folder}/out`).sort()).toEqual(
    ['.ao.png', '.bin', '.diffuse.baked.png', '.normal.baked.png', '_LOD1.bin', '_LOD2.bin'].map((end) => `ball${end}`),
  );
  expect(levels.map(({ triangles }) => Math.ceil(triangles / 10))).toEqual([40, 20, 10]);
  for (const { file, triangles, error, errorShare } of levels) {
    const { model } = await openModel({ origin: 'disk', path: file, choices: [] }, new DiskFiles());
    expect(model.mesh.indices).toHaveLength(3 * triangles);
    expect(model.materials[0].maps.normal?.found).toBe(`${folder}/out/ball.normal.baked.png`);
    expect(error / errorShare).toBeCloseTo(20 * Math.sqrt(3), 1);
  }
});

/** A strip whose upper half a joint lifts, and whose right edge a morph pushes out. */
function riggedStrip() {
  const lift = (v: number) => Math.min(Math.max(10 * v - 4.5, 0), 1);
  const strip = primitiveOf((u, v) => [u, v, 0], 20, {
    WEIGHTS_0: (_, v) => [1 - lift(v), lift(v), 0, 0],
    _ID: () => [7, 7],
  });
  const JOINTS_0 = {
    type: 'VEC4',
    values: Uint8Array.from(patch(ball, 20).each((_, v) => [0, Number(lift(v) > 0), 0, 0])),
  };
  const targets = [{ POSITION: { type: 'VEC3', values: patch(ball, 20).each((u) => [0, 0, Math.max(0, 5 * u - 4)]) } }];
  const input = floats('SCALAR', 0, 1);
  return gltfOf({
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ name: 'Strip', mesh: 0, skin: 0, extras: { hp: 3 } }, { name: 'Hip', children: [2] }, { name: 'Arm' }],
    meshes: [{ primitives: [{ ...strip, attributes: { ...strip.attributes, JOINTS_0 }, targets }] }],
    materials: [{}],
    skins: [{ joints: [1, 2] }],
    animations: [
      {
        samplers: [
          { input, output: floats('VEC3', 0, 0, 0, 0, 0, 2) },
          { input, output: floats('SCALAR', 0, 1) },
        ],
        channels: [
          { sampler: 0, target: { node: 2, path: 'translation' } },
          { sampler: 1, target: { node: 0, path: 'weights' } },
        ],
      },
    ],
  });
}

test('a rig bends as before, three.js draws only the first level of MSFT_lod, and levels do not pile up', async () => {
  const first = await converted(riggedStrip(), { ...QUICK, triangles: 100, lods: '50%,25%', msftLod: true });
  const names = (json) => json.nodes.map(({ name }) => name).join(' ');
  expect(names(first.json)).toBe('Strip Hip Arm Strip_LOD0 Strip_LOD1 Strip_LOD2');
  expect(first.json.nodes[0].extras).toEqual({ hp: 3 });
  expect(first.json.nodes.slice(3).map(({ skin }) => skin)).toEqual([0, 0, 0]);
  expect(
    first.json.meshes.every(({ primitives: [{ attributes, material }] }) => '_ID' in attributes && material === 0),
  ).toBe(true);
  const posed = await trianglesByThree(new Uint8Array(first.bytes), 0, 1);
  expect(Math.ceil(posed.length / 10)).toBe(10);
  for (const corners of posed) {
    const [x, y, z] = [0, 1, 2].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 3);
    expect(Math.abs(z - 2 * Math.min(Math.max(10 * y - 4.5, 0), 1) - Math.max(0, 5 * x - 4))).toBeLessThan(0.1);
  }

  const again = await converted(first.bytes, { lods: 40 });
  expect(names(again.json)).toBe('Strip Hip Arm Strip_LOD0 Strip_LOD1');
  expect([again.json.meshes.length, again.json.animations[0].channels.length]).toEqual([2, 3]);
  expect(again.messages).toEqual([]);
  const path = `${tempFolder({ 'a.glb': again.bytes })}/a.glb`;
  const drawn = async (level?: number) =>
    (await openModel({ origin: 'disk', path, choices: [], level }, new DiskFiles())).model.mesh.indices.length / 3;
  expect([await drawn(), Math.ceil((await drawn(1)) / 10)]).toEqual([posed.length, 4]);
});

test('levels by name follow the first in the scene, hidden, and are replaced as a whole', async () => {
  const inScene = ({ scenes, nodes }) =>
    scenes[0].nodes.map(
      (at) => nodes[at].name + (nodes[at].extensions?.KHR_node_visibility?.visible === false ? '*' : ''),
    );
  const first = await converted(riggedStrip(), { lods: '50%,25%' });
  expect(inScene(first.json)).toEqual(['Strip', 'Hip', 'Strip_LOD0', 'Strip_LOD1*', 'Strip_LOD2*']);
  expect(first.json.extensionsUsed).toEqual(['KHR_node_visibility']);
  expect(inScene((await converted(first.bytes, { compress: true })).json)).toEqual(inScene(first.json));

  const again = await converted(first.bytes, { lods: 40 });
  expect([inScene(again.json).slice(2), again.json.meshes.length]).toEqual([['Strip_LOD0', 'Strip_LOD1*'], 2]);
  const listed = await converted(first.bytes, { lods: 40, msftLod: true });
  expect([inScene(listed.json).slice(2), listed.json.extensionsUsed]).toEqual([['Strip_LOD0'], ['MSFT_lod']]);

  const folder = tempFolder({ 'a.glb': first.bytes });
  const { diagnostics } = await convert([`${folder}/a.glb`], `${folder}/a.bin`, {});
  expect(diagnostics.map(({ message }) => message)).toContain('the .bin holds only its first level of detail');
});

test('the levels of a GLB move into MSFT_lod as they are, and a bake or paint that misses them says so', async () => {
  const { bytes, json } = await converted(riggedStrip(), { lods: '50%,25%' });
  const listed = (await converted(bytes, { msftLod: true })).json;
  expect([listed.scenes[0].nodes, listed.extensionsUsed, listed.meshes]).toEqual([
    [0, 1, 3],
    ['MSFT_lod'],
    json.meshes,
  ]);
  expect(listed.nodes.slice(3).map((node) => node.extensions)).toEqual([
    { MSFT_lod: { ids: [4, 5] } },
    undefined,
    undefined,
  ]);

  const regions = [{ team: 'primary', from: 'object:*' }];
  for (const options of [{ ...QUICK, ao: true }, { ...QUICK, ao: true, vertex: true }, { regions }]) {
    const told = async (more: object) => (await converted(bytes, { ...options, ...more })).messages.join();
    expect(await told({})).toContain('only its first level of detail is');
    expect(await told({ lods: '50%' })).not.toContain('level');
  }
});

test('a level is only a mesh, and old ones leave nothing behind, even beside an unknown extension', async () => {
  const channel = { path: 'pointer', extensions: { KHR_animation_pointer: { pointer: '/nodes/1/translation' } } };
  const source = gltfOf({
    scenes: [{ nodes: [0, 1, 2] }],
    nodes: [{ name: 'Body_LOD0', mesh: 0, extensions: { ACME_body: {} } }, { name: 'Lift_LOD0', mesh: 0 }, { mesh: 0 }],
    meshes: [{ name: 'Ball_LOD0', primitives: [primitiveOf(ball, 8)] }],
    materials: [{ extensions: { MSFT_lod: { ids: [1] } } }, {}],
    animations: [
      {
        samplers: [{ input: floats('SCALAR', 0, 1), output: floats('VEC3', 0, 0, 0, 0, 1, 0) }],
        channels: [{ sampler: 0, target: channel }],
      },
    ],
    extensionsUsed: ['ACME_body', 'KHR_animation_pointer', 'MSFT_lod'],
  });
  const first = await converted(source, { lods: '50%' });
  const { nodes } = first.json;
  expect(nodes.slice(0, 3).map(({ children }) => children?.map((at) => nodes[at].name))).toEqual(
    ['Body', 'Lift', 'Ball'].map((name) => [`${name}_LOD0`, `${name}_LOD1`]),
  );
  const again = await converted(first.bytes, { lods: '50%' });
  expect([again.json.nodes, again.bytes.length]).toEqual([nodes, first.bytes.length]);
});

test('a model that is small enough is left alone', async () => {
  const { bytes, notes } = await converted(riggedStrip(), { triangles: 800 });
  expect(bytes.equals((await converted(riggedStrip())).bytes)).toBe(true);
  expect(notes).toEqual([expect.stringMatching(/800 triangles.* not simplified/)]);
});

test('a damaged map is an error, since it cannot be carried over', async () => {
  const source = gltfOf({
    meshes: [{ primitives: [primitiveOf(ball, 8, { TEXCOORD_0: (u, v) => [u, v] })] }],
    images: [{ uri: 'glow.png' }],
    textures: [{ source: 0 }],
    materials: [{ emissiveTexture: { index: 0 } }],
  });
  await expect(converted(source, { ...QUICK, triangles: 40 }, { 'glow.png': 'no image' })).rejects.toThrow(
    /the emissive map "glow.png" cannot be baked/,
  );
});
