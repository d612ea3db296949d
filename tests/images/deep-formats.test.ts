// The fixtures were written by OpenImageIO and ImageMagick. The ramps are 17 x 33: red rises from 0 to 2 across, green
// rises from 0 to 1 and alpha falls from 1 to 0.5 downwards, and blue is 0.25.

import { readdirSync, readFileSync } from 'node:fs';
import { encode } from 'fast-png';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { halfValues } from '../../core/images/half.ts';
import { createMapRef, createMaterial, type Slot } from '../../core/model/material.ts';
import { decodeImage, decodeTexture } from '../../pipeline/images/decode-image.ts';
import { imageRequestFor, loadImage } from '../../pipeline/images/load-image.ts';
import { loadSkybox } from '../../pipeline/images/load-skybox.ts';
import { memoryFiles, refusal, tempFolder } from '../support/files.ts';
import { modelOf, rectangle } from '../support/flat-models.ts';
import { exported } from '../support/glb.ts';
import { be, psd } from '../support/image-files.ts';
import { expectColour, makePng } from '../support/pictures.ts';
import { makeDds, makeExr } from '../support/textures.ts';

const fixture = (name: string) => readFileSync(`${import.meta.dirname}/fixtures/${name}`);
const inSlot = (slot: Slot, name: string, bytes: Uint8Array) =>
  loadImage(imageRequestFor(slot, createMapRef(name, { found: `/${name}` }))!, memoryFiles({ [`/${name}`]: bytes }));
const texel = ({ width, pixels }: { width: number; pixels: Uint8Array | Uint16Array }, x: number, y = 0) => [
  ...pixels.subarray(4 * (y * width + x)).subarray(0, 4),
];

const ramps = (x: number, y: number) => [x / 8, y / 32, 0.25, 1 - y / 64];
const greys = (x: number) => [x / 8, x / 8, x / 8, 1];

test.each([
  ['ramps-rle.exr', ramps],
  ['ramps-zip.exr', ramps],
  ['ramps-pxr24.exr', ramps],
  ['layers-piz.exr', ramps],
  ['layers-dwaa.exr', ramps],
  ['tiles-dwaa.exr', ramps],
  ['grey-dwab.exr', greys],
  ['value-dwaa.exr', greys],
  ['ramps-float.tif', ramps],
  ['grey-half.tif', (_: number, y: number) => [y / 32, y / 32, y / 32, 1]],
])('%s holds its ramps, and is refused when it is cut short', async (name, expected) => {
  const [{ width, height, pixels }] = (await decodeTexture(fixture(name), name)).faces;
  const errors = Array.from(pixels, (half, at) =>
    Math.abs(halfValues()[half] - expected((at >> 2) % 17, Math.floor(at / 68))[at & 3]),
  );
  expect([width, height]).toEqual([17, 33]);
  expect(Math.max(...errors)).toBeLessThan(name.includes('dwa') ? 0.03 : 0.001);
  const stump = fixture(name).subarray(0, fixture(name).length * 0.6);
  expect((await refusal(decodeTexture(stump, name))).message).toContain('cut short');
});

test.each([
  ['alpha-16.tif', [200, 100, 50, 102, 10, 20, 30, 0]],
  ['alpha-32.tif', [200, 100, 50, 102, 10, 20, 30, 0]],
  ['associated.tif', [200, 100, 50, 102, 0, 0, 0, 0]],
  ['palette.tif', [200, 100, 50, 255, 10, 20, 30, 255]],
])('%s has its colours apart from its alpha', async (name, expected) => {
  expectColour([...(await decodeImage(fixture(name), name)).pixels], expected);
});

test('AVIF is read', async () => {
  const avif = await sharp(makePng(2, 2, () => [200, 100, 50]))
    .avif({ lossless: true, effort: 0 })
    .toBuffer();
  expectColour(texel(await decodeImage(avif, 'a'), 0), [200, 100, 50, 255], 2);
});

test('floats take the sRGB curve, and are divided by alpha, only in a colour slot', async () => {
  const exr = makeExr(1, { A: [0.5], B: [0.25], G: [0.25], R: [0.25] });
  expect(texel(await inSlot('diffuse', 'a.exr', exr), 0)).toEqual([188, 188, 188, 128]);
  expect(texel(await inSlot('roughness', 'a.exr', exr), 0)).toEqual([64, 64, 64, 128]);
});

test('an OpenEXR skybox keeps its range', async () => {
  const { bytes } = await loadSkybox('/a.exr', memoryFiles({ '/a.exr': makeExr(4, { Y: Array(8).fill(300) }) }));
  expect(halfValues()[new Uint16Array(bytes.buffer)[0]]).toBe(300);
});

test('a .bin gets a PNG for an image that its first readers did not know', async () => {
  const folder = tempFolder({ 'paint.tif': fixture('palette.tif') });
  const diffuse = createMapRef('paint.tif', { found: `${folder}/paint.tif` });
  const materials = [createMaterial('', { maps: { diffuse } })];
  await exported({ ...modelOf(rectangle(0, 0, 1, 1)), materials }, `${folder}/a.bin`);
  expect(readdirSync(folder)).toEqual(['a.bin', 'a.map.0.png', 'paint.tif']);
  expect(texel(await decodeImage(readFileSync(`${folder}/a.map.0.png`), ''), 0)).toEqual([200, 100, 50, 255]);
});

describe('a ramp that is too gentle for eight bits gives one normal', () => {
  // 1/512 a texel, and white stands 1/64 of 1024 texels high: a slope of 1/32, which is 4 steps of red.
  const WIDTH = 1024;
  const heights = Array.from({ length: WIDTH }, (_, x) => Math.min(x, 500) / 512);
  const words = Uint16Array.from(heights, (value) => Math.round(0xffff * value));
  const png = encode({ width: WIDTH, height: 1, depth: 16, channels: 1, data: words });
  const deepPsd = (depth: number, samples: number[]) => {
    const file = Buffer.concat([psd([heights], { mode: 1 }).subarray(0, -WIDTH), Buffer.from(samples)]);
    file.writeUInt16BE(depth, 22);
    return file;
  };
  const sunken = Float32Array.from(heights, (value) => value - 0.5);
  test.each<[string, () => Uint8Array | Promise<Uint8Array>]>([
    ['a.png', () => png],
    ['a.tif', () => sharp(png).toColourspace('grey16').tiff({ compression: 'lzw' }).toBuffer()],
    [
      '16.psd',
      () =>
        deepPsd(
          16,
          [...words].flatMap((word) => be(2, word)),
        ),
    ],
    [
      '32.psd',
      () =>
        deepPsd(
          32,
          [...new Uint32Array(sunken.buffer)].flatMap((word) => be(4, word)),
        ),
    ],
    ['a.exr', () => makeExr(WIDTH, { Y: [...sunken] })],
    ['16.dds', () => makeDds(WIDTH, 1, 56, words)],
    ['32.dds', () => makeDds(WIDTH, 1, 41, sunken)],
  ])('%s', async (name, make) => {
    const image = await inSlot('normal', name, await make());
    expect(new Set(Array.from({ length: 490 }, (_, x) => texel(image, 1 + x).join()))).toEqual(
      new Set(['124,128,255,255']),
    );
  });
});

describe('x in alpha', () => {
  const TURN = (2 * Math.PI) / 32;
  const heightAt = (x: number, y: number) => 128 + 100 * Math.sin(TURN * x) * Math.sin(TURN * y);
  const normalAt = (x: number, y: number) => {
    const [u, v] = [-0.6 * Math.cos(TURN * x) * Math.sin(TURN * y), 0.6 * Math.sin(TURN * x) * Math.cos(TURN * y)];
    return [u, v, Math.sqrt(1 - u * u - v * v)].map((value) => Math.round(127.5 + 127.5 * value));
  };
  const load = (store: (normal: number[], x: number, y: number) => number[]) =>
    inSlot(
      'normal',
      'a.png',
      makePng(32, 32, (x, y) => store(normalAt(x, y), x, y)),
    );

  test.each<[string, (normal: number[]) => number[]]>([
    ['white red', ([x, y]) => [255, y, 0, x]],
    ['z in blue', ([x, y, z]) => [0, y, z, x]],
    ['y in all three', ([x, y]) => [y, y, y, x]],
  ])('is recognised with %s', async (_, store) => {
    expectColour(texel(await load(store), 3, 6), [...normalAt(3, 6), 255]);
  });

  test('is not seen in a normal map with height in alpha, nor in a flat one with gloss', async () => {
    expect((await load((normal, x, y) => [...normal, heightAt(x, y)])).isConverted).toBeUndefined();
    expect((await load((_, x, y) => [128, 128, 255, heightAt(x, y)])).isConverted).toBeUndefined();
  });

  test.each<[string, (x: number, y: number) => number]>([
    ['itself', heightAt],
    ['a constant', () => 128],
    ['gloss', (x, y) => 128 + 60 * Math.sin(TURN * (3 * x + 2 * y))],
  ])('is not seen in a height map with %s in alpha', async (_, alphaAt) => {
    const grey = (x: number, y: number) => Array(3).fill(heightAt(x, y));
    const [plain, masked] = [
      await load((__, x, y) => grey(x, y)),
      await load((__, x, y) => [...grey(x, y), alphaAt(x, y)]),
    ];
    expect(masked.pixels).toEqual(plain.pixels);
  });
});
