import type { WebpOptions } from 'sharp';
import { withCoarseGrain } from '../../core/images/coarse-normals.ts';
import type { TextureQuality } from '../../core/images/encoding-rules.ts';
import type { Image } from '../../core/images/image.ts';
import { lossOf, sampleOf, shiftOf } from '../../core/images/loss.ts';
import type { Treatment } from '../../core/images/treatment.ts';
import { decodeImage } from '../images/decode-image.ts';
import { sharpOf } from '../images/encode-png.ts';

/** An effort of 2 takes a third to a half of the time of the usual 4, for files that are up to 5% larger. */
const lossy = (quality: number, smartSubsample = false): WebpOptions => ({ quality, smartSubsample, effort: 2 });
/** Lossy WebP has one colour to four texels. This has all, and rounds away the lowest bits. */
const nearLossless = (quality: number): WebpOptions => ({ nearLossless: true, quality, effort: 1 });
const LOSSLESS: WebpOptions = { lossless: true, effort: 1 };

/** The qualities of the encodings that are tried, and the mean loss that they may have: see `Loss` and `shiftOf`. */
const WEBP = {
  low: { first: 60, second: 85, near: 20, grain: 40, colour: 20, data: 14, shift: 5, length: 0.06 },
  normal: { first: 80, second: 90, near: 40, grain: 24, colour: 12, data: 8, shift: 3, length: 0.035 },
  high: { first: 92, second: 96, near: 60, grain: 8, colour: 3, data: 2.5, shift: 1.5, length: 0.01 },
};
/** Below this quality, the ripples beside a sharp edge show as pale specks under a team colour. */
const UNDER_MASK = 92;
type Limits = (typeof WEBP)['normal'];
/** With `grain`, normals are first rounded to steps of that size. */
type Encoding = WebpOptions & { grain?: number };
/** Grain evens out in a patch of this many texels a side. What is left is a change of shade, as when vivid colours fade. */
const PATCH = 32;
const JPEG_QUALITIES = { low: 75, normal: 90, high: 96, lossless: 100 };
/** A smaller image has little to save, and each of its texels is seen large. */
const FEWEST_LOSSY_TEXELS = 64 * 64 + 1;

/** Alpha is always lossless, and the colour under it is kept. */
export async function encodeWebp(image: Image, treatment: Treatment, quality: TextureQuality): Promise<Uint8Array> {
  const encode = async (each: Image, { grain, ...options }: Encoding): Promise<Uint8Array> =>
    (await sharpOf(grain ? withCoarseGrain(each, grain) : each)).webp({ ...options, exact: true }).toBuffer();
  if (quality === 'lossless' || image.width * image.height < FEWEST_LOSSY_TEXELS) return encode(image, LOSSLESS);

  const [limits, sample] = [WEBP[quality], sampleOf(image)];
  for (const options of triesFor(treatment, limits)) {
    const trial = await encode(sample, options);
    if (isWithin(limits, sample, await decodeImage(trial, ''), treatment))
      return sample === image ? trial : encode(image, options);
  }
  return encode(image, LOSSLESS);
}

/** Smallest first. */
function triesFor({ kind, isOnMirror, isUnderMask }: Treatment, { first, second, near, grain }: Limits): Encoding[] {
  // Near-lossless leaves smooth areas exactly as they are, and only there is a reflection sharp.
  if (isOnMirror) return [nearLossless(near)];
  if (isUnderMask) return [lossy(Math.max(UNDER_MASK, second), true), nearLossless(near)];
  return [
    lossy(first),
    // The slower way to one colour for four texels keeps vivid colours from fading.
    ...(kind === 'colour' ? [lossy(first, true)] : []),
    lossy(second, true),
    // Normals that get this far are grain, which hides coarse steps.
    ...(kind === 'normal' ? [{ ...LOSSLESS, grain }] : []),
    nearLossless(near),
  ];
}

function isWithin({ colour, data, shift, length }: Limits, before: Image, after: Image, treatment: Treatment): boolean {
  const loss = lossOf(before, after, treatment);
  if (treatment.kind !== 'colour') return loss.mean <= data && loss.length <= length;
  return loss.mean <= shift || (loss.mean <= colour && shiftOf(before, after, treatment, PATCH) <= shift);
}

/** With a colour for every texel, as normals and packed channels need. */
export async function encodeJpeg(image: Image, quality: TextureQuality): Promise<Uint8Array> {
  return (await sharpOf(image)).jpeg({ quality: JPEG_QUALITIES[quality], chromaSubsampling: '4:4:4' }).toBuffer();
}
