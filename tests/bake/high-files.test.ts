import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { basename } from 'pathe';
import { Mesh, Vector3, type BufferGeometry } from 'three';
import { expect, test } from 'vitest';
import { fitCage } from '../../core/bake/fit-cage.ts';
import { matchByName } from '../../core/bake/high-names.ts';
import { placeLike } from '../../core/bake/place-high.ts';
import { findHighModel } from '../../pipeline/bake/find-high.ts';
import { hasIntactMark } from '../../pipeline/files/marks.ts';
import { framePng } from '../../pipeline/images/frame-png.ts';
import { bake } from '../../pipeline/library/bake.ts';
import { convert } from '../../pipeline/library/convert.ts';
import { open } from '../../pipeline/library/open.ts';
import { memoryFiles, tempFolder } from '../support/files.ts';
import { loadWithThree, validationErrors } from '../support/glb.ts';
import { gltf, textured } from '../support/gltf.ts';
import { solidPng } from '../support/pictures.ts';

const FAST = { size: 16, rays: 16, threads: 1 };
const SQUARE = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n';
const LOW = `${SQUARE}vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n`;
/** Just over the square, red, and with normals that lean. */
const LEANING = new Vector3(0.36, 0.48, 0.8);
const HIGH = `v -.1 -.1 .01 1 0 0\nv 1.1 -.1 .01 1 0 0\nv 1.1 1.1 .01 1 0 0\nv -.1 1.1 .01 1 0 0\nvn ${LEANING.toArray().join(' ')}\nf 1//1 2//1 3//1 4//1\n`;

const modelOf = async (obj: string) => (await open(`${tempFolder({ 'a.obj': obj })}/a.obj`, {})).model;
const named = (...names: string[]) => modelOf(SQUARE + names.map((name) => `o ${name}\nf 1 2 3\n`).join(''));

function middleOf(png: Uint8Array) {
  const { data, channels, width, depth } = decode(png);
  const at = channels * (width + 1) * (width >> 1);
  return Array.from(data.slice(at, at + channels), (value) => value / (2 ** depth - 1));
}

const documentOf = (path: string) => new NodeIO().readBinary(new Uint8Array(readFileSync(path)));

test('a PNG of any depth and channels reads back as it was', async () => {
  const cases = [fc.integer({ min: 1, max: 5 }), fc.constantFrom(1, 3, 4), fc.boolean(), fc.nat()] as const;
  const property = fc.asyncProperty(...cases, async (size, channels, isDeep, seed) => {
    const numbers = Array.from({ length: size * size * channels }, (_, at) => Math.imul(seed + at, 0x9e3779b1) >>> 16);
    const values = isDeep ? Uint16Array.from(numbers) : Uint8Array.from(numbers);
    const png = decode(await framePng(values, size), { checkCrc: true });
    expect([png.channels, png.depth, [...png.data]]).toEqual([channels, isDeep ? 16 : 8, [...values]]);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('objects pair off by name, and those left over are named', async () => {
  const low = await named('Hull_low', 'gun_LP.001', 'lower_deck');
  const high = await named('hull_HIGH', 'Hull_high_bolts', 'Gun_hp', 'mast_high');
  const { groups, warnings } = matchByName(low, high);
  expect(groups).toEqual({ low: [0, 1, -1], high: [0, 0, 1, -1] });
  expect(warnings).toEqual([expect.stringContaining('"lower_deck"'), expect.stringContaining('"mast_high"')]);
  expect(matchByName(await named('a', 'b'), high)).toEqual({ groups: undefined, warnings: [] });
});

test('the high model is found beside the low one', () => {
  const files = memoryFiles({ '/a/Ship_High.ply': '', '/a/ship_high.png': '', '/a/boat_high.obj': '' });
  expect(findHighModel('/a/ship_low.obj', files)).toBe('/a/Ship_High.ply');
  expect(findHighModel('/a/ship.obj', files)).toBeUndefined();
});

test('a high model is taken to the unit and the origin of the low one', async () => {
  const low = await modelOf(LOW);
  const inCentimetres = placeLike(low, await modelOf(`${SQUARE.replaceAll('1', '100')}f 1 2 3 4\n`));
  expect([inCentimetres.scale, inCentimetres.model.mesh.positions]).toEqual([0.01, low.mesh.positions]);
  const moved = placeLike({ ...low, origin: [8, 0, 0] }, { ...low, origin: [8, 0, 2] });
  expect([moved.scale, ...moved.model.mesh.positions.subarray(0, 3)]).toEqual([1, 0, 0, 2]);
});

test('a cage may have its materials in another order, but not another topology', async () => {
  const strip = (z: number, faces: string) =>
    modelOf([0, 1, 2].map((x) => `v ${x} 0 ${z}\nv ${x} 1 ${z}\n`).join('') + faces);
  const low = await strip(0, 'usemtl a\nf 1 3 4\nusemtl b\nf 1 4 2\nusemtl a\nf 3 5 6 4\n');
  const places = fitCage(low, await strip(1, 'f 1 3 4 2\nf 3 5 6 4\n'))(low.mesh);
  expect(places).toEqual(low.mesh.positions.map((value, at) => (at % 3 === 2 ? 1 : value)));
  const fan = await strip(1, 'f 2 1 3 5 6 4\n');
  expect(() => fitCage(low, fan)).toThrow('not joined');
});

test('several kinds go into a folder as one set, and the inputs are safe', async () => {
  const folder = tempFolder({ 'ship_low.obj': LOW, 'ship_high.obj': HIGH, 'cage.obj': `${SQUARE}f 1 2 3\n` });
  const [low, high, out] = ['ship_low.obj', 'ship_high.obj', 'out'].map((name) => `${folder}/${name}`);
  const options = { ...FAST, high, kind: ['normal', 'diffuse', 'height'] as const, reach: 0.05, bits: 16 };
  await expect(bake(low, `${folder}/a.png`, options)).rejects.toThrow('must be a folder');
  await expect(bake(low, out, { ...options, cage: `${folder}/cage.obj` })).rejects.toThrow(/cage.obj: .*1 triangle/);
  expect(existsSync(out)).toBe(false);

  const { written } = await bake(low, out, options);
  const maps = Object.fromEntries(written.map((path) => [basename(path), middleOf(readFileSync(path))]));
  const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 3));
  expect(maps).toEqual({
    'ship_low_normal.png': near(0.68, 0.74, 0.9),
    'ship_low_diffuse.png': near(1, 0, 0),
    'ship_low_height.png': near(0.6),
  });

  const before = readFileSync(written[0]);
  writeFileSync(written[2], 'painted');
  await expect(bake(low, out, { ...options, bits: 8 })).rejects.toThrow('--force');
  expect(readFileSync(written[0])).toEqual(before);
  expect((await bake(low, `${folder}/a.png`, FAST)).notes).toEqual([expect.stringContaining('ship_high.obj')]);
});

test('a conversion depends on the high model, and writes kinds without a slot beside it', async () => {
  const folder = tempFolder({ 'art/a.obj': LOW, 'high.obj': HIGH });
  const options = { ...FAST, high: `${folder}/high.obj`, bake: 'normal,height', depfile: `${folder}/a.d` } as const;
  const run = async () => (await convert([`${folder}/art`], `${folder}/out`, options)).converted.length;
  expect([await run(), await run()]).toEqual([1, 0]);
  expect(readdirSync(`${folder}/out`)).toEqual(['a.bin', 'a.height.png', 'a.normal.baked.png']);
  expect(readFileSync(options.depfile, 'utf8')).toContain('high.obj');
  writeFileSync(options.high, `${HIGH}# saved again\n`);
  expect(await run()).toBe(1);
});

test.each([
  ['an OBJ with turned UVs', 'a.obj', `${SQUARE}vt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3 4/4\n`],
  ['an OBJ with none', 'a.obj', `${SQUARE}f 1 2 3 4\n`],
  [
    'a glTF under a turned node',
    'a.gltf',
    gltf({
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0, rotation: [0, 0, 0.6, 0.8], translation: [0.7, 0, 0], scale: [0.5, 0.7, 1] }],
    }),
  ],
])('in three.js, %s shades like the high model', async (_, name, low) => {
  const folder = tempFolder({ [name]: low, 'high.obj': HIGH });
  const options = { ...FAST, high: `${folder}/high.obj`, bake: 'normal,diffuse', reach: 0.05 } as const;
  await convert([`${folder}/${name}`], `${folder}/a.glb`, options);
  const glb = new Uint8Array(readFileSync(`${folder}/a.glb`));
  expect(await validationErrors(glb)).toEqual([]);
  const [material] = (await documentOf(`${folder}/a.glb`)).getRoot().listMaterials();
  expect(middleOf(material.getBaseColorTexture()!.getImage()!)).toEqual([1, 0, 0]);
  const [x, y, z] = middleOf(material.getNormalTexture()!.getImage()!).map((value) => 2 * value - 1);

  const { scene } = await loadWithThree(glb);
  scene.updateMatrixWorld(true);
  const mesh = scene.getObjectsByProperty('isMesh', true)[0] as Mesh<BufferGeometry>;
  const { tangent, normal } = mesh.geometry.attributes;
  const [t, n] = [tangent, normal].map((list) =>
    new Vector3().fromBufferAttribute(list, 0).transformDirection(mesh.matrixWorld),
  );
  const b = n.clone().cross(t).multiplyScalar(tangent.getW(0));
  expect(t.multiplyScalar(x).addScaledVector(b, y).addScaledVector(n, z).angleTo(LEANING)).toBeLessThan(0.01);
});

test('AO goes into the red of an ORM, which the next bake replaces', async () => {
  const surface = textured({ pbrMetallicRoughness: { metallicRoughnessTexture: { index: 0 } } }, 'orm.png');
  const folder = tempFolder({ 'a.gltf': gltf(surface), 'orm.png': solidPng(0, 51, 204) });
  const options = { ...FAST, ao: true };
  await convert([`${folder}/a.gltf`], `${folder}/a.glb`, options);
  const { converted } = await convert([`${folder}/a.glb`], `${folder}/b.glb`, options);
  expect(converted[0].notes).toEqual([]);
  const root = (await documentOf(`${folder}/b.glb`)).getRoot();
  const [[material], textures] = [root.listMaterials(), root.listTextures()];
  expect([material.getOcclusionTexture(), material.getMetallicRoughnessTexture()]).toEqual([...textures, ...textures]);
  expect(middleOf(textures[0].getImage()!)).toEqual([1, 0.2, 0.8]);
  expect(hasIntactMark(textures[0].getImage()!, 'orm')).toBe(true);
});

test('a baked colour keeps the alpha of the map that it replaces, and names that map', async () => {
  const folder = tempFolder({
    'a.obj': `mtllib a.mtl\nusemtl leaf\n${LOW}`,
    'a.mtl': 'newmtl leaf\nmap_Kd leaf.png\n',
    'leaf.png': solidPng(0, 255, 0, 204),
    'high.obj': HIGH,
  });
  const options = { ...FAST, high: `${folder}/high.obj`, bake: 'diffuse' } as const;
  const { written, diagnostics } = await convert([`${folder}/a.obj`], `${folder}/a.bin`, options);
  expect(middleOf(readFileSync(written[1]))).toEqual([1, 0, 0, 0.8]);
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining('"leaf.png"')]);
});
