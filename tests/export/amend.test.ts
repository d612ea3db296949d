import { readFileSync } from 'node:fs';
import type { Document } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import {
  converted,
  cornersOf,
  floats,
  gltfOf,
  io,
  meshOf,
  near,
  times,
  TRIANGLE,
  UVS,
  valuesOf,
} from '../support/amended-gltf.ts';
import { tempFolder } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import '../support/seeded.ts';

const [RED, GREEN, BLUE] = [solidPng(255, 0, 0), solidPng(0, 255, 0), solidPng(0, 0, 255)].map((png) =>
  Buffer.from(png),
);
const IMAGES = { 'red.png': RED, 'green.png': GREEN, 'maps/blue coat.png': BLUE };
const RICH = {
  asset: { version: '2.0', copyright: 'CC0', extras: { build: 7 } },
  extensionsUsed: [
    'ACME_physics',
    'KHR_materials_clearcoat',
    'KHR_materials_variants',
    'KHR_lights_punctual',
    'KHR_node_visibility',
  ],
  extensions: {
    KHR_materials_variants: { variants: [{ name: 'Green' }] },
    KHR_lights_punctual: { lights: [{ type: 'point', range: 4 }] },
  },
  scene: 0,
  scenes: [{ nodes: [0, 1, 2, 3], extras: { level: 1 } }, { nodes: [4] }],
  nodes: [
    {
      name: 'Door',
      mesh: 0,
      extras: { locked: true },
      extensions: { ACME_physics: { hull: floats('VEC3', 7, 8, 9) } },
    },
    { mesh: 0, translation: [0, 0, 0.05] },
    { camera: 0, extensions: { KHR_lights_punctual: { light: 0 } } },
    { mesh: 1, extensions: { KHR_node_visibility: { visible: false } } },
    { mesh: 2 },
  ],
  cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 0.5 } }],
  meshes: [
    {
      name: 'Leaf',
      extras: { targetNames: ['Open'] },
      ...meshOf(
        {
          TEXCOORD_0: floats('VEC2', 0, 0, 3, 0, 0, 3),
          _HEAT: floats('SCALAR', 1, 2, 3),
          COLOR_0: floats('VEC4', 1, 0, 0, 0, 1, 0, 0, 0.5, 1, 0, 0, 1),
        },
        {
          material: 0,
          targets: [TRIANGLE],
          extensions: { KHR_materials_variants: { mappings: [{ material: 1, variants: [0] }] } },
        },
      ),
    },
    meshOf({}, { mode: 2 }),
    meshOf({ TEXCOORD_0: UVS }, { material: 0 }),
  ],
  materials: [
    {
      name: 'Paint',
      pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
      extensions: { KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatTexture: { index: 2 } } },
    },
    { name: 'Green', pbrMetallicRoughness: { baseColorTexture: { index: 1 } } },
  ],
  textures: [{ source: 0, sampler: 0 }, { source: 1 }, { source: 2 }],
  samplers: [{ magFilter: 9728, minFilter: 9984, wrapS: 33071 }],
  images: [{ uri: 'red.png' }, { uri: 'green.png' }, { uri: 'maps/blue%20coat.png' }],
};
const { extensions: _, ...plainDoor } = RICH.nodes[0];
const KNOWN = { ...RICH, extensionsUsed: RICH.extensionsUsed.slice(1), nodes: [plainDoor, ...RICH.nodes.slice(1)] };
const withoutStorage = ({ asset: _a, buffers: _b, bufferViews: _v, images: _i, ...rest }) => rest;

describe('a conversion that changes nothing', () => {
  test('keeps every word of the JSON and every byte of the images, and says nothing', async () => {
    const { json, bytesOf, messages } = await converted(gltfOf(RICH), {}, IMAGES);
    expect(withoutStorage(json)).toEqual(withoutStorage(JSON.parse(gltfOf(RICH))));
    expect(json.asset).toMatchObject(RICH.asset);
    expect(json.images.map(bytesOf)).toEqual([RED, GREEN, BLUE]);
    expect(bytesOf(json.accessors[json.nodes[0].extensions.ACME_physics.hull]).readFloatLE(4)).toBe(8);
    expect(messages).toEqual([]);
  });

  test('finds nothing to repair in instances that lie as vertices do', async () => {
    const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: TRIANGLE.POSITION } } };
    const parts = { nodes: [{ mesh: 0, extensions }], meshes: [meshOf()], extensionsUsed: Object.keys(extensions) };
    const source = JSON.parse(gltfOf(parts));
    for (const view of source.bufferViews) Object.assign(view, { target: 34962, byteStride: 12 });
    const { json, messages } = await converted(JSON.stringify(source));
    expect([json.accessors, messages]).toEqual([source.accessors, []]);
  });

  test('gives the same bytes a second time', async () => {
    const { bytes } = await converted(gltfOf(RICH), {}, IMAGES);
    expect((await converted(bytes)).bytes).toEqual(bytes);
  });

  test('keeps whole numbers that a double cannot hold, and extras of any kind', async () => {
    const text = gltfOf({
      asset: { version: '2.0', extras: { 0: 'x'.repeat(300) } },
      meshes: [{ ...meshOf(), extras: { id: 'ID', note: '1e400 ID' } }],
    });
    const { bytes, json } = await converted(
      text.replace('"ID"', '-9007199254740993123').replace('ID', '12345678901234567890'),
    );
    expect(bytes.toString()).toContain('"extras":{"id":-9007199254740993123,"note":"1e400 12345678901234567890"}');
    expect(json.asset.extras[0]).toHaveLength(300);
  });

  test('passes on an extension that it needs and does not know, but changes nothing under it', async () => {
    const text = gltfOf({ meshes: [meshOf()], extensionsUsed: ['ACME_voxels'], extensionsRequired: ['ACME_voxels'] });
    expect((await converted(text)).json.extensionsRequired).toEqual(['ACME_voxels']);
    for (const options of [{ scale: 2 }, { ao: true }])
      await expect(converted(text, options)).rejects.toThrow(/needs ACME_voxels/);
  });

  test('leaves out an image that is missing or no image, and names it', async () => {
    const { json, messages } = await converted(gltfOf(KNOWN), {}, { 'red.png': RED, 'green.png': 'a private note' });
    expect([json.images.length, json.textures.length]).toEqual([1, 1]);
    expect(json.materials[0].extensions).toEqual({ KHR_materials_clearcoat: { clearcoatFactor: 1 } });
    expect(messages).toEqual([
      expect.stringMatching(/clearcoat map .*blue coat.png.*not found/),
      expect.stringMatching(/"green.png" is left out/),
      expect.stringMatching(/blue coat.png.*not found/),
    ]);
  });
});

test('a chosen map replaces its own texture and keeps its sampler, and the old image goes', async () => {
  const folder = tempFolder({ 'new.png': solidPng(9, 9, 9) });
  const { json, imageOf } = await converted(gltfOf(KNOWN), { map: [`Paint:diffuse=${folder}/new.png`] }, IMAGES);
  const { baseColorTexture } = json.materials[0].pbrMetallicRoughness;
  expect(imageOf(baseColorTexture)).toEqual(readFileSync(`${folder}/new.png`));
  expect(json.samplers[json.textures[baseColorTexture.index].sampler]).toEqual(RICH.samplers[0]);
  expect(imageOf(json.materials[0].extensions.KHR_materials_clearcoat.clearcoatTexture)).toEqual(BLUE);
  expect(json.images).toHaveLength(3);
});

test('a bake adds a UV set and a map, in every variant, and leaves the rest alone', async () => {
  const { json, read, imageOf } = await converted(gltfOf(RICH), { ao: true, size: 16, rays: 8 }, IMAGES);
  const before = JSON.parse(gltfOf(RICH));
  for (const list of ['nodes', 'scenes', 'cameras', 'extensions']) expect(json[list]).toEqual(before[list]);
  const [paint, green, unbaked] = json.materials;
  expect([paint, green]).toEqual(
    RICH.materials.map((each) => ({ ...each, occlusionTexture: { index: 3, texCoord: 1 } })),
  );
  expect(imageOf(paint.occlusionTexture).readUInt32BE(16)).toBe(16);
  // The other scene has no place on the map.
  expect([unbaked, json.meshes[2].primitives[0].material]).toEqual([RICH.materials[0], 2]);
  const [leaf] = (await read()).listMeshes()[0].listPrimitives();
  expect(valuesOf(leaf.getAttribute('_HEAT')).flat()).toEqual([1, 2, 3]);
  expect(new Set(valuesOf(leaf.getAttribute('TEXCOORD_1')).map(String)).size).toBe(3);
});

test("a bake says when it holds the model's own map, which stays for its other uses", async () => {
  const materials = [
    { occlusionTexture: { index: 0 }, pbrMetallicRoughness: { metallicRoughnessTexture: { index: 0 } } },
  ];
  const parts = {
    meshes: [meshOf({ TEXCOORD_0: UVS }, { material: 0 })],
    materials,
    textures: [{ source: 0 }],
    images: [{ uri: 'red.png' }],
  };
  const { json, imageOf, notes } = await converted(gltfOf(parts), { ao: true, size: 16, rays: 8 }, IMAGES);
  expect(notes).toEqual(["Kept the model's own AO wherever it is darker than the bake."]);
  const { occlusionTexture, pbrMetallicRoughness } = json.materials[0];
  expect(occlusionTexture.index).toBe(pbrMetallicRoughness.metallicRoughnessTexture.index);
  const [packed, own] = [imageOf(occlusionTexture), RED].map((png) => decode(png).data.slice(1, 3).join());
  expect(packed).toEqual(own);
});

describe('T-junctions', () => {
  /** The last vertex lies a quarter of the way along the first triangle's lower edge. */
  const POSITION = floats('VEC3', 0, 0, 0, 4, 0, 0, 0, 4, 0, 0, -4, 0, 1, 0, 0);
  const indices = { type: 'SCALAR', values: Uint16Array.of(0, 1, 2, 0, 3, 4, 4, 3, 1) };

  test.each([[[1, 1, 1]], [[-0.3, 0.7, 1]]])('are split with every attribute, under a scale of %j', async (scale) => {
    const attributes = {
      POSITION,
      _HEAT: floats('SCALAR', 0, 8, 0, 0, 100),
      _ID: { type: 'VEC2', values: Uint16Array.of(5, 5, 9, 9, 0, 0, 0, 0, 0, 0) },
    };
    const targets = [{ POSITION: floats('VEC3', 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 1) }];
    const nodes = [{ mesh: 0, scale, rotation: [0.6, 0, 0, 0.8] }];
    const { read } = await converted(gltfOf({ nodes, meshes: [meshOf(attributes, { indices, targets })] }), {
      fixTJunctions: true,
    });
    const [primitive] = (await read()).listMeshes()[0].listPrimitives();
    const added = (owner, name) => valuesOf(owner.getAttribute(name)).slice(5);
    expect(added(primitive, 'POSITION')).toEqual([[1, 0, 0]]);
    expect([added(primitive, '_HEAT'), added(primitive, '_ID')]).toEqual([[near([2])], [[5, 5]]]);
    expect(added(primitive.listTargets()[0], 'POSITION')).toEqual([near([0, 0, 1])]);
    const corners = valuesOf(primitive.getIndices()).map(([vertex]) =>
      primitive.getAttribute('POSITION')!.getElement(vertex, []),
    );
    const areas = [0, 3, 6, 9].map((at) => {
      const [a, b, c] = corners.slice(at);
      return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    });
    expect(areas.sort((a, b) => a - b)).toEqual([2, 2, 6, 6]);
  });

  test.each([KHRDracoMeshCompression, EXTMeshoptCompression])('leave compression %# compressed', async (extension) => {
    const document: Document = await io.readJSON({
      json: JSON.parse(gltfOf({ meshes: [meshOf({ POSITION }, { indices })] })),
      resources: {},
    });
    const [buffer, ...others] = document.getRoot().listBuffers();
    for (const accessor of document.getRoot().listAccessors()) accessor.setBuffer(buffer);
    for (const other of others) other.dispose();
    document.createExtension<KHRDracoMeshCompression | EXTMeshoptCompression>(extension).setRequired(true);
    const source = await io.writeBinary(document);

    const same = await converted(source);
    expect(same.bytes.includes(Buffer.from(source).subarray(28 + Buffer.from(source).readUInt32LE(12)))).toBe(true);
    const { json, read } = await converted(source, { fixTJunctions: true, scale: 2, up: 'z' });
    expect(json.extensionsRequired).toEqual([extension.EXTENSION_NAME]);
    expect(
      json.accessors.filter(({ bufferView }) => bufferView !== undefined && !json.bufferViews[bufferView].extensions),
    ).toEqual([]);
    const corners = cornersOf((await read()).listNodes()[0]);
    expect(corners).toContainEqual(near([0, 0, -8], 2));
    expect(corners).toContainEqual(near([2, 0, 0], 2));
  });
});

test('another up axis and scale move every corner, camera and key as one turn of the whole would', async () => {
  const number = fc.integer({ min: -20, max: 20 }).map((value) => value / 4 + 0.125);
  const vector = fc.tuple(number, number, number);
  const turn = fc.tuple(number, number, number, number).map((all) => all.map((value) => value / Math.hypot(...all)));
  const pose = fc.record({ translation: vector, rotation: turn, scale: vector });
  const moved = ([x, y, z]: number[], factor = 3) => near([factor * x, -factor * z, factor * y], 2);
  await fc.assert(
    fc.asyncProperty(pose, pose, pose, turn, async (top, part, eye, key) => {
      const text = gltfOf({
        nodes: [
          { ...top, children: [1, 2] },
          { ...part, mesh: 0, camera: 0 },
          { ...eye, camera: 0 },
        ],
        cameras: RICH.cameras,
        meshes: [meshOf({ POSITION: floats('VEC3', 1, 2, 3, 4, 0, 0, 0, 5, 1) })],
        animations: [
          {
            samplers: [{ input: floats('SCALAR', 0), output: floats('VEC4', ...key) }],
            channels: [0, 2].map((node) => ({ sampler: 0, target: { node, path: 'rotation' } })),
          },
        ],
      });
      const roots = [await (await converted(text)).read(), await (await converted(text, { up: 'z', scale: 3 })).read()];
      expect(roots[1].listCameras()[0].getZNear()).toBe(1.5);
      for (const isPlaying of [false, true]) {
        for (const channel of isPlaying ? roots.flatMap((root) => root.listAnimations()[0].listChannels()) : [])
          channel.getTargetNode()!.setRotation(valuesOf(channel.getSampler()!.getOutput())[0]);
        expect(cornersOf(roots[1].listNodes()[1])).toEqual(
          cornersOf(roots[0].listNodes()[1]).map((corner) => moved(corner)),
        );
        const [before, after] = roots.map((root) =>
          root
            .listNodes()
            .filter((node) => node.getCamera())
            .map((node) => node.getWorldMatrix()),
        );
        for (const axis of [
          [0, 0, -1],
          [0, 1, 0],
        ])
          expect(after.map((each) => times(each, axis, 0)).reverse()).toEqual(
            before.map((each) => moved(times(each, axis, 0), 1)),
          );
      }
    }),
    { numRuns: 8 },
  );
});

test('a bake gets a UV set of its own where quantised UVs fill a sixteenth of the map', async () => {
  const source = gltfOf({
    meshes: [meshOf({ TEXCOORD_0: floats('VEC2', 0, 0, 1 / 16, 0, 0, 1 / 16) }, { material: 0 })],
    materials: [{ emissiveTexture: { index: 0, extensions: { KHR_texture_transform: { scale: [16, 16] } } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'red.png' }],
    extensionsUsed: ['KHR_texture_transform'],
  });
  const { json } = await converted(source, { ao: true, size: 32 }, IMAGES);
  expect(json.materials[0].occlusionTexture.texCoord).toBe(1);
});
