import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  converted,
  cornersOf,
  floats,
  gltfOf,
  meshOf,
  near,
  TRIANGLE,
  UVS,
  valuesOf,
} from '../support/amended-gltf.ts';
import { PROGRAM_FAULT } from '../support/damage.ts';
import { solidPng } from '../support/pictures.ts';
import '../support/seeded.ts';

const IMAGES = { 'red.png': solidPng(255, 0, 0) };

describe('what the validator rejects is repaired, and named', () => {
  const skinned = (weights: number[], joints = [0, 1, 0, 0]) => ({
    nodes: [{ mesh: 0, skin: 0, children: [1, 2] }, {}, {}],
    skins: [{ joints: [1, 2] }],
    meshes: [
      meshOf({
        JOINTS_0: { type: 'VEC4', values: Uint8Array.from([joints, joints, joints].flat()) },
        WEIGHTS_0: floats('VEC4', ...weights, ...weights, ...weights),
      }),
    ],
  });
  const clip = (path: string, input: number[], output: object, channels = 1) => ({
    animations: [
      {
        samplers: [{ input: floats('SCALAR', ...input), output }],
        channels: Array.from({ length: channels }, () => ({ sampler: 0, target: { node: 0, path } })),
      },
    ],
  });
  const attribute = (name: string) => (root) => valuesOf(root.listMeshes()[0].listPrimitives()[0].getAttribute(name));
  const keys = (root) => valuesOf(root.listAnimations()[0].listSamplers()[0].getOutput());
  const corners = (root) =>
    root
      .listNodes()
      .filter((node) => node.getMesh())
      .flatMap(cornersOf);
  const thrice = (value: unknown) => [value, value, value];

  test.each<[RegExp, object, (root) => unknown, unknown]>([
    [
      /normals/,
      { meshes: [meshOf({ NORMAL: floats('VEC3', 0, 0, 2, 0, 0, 0, 0, 0, 1) })] },
      attribute('NORMAL'),
      thrice([0, 0, 1]),
    ],
    [
      /bounds/,
      { meshes: [meshOf({ POSITION: { ...TRIANGLE.POSITION, max: [9, 9, 9] } })] },
      attribute('POSITION'),
      [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ],
    ],
    [
      /not numbers/,
      { meshes: [meshOf({ TEXCOORD_0: floats('VEC2', NaN, 1, 0, 1, 0, 1) })] },
      attribute('TEXCOORD_0'),
      thrice([0, 1]),
    ],
    [/now _HEAT/, { meshes: [meshOf({ HEAT: floats('SCALAR', 1, 2, 3) })] }, attribute('_HEAT'), [[1], [2], [3]]],
    [
      /laid out/,
      { meshes: [meshOf({ COLOR_0: { type: 'VEC3', normalized: true, values: new Uint8Array(9).fill(255) } })] },
      attribute('COLOR_0'),
      thrice([1, 1, 1]),
    ],
    [/UV set/, { meshes: [meshOf({ TEXCOORD_1: UVS })] }, attribute('TEXCOORD_0'), thrice([0, 0])],
    [/skin weights/, skinned([3, 1, 0, 0]), attribute('WEIGHTS_0'), thrice([0.75, 0.25, 0, 0])],
    [/skin weights/, skinned([0.25, 0.25, 0.5, 0], [1, 0, 1, 0]), attribute('JOINTS_0'), thrice([1, 0, 0, 0])],
    [
      /common root/,
      { ...skinned([1, 0, 0, 0]), nodes: [{ mesh: 0, skin: 0 }, {}, {}], scenes: [{ nodes: [0, 1, 2] }] },
      (root) => root.listNodes()[3].listChildren().length,
      2,
    ],
    [
      /keys that were out of order/,
      clip('scale', [0, 1, 1], floats('VEC3', 1, 1, 1, 2, 2, 2, 3, 3, 3)),
      keys,
      [
        [1, 1, 1],
        [2, 2, 2],
      ],
    ],
    [/rotations/, clip('rotation', [0], floats('VEC4', 0, 0, 0, 2)), keys, [[0, 0, 0, 1]]],
    [/doubled/, clip('scale', [0], floats('VEC3', 2, 2, 2), 2), keys, [[2, 2, 2]]],
    [
      /sheared/,
      { nodes: [{ mesh: 0, matrix: [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1] }] },
      corners,
      [near([0, 0, 5]), near([1, 0, 5]), near([2, 1, 5])],
    ],
    [
      /child as a root/,
      { nodes: [{ children: [1] }, { mesh: 0 }], scenes: [{ nodes: [0, 1] }] },
      (root) => root.listScenes()[0].listChildren().length,
      1,
    ],
    [/wrapT/, { samplers: [{ wrapT: 'x' }] }, (root) => root.listNodes().length, 1],
    [
      /bounds/,
      { meshes: [meshOf({ POSITION: { ...TRIANGLE.POSITION, min: 2, max: [1, true, 0] } })] },
      attribute('POSITION'),
      [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ],
    ],
    [/empty lists/, { nodes: [{ mesh: 0, children: [], name: null }] }, (root) => root.listNodes().length, 1],
    [
      /emissive/,
      { materials: [{ emissiveFactor: [4, 2, 0] }] },
      (root) => root.listMaterials()[0].getEmissiveFactor(),
      [1, 0.5, 0],
    ],
    [
      /did not declare/,
      { materials: [{ extensions: { KHR_materials_unlit: {} } }] },
      (root) => root.listExtensionsUsed().length,
      1,
    ],
  ])('%s', async (fault, parts, look, right) => {
    const { messages, read } = await converted(gltfOf({ meshes: [meshOf()], ...parts }));
    expect(messages).toEqual([expect.stringMatching(fault)]);
    expect(look(await read())).toEqual(right);
  });
});

describe('a value of the wrong kind is refused with its place, though the picture does not need it', () => {
  const lens = { yfov: 1, znear: 1 };
  test.each([
    ['cameras[0].type must be one of', { cameras: [{ type: 0, perspective: lens }] }],
    ['cameras[0] must be a camera with the planes', { cameras: [{ type: 'orthographic', perspective: lens }] }],
    ['cameras[0].perspective.yfov must be', { cameras: [{ type: 'perspective', perspective: { ...lens, yfov: {} } }] }],
    ['nodes[0].camera must be', { nodes: [{ mesh: 0, camera: 'x' }] }],
    ['samplers[0] must be an object', { samplers: [1] }],
    ['KHR_materials_ior.ior must be a number', { materials: [{ extensions: { KHR_materials_ior: { ior: 'x' } } }] }],
    ['textures must be a list', { textures: 'x' }],
    ['materials[0].doubleSided must be', { materials: [{ doubleSided: 'yes' }] }],
  ])('%s', async (message, parts) => {
    await expect(converted(gltfOf({ meshes: [meshOf()], ...parts }))).rejects.toThrow(message);
  });
});

test('a glTF with one value damaged gives a valid GLB, or is refused with its cause', async () => {
  const sound = gltfOf({
    scene: 0,
    nodes: [{ mesh: 0, camera: 0 }],
    cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 1 } }],
    meshes: [meshOf({ TEXCOORD_0: UVS }, { material: 0 })],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33071 }],
    images: [{ uri: 'red.png' }],
  });
  const placesIn = (owner) =>
    Object.keys(owner).flatMap((key) => [
      [owner, key],
      ...(typeof owner[key] === 'object' ? placesIn(owner[key]) : []),
    ]);
  const damage = fc.constantFrom<unknown>(undefined, null, -1, 1.5, 99, 'x', true, [], {});
  const property = fc.asyncProperty(fc.nat(), damage, async (at, value) => {
    const json = JSON.parse(sound);
    const places = placesIn(json);
    const [owner, key] = places[at % places.length];
    owner[key] = value;
    await converted(JSON.stringify(json), { up: 'z' }, IMAGES).catch((error) => {
      if (error.name === 'AssertionError') throw error;
      expect(error.message).not.toMatch(PROGRAM_FAULT);
    });
  });
  await fc.assert(property, { numRuns: 60 });
});
