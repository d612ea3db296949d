import { WebIO } from '@gltf-transform/core';
import { KHRONOS_EXTENSIONS } from '@gltf-transform/extensions';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { Mesh, Vector2, type MeshStandardMaterial } from 'three';
import { expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import {
  createMapRef,
  createMaterial,
  type MapRef,
  type Material,
  type UvTransform,
} from '../../core/model/material.ts';
import { modelOf, rectangle } from '../support/flat-models.ts';
import { openInMemory, tempFolder } from '../support/files.ts';
import {
  differenceOf,
  exported,
  loadWithThree,
  posedTriangles,
  trianglesByThree,
  validationErrors,
} from '../support/glb.ts';
import { makePng, solidPng } from '../support/pictures.ts';
import { rigs } from './rigs.ts';

const mapOf = (png: Uint8Array, values: Partial<MapRef> = {}) =>
  createMapRef('map.png', { found: '/model.bin', embedded: png, ...values });

async function exportMaterial(values: Partial<Material>, model = modelOf(rectangle(0, 0, 1, 1))) {
  const result = await exported({ ...model, materials: [createMaterial('paint', values)] }, `${tempFolder()}/a.glb`);
  expect(await validationErrors(result.bytes)).toEqual([]);
  const root = (await new WebIO().registerExtensions(KHRONOS_EXTENSIONS).readBinary(result.bytes)).getRoot();
  return { ...result, material: root.listMaterials()[0], primitive: root.listMeshes()[0].listPrimitives()[0] };
}

test('a specular map is there again when the GLB is reopened', async () => {
  const { bytes } = await exportMaterial({ maps: { specular: mapOf(solidPng(9, 9, 9)) } });
  const { model, diagnostics } = await openInMemory({ '/a.glb': bytes });
  expect([Object.keys(model.materials[0].maps), diagnostics]).toEqual([['specular'], []]);
});

test('any rig is valid, and three.js poses it as Drydock does', async () => {
  const output = `${tempFolder()}/a.glb`;
  await fc.assert(
    fc.asyncProperty(rigs, async (model) => {
      const { bytes } = await exported(model, output);
      expect(await validationErrors(bytes)).toEqual([]);
      expect(differenceOf(posedTriangles(model), await trianglesByThree(bytes))).toBeLessThan(1e-5);
      if (!model.clips) return;
      expect(differenceOf(posedTriangles(model, 0, 1), await trianglesByThree(bytes, 0, 1))).toBeLessThan(1e-5);
    }),
    { numRuns: 60 },
  );
});

test('--up z and --scale move every pose alike, in a .bin too', async () => {
  const output = `${tempFolder()}/a.bin`;
  await fc.assert(
    fc.asyncProperty(rigs, async (model) => {
      const turned = readBin((await exported(model, output, { up: 'z', scale: 100 })).bytes);
      const clip = model.clips && 0;
      const expected = posedTriangles(model, clip, 0.3).map((corners) =>
        corners.map(([x, y, z]) => [100 * x, -100 * z, 100 * y]),
      );
      expect(differenceOf(expected, posedTriangles(turned, clip, 0.3))).toBeLessThan(1e-5);
    }),
    { numRuns: 40 },
  );
});

test('huge coordinates, a tiny frame, zero tangents and awkward keys are valid', async () => {
  const model = modelOf(rectangle(0, 0, 3e37, 3e37), [0, 0, 0, 0, 0, 0, 0, 0, 0]);
  model.mesh.tangents = new Float32Array(36);
  model.nodes[0].frame = [1e-20, 0, 0, 0, 1e-20, 0, 0, 0, 1e-20, 0, 0, 0];
  model.nodes[1].pose = [0, 0, 0, 0, 0, 0, 2, 1, 1, 1];
  const track = { node: 1, path: 'rotation', values: new Float32Array(12) } as const;
  model.clips = [
    { name: 'Repeats', tracks: [{ ...track, interpolation: 'linear', times: Float32Array.of(0, 0, 0) }] },
    { name: 'One key', tracks: [{ ...track, interpolation: 'cubic', times: Float32Array.of(1) }] },
    { name: 'Empty', tracks: [] },
  ];
  const { bytes, warnings } = await exportMaterial(
    { maps: { normal: mapOf(solidPng(128, 128, 255), { uv: 3 }) } },
    model,
  );
  expect(differenceOf(posedTriangles(model), await trianglesByThree(bytes))).toBeLessThan(1e-6);
  expect(warnings).toEqual([expect.stringContaining('"Empty"')]);
  await expect(exported(model, `${tempFolder()}/a.bin`, { scale: 100 })).rejects.toThrow('too large');
});

test.each<UvTransform>([
  [1, 0, 0, 0, 1, 0],
  [2, 0, 0.25, 0, -3, 0.5],
  [1.2, -1.6, 0.1, 1.6, 1.2, 0.3],
  [2, 1, 0.1, 0, 3, 0.3],
])('the transform %d %d %d %d %d %d reads the same texels, with v down', async (...transform) => {
  const { bytes } = await exportMaterial({ maps: { diffuse: mapOf(solidPng(1, 2, 3), { transform }) } });
  const { geometry, material } = (await loadWithThree(bytes)).scene.children[0] as Mesh<never, MeshStandardMaterial>;
  const { position, ...uvs } = (geometry as Mesh['geometry']).attributes;
  const [a, b, c, d, e, f] = transform;
  material.map!.updateMatrix();
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [u, v, stored] = [position.getX(vertex), position.getY(vertex), uvs[`uv${material.map!.channel || ''}`]];
    const read = new Vector2(stored.getX(vertex), stored.getY(vertex)).applyMatrix3(material.map!.matrix);
    expect(read.toArray()).toEqual(
      [a * u + b * v + c, 1 - (d * u + e * v + f)].map((value) => expect.closeTo(value, 5)),
    );
  }
});

test('a ship material is paint: a map replaces its colour, and is copied as it is', async () => {
  const png = solidPng(9, 9, 9);
  const maps = { diffuse: mapOf(png, { wrap: ['clamp', 'mirror'] }), ao: createMapRef('lost.tga') };
  const { material, warnings } = await exportMaterial({ diffuse: [1, 0, 0], maps });
  expect([material.getBaseColorFactor(), material.getMetallicFactor(), material.getAlphaMode()]).toEqual([
    [1, 1, 1, 1],
    0,
    'OPAQUE',
  ]);
  expect([...material.getBaseColorTexture()!.getImage()!]).toEqual([...png]);
  expect([material.getBaseColorTextureInfo()!.getWrapS(), material.getBaseColorTextureInfo()!.getWrapT()]).toEqual([
    33071, 33648,
  ]);
  expect(warnings).toEqual([expect.stringContaining('"lost.tga" is left out')]);
});

test('glTF factors and vertex colours are linear again', async () => {
  const model = modelOf(rectangle(0, 0, 1, 1));
  model.mesh.colours = new Float32Array(18).fill(0.5);
  const pbr = { metalness: 0.75, roughness: 0.25, normalScale: 1, occlusionStrength: 1 };
  const values = {
    diffuse: [0.5, 0, 1],
    opacity: 0.5,
    alphaMode: 'blend',
    usesVertexColours: true,
    pbr,
  } as Partial<Material>;
  const { material, primitive } = await exportMaterial(values, model);
  expect(material.getBaseColorFactor()).toEqual([expect.closeTo(0.214, 3), 0, 1, 0.5]);
  expect([material.getMetallicFactor(), material.getRoughnessFactor(), material.getAlphaMode()]).toEqual([
    0.75,
    0.25,
    'BLEND',
  ]);
  expect(primitive.getAttribute('COLOR_0')!.getArray()![0]).toBeCloseTo(0.214, 3);
});

test('an opacity map becomes alpha, and a bump map normals', async () => {
  const opacity = mapOf(makePng(2, 1, (x) => [255 * x, 0, 0]));
  const diffuse = mapOf(makePng(1, 1, () => [10, 20, 30]));
  const { material } = await exportMaterial({ maps: { diffuse, opacity, normal: mapOf(solidPng(70, 70, 70)) } });
  expect(material.getAlphaMode()).toBe('MASK');
  expect([...decode(material.getBaseColorTexture()!.getImage()!).data]).toEqual([10, 20, 30, 0, 10, 20, 30, 255]);
  expect([...decode(material.getNormalTexture()!.getImage()!).data.subarray(0, 3)]).toEqual([128, 128, 255]);
});

test('a damaged map is left out, by name', async () => {
  const { warnings } = await exportMaterial({ maps: { diffuse: mapOf(solidPng(1, 2, 3).subarray(0, 40)) } });
  expect(warnings).toEqual([expect.stringMatching(/"map.png" is left out.*damaged/)]);
});

test('the AO map keeps its UV set', async () => {
  const model = modelOf(rectangle(0, 0, 1, 1));
  model.mesh.uvSets.push(model.mesh.uvSets[0].map((value) => value / 2));
  const { bytes, written } = await exported(model, `${tempFolder()}/a.glb`, {}, [
    { kind: 'ao', slot: 'ao', png: solidPng(7, 7, 7), uvSet: 1 },
  ]);
  expect([await validationErrors(bytes), written.length]).toEqual([[], 1]);
  const [material] = (await new WebIO().readBinary(bytes)).getRoot().listMaterials();
  expect(material.getOcclusionTextureInfo()!.getTexCoord()).toBe(1);
});
