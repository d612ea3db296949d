import { InputError } from '../../../core/diagnostic.ts';
import { checkSize, isAllClear, isLawfulSize, makeOpaque, type Image } from '../../../core/images/image.ts';

/** Where the rows of an uncompressed file lie. `rowStep` is negative when the bottom row comes first. */
interface Rows {
  width: number;
  height: number;
  pixelBytes: number;
  top: number;
  rowStep: number;
}

const HEADER_BYTES = 54;
const OS2_HEADER_BYTES = 12;
const BIT_FIELDS = 3;
/** The masks of red, green and blue, which are where an uncompressed pixel has them. */
const USUAL_MASKS = '0000ff0000ff0000ff000000';

/** Undefined if they do not all lie in the file. */
function rowsOf(bytes: Buffer): Rows | undefined {
  const [start, width, signedHeight] = [10, 18, 22].map((at) => bytes.readInt32LE(at));
  const [height, bits] = [Math.abs(signedHeight), bytes.readUInt16LE(28)];
  const rowBytes = 4 * Math.ceil((bits * width) / 32);
  if (start < HEADER_BYTES || start + rowBytes * height > bytes.length || !isLawfulSize(width, height))
    return undefined;
  const [top, rowStep] = signedHeight < 0 ? [start, rowBytes] : [start + rowBytes * (height - 1), -rowBytes];
  return { width, height, pixelBytes: bits / 8, top, rowStep };
}

/** For a whole file of 24 or 32 bits a pixel, which nearly all are. */
function plainRowsOf(bytes: Buffer): Rows | undefined {
  if (bytes.length < HEADER_BYTES || bytes.readUInt32LE(14) < 40) return undefined;
  const [bits, compression] = [bytes.readUInt16LE(28), bytes.readInt32LE(30)];
  const isPlain =
    compression === BIT_FIELDS
      ? bits === 32 && bytes.toString('hex', HEADER_BYTES, HEADER_BYTES + 12) === USUAL_MASKS
      : compression === 0 && (bits === 24 || bits === 32);
  return isPlain ? rowsOf(bytes) : undefined;
}

export const isWhole = (bytes: Buffer): boolean => plainRowsOf(bytes) !== undefined;

export async function decode(bytes: Buffer): Promise<Image> {
  const rows = plainRowsOf(bytes);
  const bits = bytes.readUInt16LE(28);
  const image = rows ? readRows(bytes, rows) : await readAnyKind(bytes);
  // Photoshop keeps alpha in the spare bits of a pixel. Most writers leave them at zero.
  if ((bits !== 32 && bits !== 16) || isAllClear(image)) makeOpaque(image);
  return image;
}

/** The library takes twenty times as long over these, and drops their fourth byte. */
function readRows(bytes: Buffer, { width, height, pixelBytes, top, rowStep }: Rows): Image {
  const pixels = new Uint8Array(4 * width * height);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, from = top + y * rowStep; x < width; x++, from += pixelBytes) {
      pixels[to++] = bytes[from + 2];
      pixels[to++] = bytes[from + 1];
      pixels[to++] = bytes[from];
      pixels[to++] = bytes[from + pixelBytes - 1];
    }
  }
  return { width, height, pixels };
}

async function readAnyKind(bytes: Buffer): Promise<Image> {
  if (bytes.readUInt32LE(14) === OS2_HEADER_BYTES)
    throw new InputError('this is an OS/2 BMP: save it as a Windows one');
  checkSize(bytes.readInt32LE(18), Math.abs(bytes.readInt32LE(22)));
  if (bytes.readUInt16LE(28) === 16) return readSixteenBits(bytes);
  const library = await import('bmp-ts');
  const { width, height, data } = library.decode(bytes, { toRGBA: true, maxResolutionInMP: Infinity });
  return { width, height, pixels: data };
}

/** The library drops their alpha, and never reaches full brightness. */
async function readSixteenBits(bytes: Buffer): Promise<Image> {
  const [headerBytes, compression] = [14, 30].map((at) => bytes.readInt32LE(at));
  const places = headerBytes >= 56 ? [54, 58, 62, 66] : [54, 58, 62];
  const masks = compression === BIT_FIELDS ? places.map((at) => bytes.readUInt32LE(at)) : [0x7c00, 0x3e0, 0x1f];
  const codec = (await import('../../../core/images/dds/plain.ts')).maskedCodec(16, masks, 'unsigned');
  const rows = rowsOf(bytes);
  if (!codec || !rows) throw new RangeError();
  const { width, height, top, rowStep } = rows;
  const rowAt = (_: unknown, y: number): Buffer => bytes.subarray(top + y * rowStep).subarray(0, 2 * width);
  return codec.decode(Buffer.concat(Array.from({ length: height }, rowAt)), width, height, 2 * width) as Image;
}
