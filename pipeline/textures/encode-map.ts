import { hasFewColours, swatchSizeOf } from '../../core/images/flat-art.ts';
import { imageFormatOf, isDeepPng } from '../../core/images/formats.ts';
import { hasAlpha, type Image } from '../../core/images/image.ts';
import { holdsNormals } from '../../core/images/loss.ts';
import { fittedSize, pickTexels, reduce, type Size } from '../../core/images/reduce.ts';
import type { Treatment } from '../../core/images/treatment.ts';
import type { TextureQuality, TextureSettings } from '../../core/recipe/texture-settings.ts';
import { decodeImage } from '../images/decode-image.ts';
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

const FORMATS = { png: 'PNG', webp: 'WebP', ktx2: 'KTX2' };
/** These have been made small once, and would only lose by a second time. */
export const COMPRESSED_FORMATS = ['WebP', 'KTX2', 'AVIF'];
/** A map that is longer than this for its width, and would become less than a texel thin, is a row of colours. */
const STRIP_ASPECT = 15;
const WEBP_SIDE = 16_383;
/** A KTX2 is made of blocks of this many texels a side. */
const BLOCK = 4;

/** Gives one image the size and the format that the settings ask for, as far as its treatment allows. */
export async function encodeMap(
  source: Uint8Array,
  name: string,
  use: Treatment,
  { textures, textureQuality: quality, maxTextureSize, compress }: TextureSettings,
): Promise<EncodedMap> {
  // Also where the bytes stay, since a damaged map must not ship.
  const image = await decodeImage(source, name, use.kind === 'colour' ? 'colour' : 'data');
  const own: string = imageFormatOf(source)?.name ?? '';
  const isAsked = textures !== 'auto' && textures !== 'keep';
  const mayChoose = textures === 'auto' && compress;
  const format = isAsked ? FORMATS[textures] : mayChoose && own !== 'KTX2' ? 'WebP' : own;

  const aspect = Math.max(image.width / image.height, image.height / image.width);
  const isStrip = aspect > Math.max(maxTextureSize, STRIP_ASPECT);
  const size = isStrip ? image : fittedSize(image, maxTextureSize);
  const notInSize = isStrip ? 'it is a strip of colours, which would run together' : undefined;
  const fits = size.width === image.width && size.height === image.height;
  if (fits && (format === own || (!isAsked && COMPRESSED_FORMATS.includes(own)))) return { notInSize };

  const treatment: Treatment = {
    ...use,
    kind: use.kind === 'normal' && !holdsNormals(image) ? 'data' : use.kind,
    isExact: use.isExact === true || quality === 'lossless',
  };
  const swatch = treatment.kind === 'normal' ? 0 : swatchSizeOf(image);
  const isFlatArt = use.isPixelated === true || swatch > 0 || (use.kind === 'colour' && hasFewColours(image));
  const scaledTo = (wanted: Size): Image => {
    if (wanted.width === image.width && wanted.height === image.height) return image;
    // Swatches that would become narrower than two texels are a fine pattern, which is mixed like any other.
    const isPalette = swatch * wanted.width >= 2 * image.width && !(use.isOpacity && hasAlpha(image));
    return use.isPixelated || isPalette ? pickTexels(image, wanted) : reduce(image, wanted, treatment);
  };
  const asPlain = async (notInFormat?: string): Promise<EncodedMap> => ({
    bytes: fits && (own === 'PNG' || own === 'JPEG') ? undefined : await encodePng(scaledTo(size)),
    notInFormat: isAsked ? notInFormat : undefined,
    notInSize,
  });

  if (format === 'KTX2') {
    const made = await asKtx2(image, size, scaledTo, treatment, quality, isFlatArt);
    return typeof made === 'string' ? asPlain(made) : { bytes: made, notInSize };
  }
  const isExact = treatment.isExact === true || isFlatArt;
  if (format === 'JPEG' && !isExact) return { bytes: await encodeJpeg(scaledTo(size), quality) };
  if (format !== 'WebP') return isAsked ? { bytes: await encodePng(scaledTo(size)), notInSize } : asPlain();
  if (fits && treatment.isExact && isDeepPng(source)) return asPlain('it has 16 bits');
  if (Math.max(size.width, size.height) > WEBP_SIDE) return asPlain(`a WebP has at most ${WEBP_SIDE} texels a side`);
  const bytes = await encodeWebp(scaledTo(size), { ...treatment, isExact }, quality);
  return { bytes: fits && !isAsked && bytes.length >= source.length ? undefined : bytes, notInSize };
}

/** Or why it cannot be one. Basis has no lossless form, and KHR_texture_basisu allows nothing but Basis. */
async function asKtx2(
  image: Image,
  size: Size,
  scaledTo: (size: Size) => Image,
  treatment: Treatment,
  quality: TextureQuality,
  isFlatArt: boolean,
): Promise<Uint8Array | string> {
  if (treatment.isExact || quality === 'lossless') return 'it must stay lossless';
  if (treatment.cutsHoles && hasAlpha(image)) return 'its alpha cuts holes, and must stay lossless';
  const [width, height] = [size.width, size.height].map((side) => side - (side % BLOCK));
  const isWhole = width === image.width && height === image.height;
  const isTrimmed = !isWhole && size.width === image.width && size.height === image.height;
  if (width === 0 || height === 0 || (isFlatArt && isTrimmed)) return `its sides are not multiples of ${BLOCK}`;
  const { encodeKtx2 } = await import('./encode-ktx2.ts');
  return (await encodeKtx2(scaledTo({ width, height }), treatment, quality, isFlatArt)) ?? 'its colours would shift';
}
