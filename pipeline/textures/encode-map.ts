import { isStrip, MUST_BE_LOSSLESS, whyNotKtx2, type TextureQuality } from '../../core/images/encoding-rules.ts';
import { imageFormatOf, isDeepPng } from '../../core/images/formats.ts';
import { hasAlpha, type Image } from '../../core/images/image.ts';
import { fittedSize, type Size } from '../../core/images/reduce.ts';
import { scaledTo, surveyMap, type SurveyedMap } from '../../core/images/surveyed-map.ts';
import type { Treatment } from '../../core/images/treatment.ts';
import type { TextureSettings } from '../../core/recipe/texture-settings.ts';
import { encodePng } from '../images/encode-png.ts';
import { encodeJpeg, encodeWebp } from './encode-with-sharp.ts';

export interface EncodedMap {
  /** Undefined where the source's bytes stay. */
  bytes?: Uint8Array;
  /** Why it is not in the format that was asked for. */
  notInFormat?: string;
  /** Why it is larger than was asked for. */
  notInSize?: string;
}

/** Gives the file, or why the map cannot be one of its format. */
type Encoder = (map: SurveyedMap, size: Size, quality: TextureQuality) => Promise<Uint8Array | string>;

const FORMATS = { png: 'PNG', webp: 'WebP', ktx2: 'KTX2' };
/** These have been made small once, and would only lose by a second time. */
export const COMPRESSED_FORMATS = ['WebP', 'KTX2', 'AVIF'];
const WEBP_SIDE = 16_383;
/** A KTX2 is made of blocks of this many texels a side. */
const BLOCK = 4;

const isSameSize = (a: Size, b: Size): boolean => a.width === b.width && a.height === b.height;

/** Gives one image the size and the format that the settings ask for, as far as its treatment allows. */
export async function encodeMap(
  source: Uint8Array,
  image: Image,
  use: Treatment,
  { textures, textureQuality, maxTextureSize, compress }: TextureSettings,
): Promise<EncodedMap> {
  const own: string = imageFormatOf(source)?.name ?? '';
  const isAsked = textures !== 'auto' && textures !== 'keep';
  const format = isAsked ? FORMATS[textures] : textures === 'auto' && compress && own !== 'KTX2' ? 'WebP' : own;

  const notInSize = isStrip(image, maxTextureSize) ? 'it is a strip of colours, which would run together' : undefined;
  const size = notInSize ? image : fittedSize(image, maxTextureSize);
  const fits = isSameSize(size, image);
  if (fits && (format === own || (!isAsked && COMPRESSED_FORMATS.includes(own)))) return { notInSize };

  const isExact = use.isExact === true || textureQuality === 'lossless';
  const map = surveyMap(image, { ...use, isExact });
  const losesDepth = fits && isExact && isDeepPng(source);
  const made = losesDepth ? 'it has 16 bits' : await (ENCODERS[format] ?? asPng)(map, size, textureQuality);
  if (typeof made !== 'string')
    return { bytes: fits && !isAsked && made.length >= source.length ? undefined : made, notInSize };
  const bytes = fits && (own === 'PNG' || own === 'JPEG') ? undefined : await asPng(map, size);
  return { bytes, notInFormat: isAsked ? made : undefined, notInSize };
}

const asPng = (map: SurveyedMap, size: Size): Promise<Uint8Array> => encodePng(scaledTo(map, size));

const ENCODERS: Record<string, Encoder | undefined> = {
  async JPEG(map, size, quality) {
    return map.treatment.isExact || map.art ? MUST_BE_LOSSLESS : encodeJpeg(scaledTo(map, size), quality);
  },

  async WebP(map, size, quality) {
    if (Math.max(size.width, size.height) > WEBP_SIDE) return `a WebP has at most ${WEBP_SIDE} texels a side`;
    return encodeWebp(scaledTo(map, size), map.treatment, map.treatment.isExact || map.art ? 'lossless' : quality);
  },

  async KTX2(map, size, quality) {
    const { image, treatment, art } = map;
    const refusal = whyNotKtx2(treatment, hasAlpha(image), quality);
    if (refusal) return refusal;
    const inBlocks = { width: size.width - (size.width % BLOCK), height: size.height - (size.height % BLOCK) };
    const wouldMoveTexels = art === 'pixels' && isSameSize(size, image) && !isSameSize(inBlocks, image);
    if (inBlocks.width * inBlocks.height === 0 || wouldMoveTexels) return `its sides are not multiples of ${BLOCK}`;
    const { encodeKtx2 } = await import('./encode-ktx2.ts');
    return (await encodeKtx2(scaledTo(map, inBlocks), treatment, quality, art)) ?? 'its colours would shift';
  },
};
