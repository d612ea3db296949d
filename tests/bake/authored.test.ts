import { readFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { decode, encode } from 'fast-png';
import { expect, test } from 'vitest';
import { bake } from '../../pipeline/library/bake.ts';
import { convert } from '../../pipeline/library/convert.ts';
import { tempFolder } from '../support/files.ts';
import { validationErrors } from '../support/glb.ts';
import { gltf, textured } from '../support/gltf.ts';
import { solidPng } from '../support/pictures.ts';

/** 55 on the left, and 255 on the right. */
const HALVES = encode({
  width: 32,
  height: 32,
  channels: 1,
  data: new Uint8Array(32 * 32).map((_, at) => (at % 32 < 16 ? 55 : 255)),
});
const BAKE = { ao: true, size: 16, rays: 64, maxDistance: 'inf', force: true };

/** A unit square in z = 0, whose u runs `tiles` times along x. A wide roof with no map may hang just over it. */
const floor = (tiles: number, hasRoof: boolean) =>
  `mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt ${tiles} 0\nvt ${tiles} 1\nvt 0 1\nusemtl floor\nf 1/1 2/2 3/3 4/4\n` +
  (hasRoof ? 'v -3 -3 .01\nv -3 4 .01\nv 4 4 .01\nv 4 -3 .01\nusemtl roof\nf 5/1 6/2 7/3 8/4\n' : '');
const MTL = 'newmtl floor\nmap_ao own.png\nnewmtl roof\n';

/** The occlusion of the first material at these places along the square's middle. */
async function shadesAt(glb: string, ...xs: number[]) {
  expect(await validationErrors(readFileSync(glb))).toEqual([]);
  const root = (await new NodeIO().registerExtensions(ALL_EXTENSIONS).read(glb)).getRoot();
  const [primitive] = root.listMeshes()[0].listPrimitives();
  const material = primitive.getMaterial()!;
  expect(material.getOcclusionStrength()).toBe(1);
  const { width, height, data, channels } = decode(material.getOcclusionTexture()!.getImage()!);
  const places = primitive.getAttribute('POSITION')!;
  const uvs = primitive.getAttribute(`TEXCOORD_${material.getOcclusionTextureInfo()!.getTexCoord()}`)!;
  const vertices = Array.from({ length: places.getCount() }, (_, at) => at);
  const [origin, right, top] = ['0,0,0', '1,0,0', '0,1,0'].map((place) =>
    uvs.getElement(
      vertices.find((at) => String(places.getElement(at, [])) === place)!,
      [],
    ),
  );
  return xs.map((x) => {
    const [u, v] = [0, 1].map((at) => origin[at] + x * (right[at] - origin[at]) + 0.5 * (top[at] - origin[at]));
    return data[channels * (Math.floor(v * height) * width + Math.floor(u * width))];
  });
}

async function baked(obj: string, options = {}) {
  const folder = tempFolder({ 'a.obj': obj, 'a.mtl': MTL, 'own.png': HALVES });
  await convert([`${folder}/a.obj`], `${folder}/a.glb`, { ...BAKE, ...options });
  return folder;
}

test("an open surface keeps the artist's AO, on its own UVs and on new ones", async () => {
  expect(await shadesAt(`${await baked(floor(1, false))}/a.glb`, 0.25, 0.75)).toEqual([55, 255]);
  expect(await shadesAt(`${await baked(floor(2, false))}/a.glb`, 0.125, 0.375, 0.625, 0.875)).toEqual([
    55, 255, 55, 255,
  ]);
});

test("the darker of the two wins, and the bake's strength leaves the artist's alone", async () => {
  const [own, covered] = await shadesAt(`${await baked(floor(1, true), { strength: 0.5 })}/a.glb`, 0.25, 0.75);
  expect(own).toBe(55);
  expect(covered).toBeCloseTo(128, -1);
});

test("a glTF's own strength goes into the map, which a second bake keeps", async () => {
  const source = gltf(textured({ occlusionTexture: { index: 0, strength: 0.5 } }, 'own.png'));
  const folder = tempFolder({ 'a.gltf': source, 'own.png': HALVES });
  const { converted } = await convert([`${folder}/a.gltf`], `${folder}/a.glb`, BAKE);
  expect(converted[0].notes).toEqual(["Kept the model's own AO wherever it is darker than the bake."]);
  await convert([`${folder}/a.glb`], `${folder}/b.glb`, BAKE);
  for (const name of ['a', 'b']) expect(await shadesAt(`${folder}/${name}.glb`, 0.25, 0.75)).toEqual([155, 255]);
});

test('an earlier bake is replaced, and `bake` itself gives only what it baked', async () => {
  const folder = tempFolder({ 'a.obj': floor(1, true).replace('mtllib a.mtl\n', '') });
  await convert([`${folder}/a.obj`], `${folder}/a.glb`, BAKE);
  await convert([`${folder}/a.glb`], `${folder}/b.glb`, { ...BAKE, strength: 0 });
  expect(await shadesAt(`${folder}/b.glb`, 0.5)).toEqual([255]);

  const open = await baked(floor(1, false));
  await bake(`${open}/a.obj`, `${open}/out.png`, { size: 16, rays: 8 });
  expect(new Set(decode(readFileSync(`${open}/out.png`)).data)).toEqual(new Set([255]));
});

test('a glTF is baked through the holes of its masks, as any other model is', async () => {
  const parts = JSON.parse(gltf(textured({}, 'clear.png')));
  const leaf = { alphaMode: 'MASK', doubleSided: true, pbrMetallicRoughness: { baseColorTexture: { index: 0 } } };
  parts.materials.push(leaf);
  parts.meshes.push({ primitives: [{ ...parts.meshes[0].primitives[0], material: 1 }] });
  parts.nodes.push({ mesh: 1, translation: [0, 0, 0.01] });
  const folder = tempFolder({ 'a.gltf': JSON.stringify(parts), 'clear.png': solidPng(0, 0, 0, 0) });
  await convert([`${folder}/a.gltf`], `${folder}/a.glb`, BAKE);
  expect(await shadesAt(`${folder}/a.glb`, 0.5)).toEqual([255]);
});
