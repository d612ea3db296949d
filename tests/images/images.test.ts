import fc from 'fast-check';
import { encode } from 'fast-png';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { bumpToNormals, heightsOf } from '../../core/images/bump.ts';
import { shrink } from '../../core/images/shrink.ts';
import { decodeImage, isSurelyWhole } from '../../pipeline/images/decode-image.ts';
import { type Rows, tga, bmp } from '../support/image-files.ts';
import { refusal } from '../support/files.ts';
import { expectColour, makePng } from '../support/pictures.ts';

const pixelsOf = async (bytes: Uint8Array, name: string) => [...(await decodeImage(bytes, name)).pixels];
const pixel = fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255), fc.integer({ min: 1, max: 255 }));
const images = fc
  .integer({ min: 1, max: 7 })
  .chain((width) => fc.array(fc.array(pixel, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 5 }));
const asStored = (rows: Rows, bits: number) => rows.flat().flatMap((rgba) => (bits === 32 ? rgba : rgba.with(3, 255)));

describe('any picture comes back, top row first', () => {
  test('TGA', () =>
    fc.assert(
      fc.asyncProperty(
        images,
        fc.constantFrom(24, 32),
        fc.boolean(),
        fc.boolean(),
        async (rows, bits, isTopDown, isPacked) => {
          expect(await pixelsOf(tga(rows, bits, isTopDown, isPacked), 'a.TGA')).toEqual(asStored(rows, bits));
        },
      ),
    ));

  test('BMP', () =>
    fc.assert(
      fc.asyncProperty(images, fc.constantFrom(24, 32), fc.boolean(), async (rows, bits, isTopDown) => {
        expect(await pixelsOf(bmp(rows, bits, isTopDown), 'a.bmp')).toEqual(asStored(rows, bits));
      }),
    ));
});

test('a PNG keeps its colour under zero alpha, whatever it is called', async () => {
  expect(
    await pixelsOf(
      makePng(1, 1, () => [10, 20, 30, 0]),
      'renamed.tga',
    ),
  ).toEqual([10, 20, 30, 0]);
});

test('grey and 16-bit PNGs keep their values', async () => {
  const grey = (data: Uint8Array | Uint16Array, depth: 8 | 16) =>
    encode({ width: 1, height: 1, channels: 1, depth, data });
  expect(await pixelsOf(grey(Uint8Array.of(100), 8), 'a.png')).toEqual([100, 100, 100, 255]);
  expect(await pixelsOf(grey(Uint16Array.of(100 * 257), 16), 'a.png')).toEqual([100, 100, 100, 255]);
});

test('a BMP whose fourth bytes are all zero is opaque', async () => {
  expect(await pixelsOf(bmp([[[1, 2, 3, 0]]], 32, false), 'a.bmp')).toEqual([1, 2, 3, 255]);
});

const ROWS = Array.from({ length: 8 }, (_, y) => Array.from({ length: 8 }, (_, x) => [200, 100 + x, 50 + y, 255]));
const PNG = makePng(8, 8, (x, y) => ROWS[y][x]);

test('reads a JPEG', async () => {
  expectColour(
    (await pixelsOf(await sharp(PNG).jpeg({ quality: 100 }).toBuffer(), 'a.jpg')).slice(0, 4),
    ROWS[0][0],
    3,
  );
});

test.each([
  ['a.tga', tga(ROWS, 24, false, false), 0],
  ['packed.tga', tga(ROWS, 24, false, true), 0],
  ['a.bmp', bmp(ROWS, 24, false), 0],
  // The last chunk and two checksums hold no pixels.
  ['a.png', PNG, 22],
])('%s is refused when any of its pixels are cut off', async (name, bytes, trailer) => {
  for (let length = 0; length < bytes.length - trailer; length++) {
    expect((await refusal(decodeImage(bytes.subarray(0, length), name))).message).toMatch(
      /cut short|empty|not an image/,
    );
  }
});

test.each([
  ['a.png', async () => PNG],
  ['a.jpg', () => sharp(PNG).jpeg().toBuffer()],
  ['a.bmp', async () => bmp(ROWS, 24, false)],
])('%s is known to be whole without decoding, unless it is cut short', async (name, make) => {
  const bytes = Buffer.from(await make());
  expect(await isSurelyWhole(bytes, name)).toBe(true);
  for (let length = 0; length < bytes.length; length++)
    expect(await isSurelyWhole(bytes.subarray(0, length), name)).toBe(false);
});

test('a JPEG that is padded with zeros, as one cut out of a GLB is, is known to be whole too', async () => {
  expect(await isSurelyWhole(Buffer.concat([await sharp(PNG).jpeg().toBuffer(), Buffer.alloc(3)]), 'a.jpg')).toBe(true);
});

test('refuses a declared size over the limit before allocating it', async () => {
  const huge = tga(ROWS, 24, false, true).fill(0xff, 12, 16);
  expect((await refusal(decodeImage(huge, 'a.tga'))).message).toContain('16384');
});

test('a bump map that rises to the right and to the top leans its normals left and down', () => {
  // White is one texel high at this width, so a scale of 255 / 2 makes a step of 2 a slope of 1.
  const heights = Array.from({ length: 64 * 64 }, (_, at) => 2 * (at % 64) + 2 * (63 - (at >> 6)));
  const pixels = Uint8Array.from(heights.flatMap((height) => [height, height, height, 255]));
  const image = { width: 64, height: 64, pixels };
  const normals = bumpToNormals(image, heightsOf(image), 255 / 2).pixels;
  const [low, high] = [-1, 1].map((sign) => Math.round(127.5 + (sign * 127.5) / Math.sqrt(3)));
  expectColour([...normals.subarray(4 * (32 * 64 + 32)).subarray(0, 3)], [low, low, high]);
});

test('shrinking averages whole and partial blocks', () => {
  const shrunk = shrink(Uint8Array.of(0, 10, 100, 20, 30, 200, 7, 9, 50), { width: 3, height: 3, channels: 1 }, 2);
  expect(shrunk).toEqual({ width: 2, height: 2, pixels: Uint8Array.of(15, 150, 8, 50) });
});

const withHeader = (header: number[], ...body: number[]) => Buffer.from([...header, ...body]);
const twoPixels = (bits: number, descriptor: number) => [0, 0, 0, 0, 2, 0, 1, 0, bits, descriptor];
const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];

test.each([
  [
    'a set alpha bit is solid',
    withHeader([0, 0, 2, 0, 0, 0, 0, 0], ...twoPixels(16, 1), 0, 0xfc, 0x1f, 0),
    [...RED, 0, 0, 255, 0],
  ],
  [
    'no alpha bit at all is solid too',
    withHeader([0, 0, 2, 0, 0, 0, 0, 0], ...twoPixels(16, 1), 0, 0x7c, 0x1f, 0),
    [...RED, ...BLUE],
  ],
  [
    'a palette may start at 5',
    withHeader([0, 1, 1, 5, 0, 2, 0, 24], ...twoPixels(8, 0), 255, 0, 0, 0, 0, 255, 6, 5),
    [...RED, ...BLUE],
  ],
  [
    'a palette may be unused',
    withHeader([0, 1, 2, 0, 0, 1, 0, 24], ...twoPixels(24, 0), 9, 9, 9, 0, 0, 255, 255, 0, 0),
    [...RED, ...BLUE],
  ],
])('in a TGA, %s', async (_, bytes, pixels) => {
  expect([...(await decodeImage(bytes, 'a.tga')).pixels]).toEqual(pixels);
});

test('a BMP of 16 bits reaches full brightness, keeps its alpha, and starts at the bottom', async () => {
  const words = [78, 0, 70, 56, 1, 2, 1 | (16 << 16), 3, 0, 0, 0, 0, 0, 0xf00, 0xf0, 0xf, 0xf000, 0x800f, 0xff00];
  const bytes = Buffer.concat([Buffer.from('BM'), Buffer.from(Uint32Array.from(words).buffer)]);
  expect([...(await decodeImage(bytes, 'a.bmp')).pixels]).toEqual([...RED, 0, 0, 255, 136]);
});

test('a TGA with an unused palette is refused when it is cut short', async () => {
  const bytes = withHeader([0, 1, 2, 0, 0, 1, 0, 24], ...twoPixels(24, 0), 9, 9, 9, 0, 0, 255, 255);
  expect((await refusal(decodeImage(bytes, 'a.tga'))).message).toContain('cut short');
});
