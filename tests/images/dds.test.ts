import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeImage, decodeTexture } from '../../pipeline/images/decode-image.ts';
import { loadImage } from '../../pipeline/images/load-image.ts';
import { memoryFiles, refusal } from '../support/files.ts';
import { expectColour } from '../support/pictures.ts';
import { makeDds } from '../support/textures.ts';

const pixelsOf = async (bytes: Uint8Array) => [...(await decodeImage(bytes, 'a.dds')).pixels];
const masks = (flags: number, bits: number, [r, g, b, a]: number[]) => ({
  80: flags,
  88: bits,
  92: r,
  96: g,
  100: b,
  104: a,
});

/** 4,096 blocks or more, of every mode. No byte is 0, as decoders differ on BC7's reserved mode. */
const NOISE = Uint8Array.from(
  createHash('shake128', { outputLength: 256 * 256 })
    .update('blocks')
    .digest(),
  (byte) => byte || 1,
);

// The checksums are of what Pillow 12.3 makes of these blocks, and for BC6H, of bcdec's halves with negatives at 0.
test.each([
  ['BC1', 71, 0xc057806f],
  ['BC2', 74, 0x8749e827],
  ['BC3', 77, 0x735a0f2e],
  ['BC4', 80, 0x1d6a02ee],
  ['BC5', 83, 0x704c21d0],
  ['BC6H', 95, 0x6cba6ba0],
  ['signed BC6H', 96, 0xaebc6dd1],
  ['BC7', 98, 0x1493ee42],
])('%s decodes noise to the same bits as another decoder', async (_, format, checksum) => {
  const { faces } = await decodeTexture(makeDds(256, 256, format, NOISE), 'a.dds');
  expect(crc32(faces[0].pixels)).toBe(checksum);
});

test('a size that is no multiple of four crops its blocks', () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 5, max: 8 }),
      fc.integer({ min: 5, max: 8 }),
      fc.constantFrom(71, 95, 98),
      async (width, height, format) => {
        const whole = await pixelsOf(makeDds(8, 8, format, NOISE));
        const cropped = whole.filter((_, at) => (at >> 2) % 8 < width && at >> 5 < height);
        expect(await pixelsOf(makeDds(width, height, format, NOISE))).toEqual(cropped);
      },
    ),
  ));

test.each([
  ['565', undefined, Uint16Array.of(0xf810), masks(0x40, 16, [0xf800, 0x7e0, 0x1f, 0]), [255, 0, 132, 255]],
  ['1555', undefined, Uint16Array.of(0x03e0), masks(0x41, 16, [0x7c00, 0x3e0, 0x1f, 0x8000]), [0, 255, 0, 0]],
  ['4444', undefined, Uint16Array.of(0x1234), masks(0x41, 16, [0xf00, 0xf0, 0xf, 0xf000]), [34, 51, 68, 17]],
  ['BGR', undefined, Uint8Array.of(1, 2, 3), masks(0x40, 24, [0xff0000, 0xff00, 0xff, 0]), [3, 2, 1, 255]],
  ['RGBA', undefined, Uint8Array.of(1, 2, 3, 0), masks(0x41, 32, [0xff, 0xff00, 0xff0000, 0xff000000]), [1, 2, 3, 0]],
  ['RGBX', undefined, Uint8Array.of(1, 2, 3, 0), masks(0x40, 32, [0xff, 0xff00, 0xff0000, 0xff000000]), [1, 2, 3, 255]],
  ['grey and alpha', undefined, Uint8Array.of(9, 7), masks(0x20001, 16, [0xff, 0, 0, 0xff00]), [9, 9, 9, 7]],
  ['16-bit grey', undefined, Uint16Array.of(100 * 257), masks(0x20000, 16, [0xffff, 0, 0, 0]), [100, 100, 100, 255]],
  ['alpha', undefined, Uint8Array.of(7), masks(2, 8, [0, 0, 0, 0xff]), [255, 255, 255, 7]],
  ['signed pairs', undefined, Int8Array.of(127, 0), masks(0x80000, 16, [0xff, 0xff00, 0, 0]), [255, 128, 0, 255]],
  ['10-bit', 24, Uint32Array.of(0x400003ff), {}, [255, 0, 0, 85]],
  ['premultiplied', 28, Uint8Array.of(10, 20, 51, 51), { 144: 2 }, [50, 100, 255, 51]],
  ['floats', 2, Float32Array.of(0.5, 9, -1, 0.2), {}, [188, 255, 0, 51]],
  ['Direct3D 9 halves', 'q\0\0\0', Uint16Array.of(0x3800, 0x7c00, 0x7e00, 0x3c00), {}, [188, 255, 0, 255]],
  ['packed floats', 26, Uint32Array.of((14 << 6) | (15 << 27)), {}, [188, 0, 255, 255]],
  ["Doom 3's RXGB", 'RXGB', Uint16Array.of(200, 0, 0, 0, 0x07e0, 0, 0, 0), {}, [200, 255, 0, 255]],
])('reads %s', async (_, format, data, words, expected) => {
  expect(await pixelsOf(makeDds(1, 1, format, data, words))).toEqual(expected);
});

test('rows are padded only when the file has room for it', async () => {
  const words = { ...masks(0x20000, 8, [0xff, 0, 0, 0]), 20: 4 };
  for (const data of [Uint8Array.of(1, 0, 0, 0, 2, 0, 0, 0), Uint8Array.of(1, 2)]) {
    expect(await pixelsOf(makeDds(1, 2, undefined, data, words))).toEqual([1, 1, 1, 255, 2, 2, 2, 255]);
  }
});

test('a BC5 gets its z in the normal slot alone', async () => {
  // x is 0.6, so z is 0.8.
  const files = memoryFiles({ '/n.dds': makeDds(1, 1, 'ATI2', Uint16Array.of(204, 0, 0, 0, 128, 0, 0, 0)) });
  expectColour([...(await loadImage({ path: '/n.dds', bumpScale: 1 }, files)).pixels], [204, 128, 229, 255]);
  expect([...(await loadImage({ path: '/n.dds' }, files)).pixels]).toEqual([204, 128, 0, 255]);
});

test.each([
  [makeDds(4, 4, 'ETC1', NOISE), 'the format ETC1'],
  [makeDds(4, 4, 103, NOISE), 'DXGI format 103'],
  [makeDds(4, 4, 'DXT1', NOISE, { 112: 0xe00 }), 'six faces'],
  [makeDds(16385, 4, 'DXT1', NOISE), '16384'],
  [makeDds(16384, 16384, 2, NOISE), 'cut short'],
  [makeDds(8, 8, 'DXT5', NOISE.subarray(0, 63)), 'cut short'],
])('refusal %# names its cause', async (bytes, cause) => {
  expect((await refusal(decodeImage(bytes, 'a.dds'))).message).toContain(cause);
});
