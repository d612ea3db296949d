import { InputError, messageOf } from '../../core/diagnostic.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { toImage } from '../../core/images/half.ts';
import { checkSize, IMAGE_FORMAT_NAMES, type Image, type Surface, type Texture } from '../../core/images/image.ts';
import { decodeBmp, plainRowsOf } from './decode-bmp.ts';
import { isWholeJpeg, isWholePng } from './outline.ts';

interface ImageFormat {
  name: string;
  fits: (bytes: Buffer, path: string) => boolean;
  decode: (bytes: Buffer) => Promise<Surface | Texture>;
  /** True when the header alone shows that there is no alpha. */
  isOpaque?: (bytes: Buffer) => boolean;
  /** True when its structure alone shows that the file is sound. */
  isWhole?: (bytes: Buffer) => boolean;
}

const startsWith = (magic: string) => (bytes: Buffer) => bytes.toString('latin1', 0, magic.length) === magic;

/** Content decides, since files get renamed. Only TGA has no signature. */
const FORMATS: ImageFormat[] = [
  {
    name: 'PNG',
    fits: startsWith('\x89PNG'),
    decode: decodeWithSharp,
    isOpaque: (bytes) => bytes[25] < 4 && !bytes.subarray(0, bytes.indexOf('IDAT')).includes('tRNS'),
    isWhole: isWholePng,
  },
  {
    name: 'JPEG',
    fits: startsWith('\xff\xd8\xff'),
    decode: decodeWithSharp,
    isOpaque: () => true,
    isWhole: isWholeJpeg,
  },
  { name: 'BMP', fits: startsWith('BM'), decode: decodeBmp, isWhole: (bytes) => plainRowsOf(bytes) !== undefined },
  { name: 'WebP', fits: (bytes) => /^RIFF.{4}WEBP/s.test(bytes.toString('latin1', 0, 12)), decode: decodeWithSharp },
  {
    name: 'DDS',
    fits: startsWith('DDS '),
    decode: async (bytes) => (await import('../../core/images/dds/read-dds.ts')).readDds(bytes),
  },
  {
    name: 'KTX2',
    fits: startsWith('\xabKTX 20\xbb'),
    decode: async (bytes) => (await import('./decode-ktx2.ts')).decodeKtx2(bytes),
  },
  {
    name: 'PSD',
    fits: startsWith('8BPS'),
    decode: async (bytes) => (await import('../../core/images/read-psd.ts')).readPsd(bytes),
  },
  {
    name: 'HDR',
    fits: startsWith('#?'),
    decode: async (bytes) => (await import('../../core/images/read-hdr.ts')).readHdr(bytes),
    isOpaque: () => true,
  },
  { name: 'TGA', fits: (_, path) => extensionOf(path) === 'tga', decode: decodeTga },
];

const asBuffer = (data: Uint8Array): Buffer => Buffer.from(data.buffer, data.byteOffset, data.length);

const formatOf = (bytes: Buffer, path: string): ImageFormat | undefined =>
  FORMATS.find(({ fits }) => fits(bytes, path));

/** False when it takes decoding to tell. */
export function isSurelyOpaque(data: Uint8Array, path: string): boolean {
  const bytes = asBuffer(data);
  return formatOf(bytes, path)?.isOpaque?.(bytes) ?? false;
}

/** False when it takes decoding to tell. */
export function isSurelyWhole(data: Uint8Array, path: string): boolean {
  const bytes = asBuffer(data);
  return formatOf(bytes, path)?.isWhole?.(bytes) ?? false;
}

/** A cube map gives its first face, and what is brighter than white is clamped. */
export async function decodeImage(data: Uint8Array, path: string): Promise<Image> {
  return toImage((await decodeTexture(data, path)).faces[0]);
}

export async function decodeTexture(data: Uint8Array, path: string): Promise<Texture> {
  const bytes = asBuffer(data);
  const format = formatOf(bytes, path);
  if (bytes.length === 0) throw new InputError('the file is empty');
  if (!format) throw new InputError(`this is not an image that Drydock reads (${IMAGE_FORMAT_NAMES})`);
  try {
    const decoded = await format.decode(bytes);
    return 'faces' in decoded ? decoded : { faces: [decoded] };
  } catch (error) {
    if (error instanceof InputError) throw error;
    const reason = error instanceof RangeError ? '' : ` (${messageOf(error).split('\n')[0].trim()})`;
    throw new InputError(`this ${format.name} is damaged or cut short${reason}`);
  }
}

async function decodeWithSharp(bytes: Buffer): Promise<Image> {
  const { default: sharp } = await import('sharp');
  // Its cache would keep every save of a map in memory.
  sharp.cache(false);
  const source = sharp(bytes, { ignoreIcc: true, limitInputPixels: false, failOn: 'error' });
  const { width, height } = await source.metadata();
  checkSize(width, height);
  return { width, height, pixels: await source.toColourspace('srgb').ensureAlpha().raw().toBuffer() };
}

async function decodeTga(bytes: Buffer): Promise<Image> {
  const [width, height] = [bytes.readUInt16LE(12), bytes.readUInt16LE(14)];
  if (![1, 2, 3, 9, 10, 11].includes(bytes[2])) throw new InputError('this is not a TGA image');
  checkSize(width, height);
  // A run-length packet covers at most 128 pixels.
  const leastBytes = ((bytes[16] >> 3) * width * height) / (bytes[2] > 8 ? 128 : 1);
  if (bytes.length < 18 + leastBytes) throw new RangeError();
  const codec = await import('@lunapaint/tga-codec');
  // The decoder ignores a view's offset.
  const { image } = await codec.decodeTga(new Uint8Array(bytes));
  return { width, height, pixels: image.data };
}
