import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { encode } from 'fast-png';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { withCoarseGrain } from '../../core/images/coarse-normals.ts';
import { gpuBytesOf } from '../../core/images/gpu-size.ts';
import { readImageName } from '../../core/maps/image-names.ts';
import { hasIntactMark } from '../../pipeline/files/marks.ts';
import { convert, open } from '../../pipeline/index.ts';
import { converted, floats, gltfOf, meshOf, UVS } from '../support/amended-gltf.ts';
import { aseMap, squareAse, texturedSquareAse } from '../support/ase.ts';
import { tempFolder } from '../support/files.ts';
import { dataUri } from '../support/gltf.ts';
import { expectColour, makePng } from '../support/pictures.ts';
import { lengthOf, meanOf, noise, photo, photoAt, roughNormals, texelsOf } from '../support/test-maps.ts';

const FIRST = { index: 0 };
const BASE = { pbrMetallicRoughness: { baseColorTexture: FIRST } };
const PACKED = { pbrMetallicRoughness: { metallicRoughnessTexture: FIRST }, occlusionTexture: FIRST };
const WEBP = { textures: 'webp' };

const withImage = (image: Uint8Array, material: object, more = {}) =>
  gltfOf({
    meshes: [meshOf({ TEXCOORD_0: UVS }, { material: 0 })],
    materials: [material],
    textures: [{ source: 0 }],
    images: [{ uri: dataUri(image), name: 'hull' }],
    ...more,
  });

async function shrunk(image: Uint8Array, material: object, options: object, more = {}) {
  const result = await converted(withImage(image, material, more), options);
  const file = result.bytesOf(result.json.images[0]);
  return { ...result, file, ...(await texelsOf(file)) };
}

const checks = (side: number, a: number[], b: number[]) => makePng(side, side, (x, y) => ((x + y) % 2 ? a : b));

test('colour is scaled in linear light and data as it is, in its own shape and format, and never up', async () => {
  const image = checks(8, [0, 0, 0], [255, 255, 255]);
  expect((await shrunk(image, BASE, { maxTextureSize: 4 })).at(1, 2)).toEqual([188, 188, 188, 255]);
  expect((await shrunk(image, PACKED, { maxTextureSize: 4 })).at(1, 2)).toEqual([128, 128, 128, 255]);
  expect((await shrunk(image, BASE, { maxTextureSize: 64 })).file.equals(image)).toBe(true);
  const wide = await shrunk(await sharp(photo(90, 30)).jpeg().toBuffer(), BASE, { maxTextureSize: 21 });
  expect([wide.width, wide.height, wide.json.images[0].mimeType]).toEqual([21, 7, 'image/jpeg']);
});

test('an edge of alpha gets no fringe, and hidden colour stays', async () => {
  const leaf = makePng(32, 32, (x, y) => (x < 9 ? [250, 200, y, 255] : x < 24 ? [0, 0, 0, 0] : [0, 0, 200, 0]));
  const { at } = await shrunk(leaf, { ...BASE, alphaMode: 'BLEND' }, { ...WEBP, maxTextureSize: 16 });
  [255, 128, 0].forEach((alpha, step) => expectColour(at(3 + step, 0), [250, 200, 0, alpha]));
  expect(at(15, 0)).toEqual([0, 0, 200, 0]);
});

test('lossy colour keeps its alpha to the byte, and its colour under clear texels', async () => {
  const image = makePng(96, 96, (x, y) => [...photoAt(x, y), x < 48 ? 0 : 255 * noise(x, y)]);
  const [source, { all, file, json }] = [await texelsOf(image), await shrunk(image, BASE, WEBP)];
  expect([file.includes('VP8 '), json.extensionsRequired]).toEqual([true, ['EXT_texture_webp']]);
  expect(all.map((texel) => texel[3])).toEqual(source.all.map((texel) => texel[3]));
  expect(meanOf(all.map(([red], at) => Math.abs(red - source.all[at][0])))).toBeLessThan(4);
});

test('normals keep unit length, and packed channels stay apart', async () => {
  const [normals, material] = [roughNormals(), { normalTexture: FIRST }];
  const errorsOf = async (options: object) =>
    (await shrunk(normals, material, options)).all.map((texel) => Math.abs(lengthOf(texel) - 1));
  expect(Math.max(...(await errorsOf({ maxTextureSize: 40 })))).toBeLessThan(0.01);
  expect(meanOf(await errorsOf(WEBP))).toBeLessThan(0.025);

  const packed = makePng(96, 96, (x, y) => [255 * noise(x, y), 100, 255 * noise(x, y, 1)]);
  const { all } = await shrunk(packed, PACKED, WEBP);
  expect(Math.max(...all.map(([, green]) => Math.abs(green - 100)))).toBeLessThanOrEqual(4);
});

test('a smooth slope beside grain gets no bands', async () => {
  const grain = await texelsOf(roughNormals());
  const slope = (x: number) => [x + 40, 128, 128 + Math.sqrt(127.5 ** 2 - (x - 87.5) ** 2)];
  const image = makePng(96, 96, (x, y) => (x < 72 ? grain.at(x, y) : slope(x)));
  const [source, { at }] = [await texelsOf(image), await shrunk(image, { normalTexture: FIRST }, WEBP)];
  expect(at(30, 30)).not.toEqual(source.at(30, 30));
  for (let x = 73; x < 96; x++) expect(at(x, 30)).toEqual(source.at(x, 30));
});

test('coarse grain keeps the direction of a normal that is too long or too short, and the black between islands', () => {
  const amidFlat = (texel: number[]) => {
    const pixels = Uint8Array.from(
      { length: 36 },
      (_, at) => (at >> 2 === 4 ? [...texel, 255] : [128, 128, 255, 255])[at % 4],
    );
    return [...withCoarseGrain({ width: 3, height: 3, pixels }, 8).pixels.subarray(16, 19)];
  };
  // Both lean by 45 degrees, which at unit length is 218, 128, 218.
  for (const byte of [255, 191]) expect(amidFlat([byte, 128, byte])).toEqual([216, 128, 219]);
  expect(amidFlat([0, 0, 0])).toEqual([0, 0, 0]);
});

const gentleNormals = makePng(96, 96, (x, y) => (x < 72 ? [127, 127, 255] : [80 + x, 80 + y, 235 + 20 * noise(x, y)]));
const finish = (roughness: number, metalness: number) => ({
  textures: [{ source: 0 }, { source: 1 }],
  images: [gentleNormals, makePng(4, 4, () => [0, roughness, metalness])].map((file) => ({ uri: dataUri(file) })),
});
const MAPPED = { normalTexture: FIRST, pbrMetallicRoughness: { metallicRoughnessTexture: { index: 1 } } };
const POLISHED = { normalTexture: FIRST, pbrMetallicRoughness: { roughnessFactor: 0 } };
const COAT = { KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatNormalTexture: FIRST } };
const BENT = floats('VEC3', 0, 0, 1, 0.6, 0, 0.8, 0, 0.6, 0.8);

test.each([
  ['a flat mirror', true, POLISHED, {}],
  ['a mirror by its maps', true, MAPPED, finish(5, 255)],
  ['a clear coat', true, { extensions: COAT }, { extensionsUsed: Object.keys(COAT) }],
  ['a curved mirror', false, POLISHED, { meshes: [meshOf({ TEXCOORD_0: UVS, NORMAL: BENT }, { material: 0 })] }],
  ['brushed metal', false, MAPPED, finish(128, 255)],
  ['plastic', false, MAPPED, finish(40, 0)],
])('under %s, plain normals are exact: %s', async (_, isExact, material, more) => {
  const folder = tempFolder({ 'a.gltf': withImage(gentleNormals, material, more) });
  await convert(`${folder}/a.gltf`, `${folder}/a.bin`, { ...WEBP, embed: true });
  const { normal, clearcoatNormal } = readBin(readFileSync(`${folder}/a.bin`)).materials[0].maps;
  const inBin = await texelsOf((normal ?? clearcoatNormal)!.embedded!);
  for (const { at } of [inBin, await shrunk(gentleNormals, material, WEBP, more)])
    expect(at(10, 10).join() === '127,127,255,255').toBe(isExact);
});

test('dents in its normals make a mirror a curved one, whose map may be lossy', async () => {
  const dents = makePng(96, 96, (x, y) => [128 + 30 * Math.sin(x / 9), 128 + 30 * Math.sin(y / 9), 250]);
  expect((await shrunk(dents, POLISHED, WEBP)).file.includes('VP8 ')).toBe(true);
});

test('a weave of vivid threads keeps its shade from afar', async () => {
  const weave = makePng(96, 96, (x, y) => (noise(x, y) < 0.5 ? [0, 80, 190] : [0, 30, 110]));
  const { all } = await shrunk(weave, BASE, WEBP);
  const red = meanOf(all.map((texel) => texel[0]));
  expect(red).toBeLessThan(3);
});

test.each([
  ['has two kinds of use', { ...BASE, normalTexture: FIRST }, {}],
  ['an unknown extension uses', { ...BASE, extensions: { ACME_materials_fur: { normalTexture: FIRST } } }, {}],
  ['no material uses', {}, {}],
  [
    'is magnified without filtering',
    BASE,
    {},
    { textures: [{ source: 0, sampler: 0 }], samplers: [{ magFilter: 9728 }] },
  ],
  ['is asked to be', BASE, { textureQuality: 'lossless' }],
])('an image that %s is lossless', async (_, material, options, more?: object) => {
  const declared = 'extensions' in material && { extensionsUsed: Object.keys(material.extensions) };
  const { all, json } = await shrunk(photo(72), material, { ...WEBP, ...options }, { ...more, ...declared });
  expect([json.images[0].mimeType, all.join()]).toEqual(['image/webp', (await texelsOf(photo(72))).all.join()]);
});

test('a palette gains no colour, and a strip of colours keeps its size', async () => {
  const swatch = (x: number, y: number) => [0, 1, 2].map((lane) => 255 * noise(x >> 4, y >> 4, lane));
  const palette = makePng(128, 128, swatch);
  const colours = new Set((await texelsOf(palette)).all.map(String));
  for (const maxTextureSize of [128, 75])
    expect(new Set((await shrunk(palette, BASE, { ...WEBP, maxTextureSize })).all.map(String))).toEqual(colours);
  const strip = await shrunk(makePng(256, 1, swatch), BASE, { maxTextureSize: 64 });
  expect([strip.width, strip.messages]).toEqual([256, [expect.stringContaining('"hull" keeps its size')]]);
});

test('16 bits are kept where nothing may be lost, and otherwise become 8', async () => {
  const deep = encode({ width: 4, height: 4, depth: 16, channels: 1, data: new Uint16Array(16).fill(100 * 257) });
  expect((await shrunk(deep, BASE, WEBP)).at(0, 0)).toEqual([100, 100, 100, 255]);
  const { file, notes } = await shrunk(deep, BASE, { ...WEBP, textureQuality: 'lossless' });
  expect([file.equals(deep), notes]).toEqual([true, ['The map "hull" is a PNG: it has 16 bits.']]);
});

test('compressing keeps the smaller file, and a second run changes no image', async () => {
  const rough = await sharp(roughNormals()).jpeg({ quality: 10 }).toBuffer();
  expect((await shrunk(rough, BASE, { compress: true })).file.equals(rough)).toBe(true);
  expect((await shrunk(photo(), BASE, { compress: true, textures: 'keep' })).file.equals(photo())).toBe(true);
  const first = await shrunk(photo(), BASE, { compress: true });
  const second = await converted(first.bytes, { compress: true });
  expect([first.json.images[0].mimeType, second.bytesOf(second.json.images[0])]).toEqual(['image/webp', first.file]);
  const back = await converted(first.bytes, { textures: 'png' });
  expect([back.json.textures, back.json.extensionsUsed ?? []]).toEqual([
    [{ source: 0 }],
    expect.not.arrayContaining(['EXT_texture_webp']),
  ]);
});

test('of a PNG and a WebP of one texture, the one in the asked format stays as it is', async () => {
  const files = { png: Buffer.from(photo()), webp: await sharp(photo()).webp().toBuffer() };
  const more = {
    extensionsUsed: ['EXT_texture_webp'],
    textures: [{ source: 0, extensions: { EXT_texture_webp: { source: 1 } } }],
    images: Object.values(files).map((file) => ({ uri: dataUri(file) })),
  };
  for (const [textures, file] of Object.entries(files)) {
    const { json, bytesOf } = await shrunk(files.png, BASE, { textures }, more);
    expect(json.images.map(bytesOf)).toEqual([file]);
  }
});

test('a painted GLB keeps its mask to the byte, and can be painted again', async () => {
  const folder = tempFolder({ 'a.ase': texturedSquareAse('a.png'), 'a.png': photo(), 'team.png': roughNormals() });
  await convert(`${folder}/a.ase`, `${folder}/a.glb`, { map: `misc=${folder}/team.png`, compress: true });
  const { json, bytesOf, messages } = await converted(readFileSync(`${folder}/a.glb`), { compress: true });
  const mask = json.textures[json.materials[0].extensions.DRYDOCK_livery.maskTexture.index];
  const image = json.images[mask.source ?? mask.extensions.EXT_texture_webp.source];
  expect([messages, (await texelsOf(bytesOf(image))).all.join()]).toEqual([
    [],
    (await texelsOf(roughNormals())).all.join(),
  ]);
});

test("a .bin's new maps lie beside it with marks, under names that no model takes for its own", async () => {
  const ramp = makePng(64, 64, (x) => [4 * x, 4 * x, 4 * x]);
  const jpeg = await sharp(photo()).jpeg().toBuffer();
  const ase = squareAse(aseMap('MAP_DIFFUSE', 'a.jpg') + aseMap('MAP_BUMP', 'b.png'));
  const folder = tempFolder({ 'hull.ase': ase, 'a.jpg': jpeg, 'b.png': ramp });
  const run = (options: object) => convert(`${folder}/hull.ase`, `${folder}/hull.bin`, options);
  await run({ maxTextureSize: 48 });
  await run({ ...WEBP, maxTextureSize: 48 });
  await run({ ...WEBP, maxTextureSize: 32 });
  const names = readdirSync(folder).filter((name) => name.includes('shrunk'));
  expect(names).toEqual(['0.jpg', '0.webp', '1.png', '1.webp'].map((end) => `hull.shrunk.${end}`));
  for (const name of names) {
    const file = readFileSync(`${folder}/${name}`);
    const changed = file.map((byte, at) => (at === file.length >> 1 ? byte ^ 1 : byte));
    expect([hasIntactMark(file), hasIntactMark(changed), readImageName(name).kind]).toEqual([true, false, undefined]);
    expect((await texelsOf(file)).width).toBe(name.endsWith('webp') ? 32 : 48);
  }
  // The heights rise by 4/255 of a texel's width in each texel.
  const { normal } = readBin(readFileSync(`${folder}/hull.bin`)).materials[0].maps;
  expectColour((await texelsOf(readFileSync(`${folder}/${normal!.asked}`))).at(16, 16), [126, 128, 255, 255]);
  expect((await open(`${folder}/hull.bin`)).diagnostics).toEqual([]);

  writeFileSync(`${folder}/hull.shrunk.0.webp`, await sharp(photo()).webp().toBuffer());
  await expect(run(WEBP)).rejects.toMatchObject({ diagnostics: [{ file: `${folder}/hull.shrunk.0.webp` }] });
});

test.each(['a.ase b.glb', 'a.ase b.bin', 'a.gltf b.glb'])(
  '%s: a missing map is a warning, and a damaged one an error',
  async (line) => {
    const gltf = withImage(photo(), BASE, { images: [{ uri: 'hull.png' }] });
    const folder = tempFolder({
      'a.ase': texturedSquareAse('hull.png'),
      'a.gltf': gltf,
      'b.glb': 'old',
      'b.bin': 'old',
    });
    const [input, output] = line.split(' ').map((name) => `${folder}/${name}`);
    const run = () => convert(input, output, WEBP);
    expect(JSON.stringify(await run())).toMatch(/"warning".*hull\.png|hull\.png.*"warning"/);
    writeFileSync(output, 'old');
    writeFileSync(`${folder}/hull.png`, photo().subarray(0, 500));
    await expect(run()).rejects.toThrow('the map "hull.png" cannot be used: this PNG is damaged or cut short');
    expect(readFileSync(output, 'utf8')).toBe('old');
  },
);

test('another mesh takes its maps from the cache, and a damaged entry is made again', async () => {
  const cache = tempFolder();
  vi.stubEnv('XDG_CACHE_HOME', cache);
  onTestFinished(() => void vi.unstubAllEnvs());
  const cold = await shrunk(photo(), BASE, WEBP);
  const [entry] = readdirSync(`${cache}/drydock/textures`).map((name) => `${cache}/drydock/textures/${name}`);
  const { ino } = statSync(entry);
  const warm = await shrunk(photo(), BASE, WEBP, { nodes: [{ mesh: 0, name: 'Moved', translation: [1, 0, 0] }] });
  expect([warm.file, statSync(entry).ino]).toEqual([cold.file, ino]);

  const sound = readFileSync(entry);
  for (const damaged of [sound.subarray(0, 99), sound.map((byte, at) => (at === sound.length >> 1 ? ~byte : byte))]) {
    writeFileSync(entry, damaged);
    expect((await shrunk(photo(), BASE, WEBP)).bytes).toEqual(cold.bytes);
  }
});

test('a map on the GPU takes all its mipmaps, in whole blocks', () => {
  const size = { width: 8, height: 4 };
  expect([gpuBytesOf(size), gpuBytesOf(size, 'etc1s'), gpuBytesOf(size, 'uastc')]).toEqual([4 * 43, 8 * 5, 16 * 5]);
});
