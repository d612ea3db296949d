import { decodeTga } from '@lunapaint/tga-codec';
import { checkSize, isAllClear, makeOpaque, type Image } from '../../../core/images/image.ts';

const [HEADER_BYTES, FOOTER_BYTES] = [18, 26];
const KIND = { indexed: 1, grey: 3 };
/** This and higher values of the extension area's attribute type. */
const ALPHA_IN_USE = 3;

export async function decode(bytes: Buffer): Promise<Image> {
  const [width, height] = [bytes.readUInt16LE(12), bytes.readUInt16LE(14)];
  checkSize(width, height);
  // A run-length packet covers at most 128 pixels.
  const leastBytes = ((bytes[16] >> 3) * width * height) / (bytes[2] > 8 ? 128 : 1);
  if (bytes.length < HEADER_BYTES + leastBytes) throw new RangeError();
  const { image, details } = await decodeTga(withPlainPalette(bytes));
  const decoded = { width, height, pixels: image.data };
  const kind = bytes[2] & 7;
  if (kind === KIND.grey || bytes[kind === KIND.indexed ? 7 : 16] !== 16) return decoded;
  const isBitAlpha = (bytes[17] & 15) === 1 && (details.extensionArea?.attributesType ?? ALPHA_IN_USE) >= ALPHA_IN_USE;
  if (isBitAlpha) turnAlphaOver(decoded);
  else makeOpaque(decoded);
  return decoded;
}

/** The library ignores a palette's first index, and trips over a palette that is not used. It ignores a view's offset too. */
function withPlainPalette(bytes: Buffer): Uint8Array {
  const [first, length, entryBytes] = [bytes.readUInt16LE(3), bytes.readUInt16LE(5), Math.ceil(bytes[7] / 8)];
  const isUsed = (bytes[2] & 7) === KIND.indexed;
  if (bytes[1] === 0 || (isUsed && first === 0)) return new Uint8Array(bytes);
  const start = HEADER_BYTES + bytes[0];
  const rest = isUsed
    ? [Buffer.alloc(first * entryBytes), bytes.subarray(start)]
    : [bytes.subarray(start + length * entryBytes)];
  const joined = Buffer.concat([bytes.subarray(0, start), ...rest]);
  // The footer's offsets no longer hold.
  const plain = joined.includes('TRUEVISION-XFILE', -FOOTER_BYTES) ? joined.subarray(0, -FOOTER_BYTES) : joined;
  plain[1] = Number(isUsed);
  plain.writeUInt16LE(0, 3);
  plain.writeUInt16LE(isUsed ? first + length : 0, 5);
  return new Uint8Array(plain);
}

/** The library takes a set bit to be a hole, where Direct3D and ImageMagick take it to be solid. Many writers set none. */
function turnAlphaOver(image: Image): void {
  for (let at = 3; at < image.pixels.length; at += 4) image.pixels[at] ^= 255;
  if (isAllClear(image)) makeOpaque(image);
}
