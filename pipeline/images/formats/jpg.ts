import { isLawfulSize, type Texture } from '../../../core/images/image.ts';
import { decodeWithSharp } from '../decode-with-sharp.ts';

const JPEG = { baseline: 0xffc0, progressive: 0xffc2, scan: 0xffda, end: 0xffd9 };
/** A block of 64 takes a bit at least. The library would fill in all that a header claims beyond that. */
const MOST_PIXELS_IN_A_BYTE = 512;

export const decode = (bytes: Buffer): Promise<Texture> =>
  decodeWithSharp(bytes, { mostPixelsInAByte: MOST_PIXELS_IN_A_BYTE });

export const isOpaque = (): boolean => true;

/** Its segments lead through a frame to a scan, and the end marker ends the file, but for zeros that pad it. */
export function isWhole(bytes: Buffer): boolean {
  const last = bytes.findLastIndex((byte) => byte !== 0);
  let hasFrame = false;
  for (let at = 2; at + 9 <= bytes.length && bytes[at] === 0xff; at += 2 + bytes.readUInt16BE(at + 2)) {
    const marker = bytes.readUInt16BE(at);
    if (marker === JPEG.scan) return hasFrame && bytes.readUInt16BE(last - 1) === JPEG.end;
    if (marker >= JPEG.baseline && marker <= JPEG.progressive)
      hasFrame = isLawfulSize(bytes.readUInt16BE(at + 7), bytes.readUInt16BE(at + 5));
  }
  return false;
}
