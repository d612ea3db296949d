import { decodeTga } from '@lunapaint/tga-codec';
import { checkSize, isAllClear, makeOpaque, type Image } from './image.ts';

const [HEADER_BYTES, FOOTER_BYTES] = [18, 26];
const KIND = { indexed: 1, grey: 3 };
/** This and higher values of the extension area's attribute type. */
const ALPHA_IN_USE = 3;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export async function readTga(bytes: Uint8Array): Promise<Image> {
  const [width, height] = [12, 14].map((at) => viewOf(bytes).getUint16(at, true));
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
function withPlainPalette(bytes: Uint8Array): Uint8Array {
  const [first, length] = [3, 5].map((at) => viewOf(bytes).getUint16(at, true));
  const entryBytes = Math.ceil(bytes[7] / 8);
  const isUsed = (bytes[2] & 7) === KIND.indexed;
  if (bytes[1] === 0 || (isUsed && first === 0)) return new Uint8Array(bytes);
  const start = HEADER_BYTES + bytes[0];
  // The footer's offsets no longer hold.
  const hasFooter = String.fromCharCode(...bytes.subarray(-FOOTER_BYTES)).includes('TRUEVISION-XFILE');
  const rest = bytes.subarray(start + (isUsed ? 0 : length * entryBytes), hasFooter ? -FOOTER_BYTES : undefined);
  const gap = isUsed ? first * entryBytes : 0;
  if (isUsed && first + length > 0xffff) throw new RangeError();
  const plain = new Uint8Array(start + gap + rest.length);
  plain.set(bytes.subarray(0, start));
  plain.set(rest, start + gap);
  plain[1] = Number(isUsed);
  viewOf(plain).setUint16(3, 0, true);
  viewOf(plain).setUint16(5, isUsed ? first + length : 0, true);
  return plain;
}

/** The library takes a set bit to be a hole, where Direct3D and ImageMagick take it to be solid. Many writers set none. */
function turnAlphaOver(image: Image): void {
  for (let at = 3; at < image.pixels.length; at += 4) image.pixels[at] ^= 255;
  if (isAllClear(image)) makeOpaque(image);
}
