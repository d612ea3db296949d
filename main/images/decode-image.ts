import { InputError, messageOf } from '../../core/diagnostic.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { imageFormatOf, type ImageFormat } from '../../core/images/formats.ts';
import { toImage } from '../../core/images/half.ts';
import { checkSize, IMAGE_FORMAT_NAMES, type Image, type Surface, type Texture } from '../../core/images/image.ts';
import { asBuffer } from '../as-buffer.ts';
import { decodeBmp, plainRowsOf } from './decode-bmp.ts';
import { loadSharp } from './load-sharp.ts';
import { isWholeJpeg, isWholePng } from './outline.ts';

interface Decoder {
  decode: (bytes: Buffer) => Promise<Surface | Texture>;
  /** True when the header alone shows that there is no alpha. */
  isOpaque?: (bytes: Buffer) => boolean;
  /** True when its structure alone shows that the file is sound. */
  isWhole?: (bytes: Buffer) => boolean;
}

/** A block of 64 takes a bit at least. The library would fill in all that a header claims beyond that. */
const MOST_PIXELS_IN_A_JPEG_BYTE = 512;

const DECODERS: Record<ImageFormat['name'], Decoder> = {
  PNG: {
    decode: decodeWithSharp,
    isOpaque: (bytes) => bytes[25] < 4 && !bytes.subarray(0, bytes.indexOf('IDAT')).includes('tRNS'),
    isWhole: isWholePng,
  },
  TGA: { decode: decodeTga },
  BMP: { decode: decodeBmp, isWhole: (bytes) => plainRowsOf(bytes) !== undefined },
  JPEG: {
    decode: (bytes) => decodeWithSharp(bytes, MOST_PIXELS_IN_A_JPEG_BYTE),
    isOpaque: () => true,
    isWhole: isWholeJpeg,
  },
  DDS: { decode: async (bytes) => (await import('../../core/images/dds/read-dds.ts')).readDds(bytes) },
  WebP: { decode: decodeWithSharp },
  KTX2: { decode: async (bytes) => (await import('./decode-ktx2.ts')).decodeKtx2(bytes) },
  PSD: { decode: async (bytes) => (await import('../../core/images/read-psd.ts')).readPsd(bytes) },
  HDR: {
    decode: async (bytes) => (await import('../../core/images/read-hdr.ts')).readHdr(bytes),
    isOpaque: () => true,
  },
};

function decoderOf(bytes: Uint8Array, path: string): (Decoder & { name: string }) | undefined {
  const name = imageFormatOf(bytes)?.name;
  // Many a file starts as a TGA does, so that one must be named as one too.
  if (!name || (name === 'TGA' && extensionOf(path) !== 'tga')) return undefined;
  return { name, ...DECODERS[name] };
}

/** False when it takes decoding to tell. */
export function isSurelyOpaque(bytes: Uint8Array, path: string): boolean {
  return decoderOf(bytes, path)?.isOpaque?.(asBuffer(bytes)) ?? false;
}

/** False when it takes decoding to tell. */
export function isSurelyWhole(bytes: Uint8Array, path: string): boolean {
  return decoderOf(bytes, path)?.isWhole?.(asBuffer(bytes)) ?? false;
}

/** A cube map gives its first face, and what is brighter than white is clamped. */
export async function decodeImage(data: Uint8Array, path: string): Promise<Image> {
  return toImage((await decodeTexture(data, path)).faces[0]);
}

export async function decodeTexture(bytes: Uint8Array, path: string): Promise<Texture> {
  const decoder = decoderOf(bytes, path);
  if (bytes.length === 0) throw new InputError('the file is empty');
  if (!decoder) throw new InputError(`this is not an image that Drydock reads (${IMAGE_FORMAT_NAMES})`);
  try {
    const decoded = await decoder.decode(asBuffer(bytes));
    return 'faces' in decoded ? decoded : { faces: [decoded] };
  } catch (error) {
    if (error instanceof InputError) throw error;
    // Libraries say little else that a user can act on.
    const reason = /^Unsupported .*/.exec(messageOf(error))?.[0];
    throw new InputError(`this ${decoder.name} is damaged or cut short${reason ? ` (${reason})` : ''}`);
  }
}

async function decodeWithSharp(bytes: Buffer, mostPixelsInAByte = Infinity): Promise<Image> {
  const sharp = await loadSharp();
  // Its cache would keep every save of a map in memory.
  sharp.cache(false);
  const source = sharp(bytes, { ignoreIcc: true, limitInputPixels: false, failOn: 'error' });
  const { width, height } = await source.metadata();
  checkSize(width, height);
  if (width * height > mostPixelsInAByte * bytes.length) throw new RangeError();
  return { width, height, pixels: await source.toColourspace('srgb').ensureAlpha().raw().toBuffer() };
}

async function decodeTga(bytes: Buffer): Promise<Image> {
  const [width, height] = [bytes.readUInt16LE(12), bytes.readUInt16LE(14)];
  checkSize(width, height);
  // A run-length packet covers at most 128 pixels.
  const leastBytes = ((bytes[16] >> 3) * width * height) / (bytes[2] > 8 ? 128 : 1);
  if (bytes.length < 18 + leastBytes) throw new RangeError();
  const codec = await import('@lunapaint/tga-codec');
  // The decoder ignores a view's offset.
  const { image } = await codec.decodeTga(new Uint8Array(bytes));
  return { width, height, pixels: image.data };
}
