import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { converted, gltfOf, meshOf, TRIANGLE, UVS } from '../support/amended-gltf.ts';
import { PROGRAM_FAULT } from '../support/damage.ts';
import { solidPng } from '../support/pictures.ts';

const IMAGES = { 'red.png': solidPng(255, 0, 0) };

describe('a value of the wrong kind is refused with its place, though the picture does not need it', () => {
  const lens = { yfov: 1, znear: 1 };
  test.each([
    ['cameras[0].type must be one of', { cameras: [{ type: 0, perspective: lens }] }],
    ['cameras[0] must be a camera with the planes', { cameras: [{ type: 'orthographic', perspective: lens }] }],
    ['cameras[0].perspective.yfov must be', { cameras: [{ type: 'perspective', perspective: { ...lens, yfov: {} } }] }],
    ['nodes[0].camera must be', { nodes: [{ mesh: 0, camera: 'x' }] }],
    ['samplers[0] must be an object', { samplers: [1] }],
    ['KHR_materials_ior.ior must be a number', { materials: [{ extensions: { KHR_materials_ior: { ior: 'x' } } }] }],
    [
      'light must be the number of one of its lights',
      { nodes: [{ mesh: 0 }, { extensions: { KHR_lights_punctual: { light: 0 } } }] },
    ],
    ['node 1 has two parents, or is its own', { nodes: [{ mesh: 0 }, { children: [2] }, { children: [1] }] }],
    ['TEXCOORD_0 as VEC3', { meshes: [meshOf({ TEXCOORD_0: TRIANGLE.POSITION }, { mode: 0 })] }],
    ['it needs glTF 2.1', { asset: { version: '2.1', minVersion: '2.1' } }],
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
