import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { halfValues, toHalf } from '../../core/images/half.ts';
import { decodeImage, decodeTexture } from '../../pipeline/images/decode-image.ts';
import { be, section, text, psd } from '../support/image-files.ts';
import { refusal } from '../support/files.ts';
import { expectColour, makePng } from '../support/pictures.ts';
import { makeHdr } from '../support/textures.ts';

const pixelsOf = async (bytes: Uint8Array) => [...(await decodeImage(bytes, 'a')).pixels];
const fixture = (name: string) => readFileSync(`tests/images/fixtures/${name}`);

async function expectRefusedWhenCut(bytes: Uint8Array) {
  for (let length = 12; length < bytes.length; length++) {
    expect((await refusal(decodeImage(bytes.subarray(0, length), 'a'))).message).toContain('cut short');
  }
}

test('half floats keep their value, and stay within what light can be', () => {
  expect([1, 0.5, 65504, 2 ** -24, 1e9, -1, NaN].map(toHalf)).toEqual([0x3c00, 0x3800, 0x7bff, 1, 0x7bff, 0, 0]);
  expect(
    halfValues()
      .subarray(0, 0x7c00)
      .every((value, half) => toHalf(value) === half),
  ).toBe(true);
});

test('a WebP keeps its colour under zero alpha', async () => {
  const webp = await sharp(makePng(1, 1, () => [10, 20, 30, 0]))
    .webp({ lossless: true, exact: true })
    .toBuffer();
  expect(await pixelsOf(webp)).toEqual([10, 20, 30, 0]);
});

// Made with basisu 1.16 from a picture of four flat quarters.
describe.each([
  ['quarters-etc1s.ktx2', 8],
  ['quarters-uastc.ktx2', 1],
])('%s', (name, tolerance) => {
  test('has its colours, under zero alpha too', async () => {
    const pixels = await pixelsOf(fixture(name));
    expectColour(
      [0, 7, 56, 63].flatMap((at) => pixels.slice(4 * at, 4 * at + 4)),
      [200, 40, 40, 255, 40, 200, 40, 0, 40, 40, 200, 128, 220, 220, 220, 255],
      tolerance,
    );
  });

  test('is refused when cut short', () => expectRefusedWhenCut(fixture(name)));
});

describe('HDR', () => {
  const lightOf = async (bytes: Uint8Array) =>
    [...(await decodeTexture(bytes, 'a')).faces[0].pixels].map((half) => halfValues()[half]);

  test('flat and coded rows keep their range', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.integer({ min: 3, max: 255 }), { minLength: 8, maxLength: 40 }), async (reds) => {
        const width = reds.length;
        const flat = reds.flatMap((red) => [red, 64, 0, 132]);
        const coded = [2, 2, 0, width, width, ...reds, 128 + width, 64, 128 + width, 0, 128 + width, 132];
        const row = reds.flatMap((red) => [red / 16, 4, 0, 1]);
        expect(await lightOf(makeHdr(`-Y 2 +X ${width}`, [...coded, ...flat]))).toEqual([...row, ...row]);
      }),
    ));

  test('as a map it is clamped sRGB, top row first', async () => {
    const bytes = makeHdr('+Y 2 +X 1', [128, 0, 0, 128, 0, 128, 0, 140]);
    expect(await pixelsOf(bytes)).toEqual([0, 255, 0, 255, 188, 0, 0, 255]);
  });

  test('is refused when cut short', () =>
    expectRefusedWhenCut(makeHdr('-Y 1 +X 8', [2, 2, 0, 8, 136, 1, 136, 2, 136, 3, 136, 128])));
});

describe('PSD', () => {
  test('RGB or grey with an alpha channel comes back exactly', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(fc.nat(255), { minLength: 4, maxLength: 4 }), { minLength: 2, maxLength: 9 }),
        fc.record({ mode: fc.constantFrom(1, 3), depth: fc.constantFrom(8, 16), isPacked: fc.boolean() }),
        async (pixels, options) => {
          const planes = (options.mode === 1 ? [0, 3] : [0, 1, 2, 3]).map((channel) =>
            pixels.map((pixel) => pixel[channel]),
          );
          const expected = pixels.flatMap(([r, g, b, a]) => (options.mode === 1 ? [r, r, r, a] : [r, g, b, a]));
          expect(await pixelsOf(psd(planes, options))).toEqual(expected);
        },
      ),
    ));

  test.each([
    ['its count of layers', section(be(2, -1))],
    ['a tagged block', [...section([]), ...section([]), ...text('8BIMMt16'), ...section([])]],
  ])('transparency marked by %s loses its white matte, and gives way to an alpha channel', async (_, layers) => {
    const matted = [[204], [224], [255], [51]];
    expect(await pixelsOf(psd(matted, { layers }))).toEqual([0, 100, 255, 51]);
    expect(await pixelsOf(psd([...matted, [0]], { layers }))).toEqual([0, 100, 255, 0]);
  });

  test('says how to save one that cannot be read', async () => {
    const planes = [[1], [2], [3], [4]];
    expect((await refusal(pixelsOf(psd(planes, { composite: 0 })))).message).toContain('Maximize Compatibility');
    expect((await refusal(pixelsOf(psd(planes, { mode: 4 })))).message).toContain('8-bit CMYK');
  });

  test.each([false, true])('is refused when cut short (packed: %s)', (isPacked) =>
    expectRefusedWhenCut(
      psd(
        [
          [1, 2],
          [3, 4],
          [5, 6],
        ],
        { isPacked },
      ),
    ),
  );
});
