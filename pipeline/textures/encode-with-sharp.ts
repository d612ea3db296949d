import type { WebpOptions } from 'sharp';
import type { TextureQuality } from '../../core/images/encoding-rules.ts';
import type { Image } from '../../core/images/image.ts';
import { lossOf, sampleOf } from '../../core/images/loss.ts';
import type { Treatment } from '../../core/images/treatment.ts';
import { decodeImage } from '../images/decode-image.ts';
import { sharpOf } from '../images/encode-png.ts';

/** An effort of 2 takes a third to a half of the time of the usual 4, for files that are up to 5% larger. */
const lossy = (quality: number, smartSubsample = false): WebpOptions => ({ quality, smartSubsample, effort: 2 });
/** Lossy WebP has one colour to four texels. This has all, and rounds away the lowest bits. */
const nearLossless = (quality: number): WebpOptions => ({ nearLossless: true, quality, effort: 1 });
const LOSSLESS: WebpOptions = { lossless: true, effort: 1 };

/** The encodings to try, smallest first, and the mean loss that they may have: see `Loss`. */
const WEBP = {
  low: { tries: [lossy(60), lossy(85), nearLossless(20)], colour: 20, data: 14, length: 0.06 },
  normal: { tries: [lossy(80), lossy(90, true), nearLossless(40)], colour: 12, data: 8, length: 0.035 },
  high: { tries: [lossy(92), lossy(96, true), nearLossless(60)], colour: 3, data: 2.5, length: 0.01 },
};
const JPEG_QUALITIES = { low: 75, normal: 90, high: 96, lossless: 100 };
/** A smaller image has little to save, and each of its texels is seen large. */
const FEWEST_LOSSY_TEXELS = 64 * 64 + 1;

/** Alpha is always lossless, and the colour under it is kept. */
export async function encodeWebp(image: Image, treatment: Treatment, quality: TextureQuality): Promise<Uint8Array> {
  const encode = async (each: Image, options: WebpOptions): Promise<Uint8Array> =>
    (await sharpOf(each)).webp({ ...options, exact: true }).toBuffer();
  if (quality === 'lossless' || image.width * image.height < FEWEST_LOSSY_TEXELS) return encode(image, LOSSLESS);

  const { tries, colour, data, length } = WEBP[quality];
  const mean = treatment.kind === 'colour' ? colour : data;
  const sample = sampleOf(image);
  for (const options of tries) {
    const trial = await encode(sample, options);
    const loss = lossOf(sample, await decodeImage(trial, ''), treatment);
    if (loss.mean <= mean && loss.length <= length) return sample === image ? trial : encode(image, options);
  }
  return encode(image, LOSSLESS);
}

/** With a colour for every texel, as normals and packed channels need. */
export async function encodeJpeg(image: Image, quality: TextureQuality): Promise<Uint8Array> {
  return (await sharpOf(image)).jpeg({ quality: JPEG_QUALITIES[quality], chromaSubsampling: '4:4:4' }).toBuffer();
}
