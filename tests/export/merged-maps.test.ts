import { readdirSync, readFileSync } from 'node:fs';
import { WebIO } from '@gltf-transform/core';
import {
  KHRONOS_EXTENSIONS,
  type EmissiveStrength,
  type IOR,
  type Specular,
  type Transform,
} from '@gltf-transform/extensions';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { createMapRef, createMaterial, type MapRef, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { tempFolder } from '../support/files.ts';
import { modelOf, rectangle } from '../support/flat-models.ts';
import { exported, validationErrors } from '../support/glb.ts';
import { makePng, solidPng } from '../support/pictures.ts';

const PBR = { metalness: 1, roughness: 1, normalScale: 1, occlusionStrength: 1 };
const mapOf = (png: Uint8Array, values: Partial<MapRef> = {}) =>
  createMapRef('map.png', { found: '/model.fbx', embedded: png, ...values });
const grey = (value: number) => mapOf(solidPng(value, value, value));
/** Its left half and its right half. */
const halves = (left: number, right: number, values: Partial<MapRef> = {}) =>
  mapOf(
    makePng(16, 16, (x) => Array(3).fill(x < 8 ? left : right)),
    values,
  );
const square = () => modelOf(rectangle(0, 0, 1, 1));
const withMaterials = (model: Model, ...all: Partial<Material>[]) => ({
  ...model,
  materials: all.map((values) => createMaterial('paint', values)),
});

/** With v down, as in glTF. */
function texelOf(png: Uint8Array, u = 0.5, v = 0.5) {
  const { width, height, channels, data } = decode(png);
  const at = channels * (Math.floor((v % 1) * height) * width + Math.floor((u % 1) * width));
  return [...data.subarray(at, at + channels)];
}

async function glbOf(values: Partial<Material>, model = square(), ...more: Partial<Material>[]) {
  const { bytes, warnings } = await exported(withMaterials(model, values, ...more), `${tempFolder()}/a.glb`);
  expect(await validationErrors(bytes)).toEqual([]);
  const root = (await new WebIO().registerExtensions(KHRONOS_EXTENSIONS).readBinary(bytes)).getRoot();
  const [material] = root.listMaterials();
  return { material, warnings, images: root.listTextures().map((texture) => texture.getImage()!) };
}

test.each<[string, Partial<Material>, number[]]>([
  ['both', { pbr: PBR, maps: { roughness: grey(60), metalness: grey(200) } }, [60, 200]],
  ['gloss alone', { pbr: PBR, maps: { roughness: { ...grey(60), isInverted: true } } }, [195, 255]],
  ['one channel', { pbr: PBR, maps: { metalness: mapOf(solidPng(1, 2, 3), { swizzle: 'ggg1' }) } }, [255, 2]],
  ['one over a metalrough', { pbr: PBR, maps: { metalrough: mapOf(solidPng(1, 2, 3)), roughness: grey(9) } }, [9, 3]],
  ['a ship material', { maps: { roughness: grey(60) } }, [60, 0]],
])('roughness goes to green and metalness to blue: %s', async (_, values, expected) => {
  const { images, warnings } = await glbOf(values, square(), values);
  expect([images.map((png) => texelOf(png).slice(1)), warnings]).toEqual([[expected], []]);
});

test('an image that has its channels in place keeps its bytes, and is there once', async () => {
  const orm = solidPng(10, 20, 30);
  const [ao, roughness, metalness] = ['rrr1', 'ggg1', 'bbb1'].map((swizzle) => mapOf(orm, { swizzle }));
  const paint = { pbr: { ...PBR, metalness: 0 }, maps: { roughness: grey(77) } };
  const { images } = await glbOf({ pbr: PBR, maps: { ao, roughness, metalness } }, square(), paint);
  expect(images.map((png) => [...png])).toEqual([[...orm], [...paint.maps.roughness.embedded!]]);
});

test('a map that repeats within another is tiled into it', async () => {
  const maps = { roughness: halves(10, 20, { transform: [2, 0, 0, 0, 2, 0] }), metalness: halves(0, 255) };
  const { images, material } = await glbOf({ pbr: PBR, maps });
  expect([0.1, 0.4, 0.6, 0.9].map((u) => texelOf(images[0], u).slice(1))).toEqual([
    [10, 0],
    [20, 0],
    [10, 255],
    [20, 255],
  ]);
  expect([decode(images[0]).width, material.getMetallicRoughnessTextureInfo()!.listExtensions()]).toEqual([32, []]);
});

test('maps with no common period are drawn over the UVs in use', async () => {
  const maps = { diffuse: halves(10, 20), opacity: halves(0, 255, { transform: [0.4, 0, 0, 0, 0.4, 0] }) };
  const { images, material, warnings } = await glbOf({ maps }, modelOf(rectangle(0, 0, 2, 1)));
  const placing = material.getBaseColorTextureInfo()!.getExtension<Transform>('KHR_texture_transform')!;
  const read = (u: number) => texelOf(images[0], u * placing.getScale()[0] + placing.getOffset()[0]).slice(2);
  expect([0.25, 0.75, 1.1, 1.4, 1.75].map(read).join(' ')).toBe('10,0 20,0 10,0 10,255 20,255');
  expect(warnings).toEqual([]);
});

test('an opacity map on another UV set is drawn on the set that does not overlap', async () => {
  const model = modelOf([...rectangle(0, 0, 1, 1), ...rectangle(1, 0, 2, 1)]);
  const [own] = model.mesh.uvSets;
  // Both squares show all of the diffuse map. In the second set they lie one above the other.
  model.mesh.uvSets = [
    own.map((value, at) => value - Number(at >= 12 && at % 2 === 0)),
    own.map((_, at) => own[at ^ 1] / (1 + (at % 2))),
  ];
  const opacity = mapOf(
    makePng(32, 32, (_, y) => Array(3).fill(y < 16 ? 0 : 255)),
    { uv: 1 },
  );
  const { images, material, warnings } = await glbOf({ maps: { diffuse: halves(10, 20), opacity } }, model);
  expect([material.getBaseColorTextureInfo()!.getTexCoord(), warnings]).toEqual([1, []]);
  expect([0.87, 0.62, 0.37, 0.12].map((v) => texelOf(images[0], 0.3, v).slice(2)).join(' ')).toBe(
    '10,255 20,255 10,0 20,0',
  );
});

test('where both UV sets overlap, the mean of a map stands in for it, with a warning', async () => {
  const model = modelOf([...rectangle(0, 0, 1, 1), ...rectangle(0, 0, 1, 1)]);
  const [own] = model.mesh.uvSets;
  model.mesh.uvSets.push(own.map((value, at) => (at < 12 ? value : 1 - value)));
  const maps = { roughness: halves(10, 90), metalness: halves(0, 200, { uv: 1 }) };
  const { images, warnings } = await glbOf({ pbr: PBR, maps }, model);
  expect(texelOf(images[0], 0.1).slice(1)).toEqual([10, 100]);
  expect(warnings).toEqual([expect.stringContaining('the metalness map "map.png" is left out')]);
});

test('glass keeps its alpha, its transparency map, its extensions and its extras', async () => {
  const extensions = { KHR_materials_ior: { ior: 1.3 }, KHR_materials_specular: { specularFactor: 0.5 } };
  const maps = { opacity: { ...grey(55), isInverted: true }, specular: grey(9) };
  const { material, images, warnings } = await glbOf({
    alphaMode: 'blend',
    opacity: 0.3,
    extensions,
    extras: { a: 1 },
    maps,
  });
  expect([material.getAlphaMode(), material.getAlpha(), material.getExtras(), warnings]).toEqual([
    'BLEND',
    0.3,
    { a: 1 },
    [],
  ]);
  expect(texelOf(images[0])).toEqual([255, 255, 255, 200]);
  expect(material.getExtension<IOR>('KHR_materials_ior')!.getIOR()).toBe(1.3);
  expect(material.getExtension<Specular>('KHR_materials_specular')!.getSpecularFactor()).toBe(0.5);
});

test('self-illumination and emission add up', async () => {
  const maps = { diffuse: mapOf(solidPng(255, 255, 0)), emissive: mapOf(solidPng(255, 0, 0)) };
  const { material, warnings } = await glbOf({ selfIllumination: 0.5, maps });
  // 1.5, 0.5 and 0 at a strength of 1.5. A third is 156 in sRGB.
  expect(texelOf(material.getEmissiveTexture()!.getImage()!)).toEqual([255, 156, 0]);
  expect(material.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')!.getEmissiveStrength()).toBe(1.5);
  expect([material.getBaseColorFactor(), warnings]).toEqual([[0.5, 0.5, 0.5, 1], []]);
});

test.each([
  [{}, ['a.bin', 'a.map.0.png', 'a.map.1.png']],
  [{ embed: true }, ['a.bin']],
  [{ optimizeTextures: true }, ['a.bin', 'a.pack.0.png']],
])('a .bin with %j has only maps that every reader knows', async (settings, names) => {
  const folder = tempFolder();
  const maps = {
    opacity: { ...grey(55), isInverted: true },
    roughness: { ...grey(60), isInverted: true },
    metalness: grey(7),
  };
  const { bytes } = await exported(withMaterials(square(), { pbr: PBR, maps }), `${folder}/a.bin`, settings);
  const stored = readBin(bytes).materials[0].maps;
  const read = ({ embedded, asked, swizzle }: MapRef, lane: number) =>
    texelOf(embedded ?? readFileSync(`${folder}/${asked}`))['rgba'.indexOf(swizzle[lane])];
  expect([readdirSync(folder), Object.keys(stored)]).toEqual([names, ['opacity', 'metalrough']]);
  expect([read(stored.opacity!, 0), read(stored.metalrough!, 1), read(stored.metalrough!, 2)]).toEqual([200, 195, 7]);
});
