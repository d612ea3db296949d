// Checks of a file's structure, which cost far less than decoding it. Each says yes only when it is sure.
import { crc32 } from 'node:zlib';
import { LIMITS } from '../../core/limits.ts';

const PNG_SIGNATURE = '\x89PNG\r\n\x1a\n\0\0\0\rIHDR';
const JPEG = { baseline: 0xffc0, progressive: 0xffc2, scan: 0xffda, end: 0xffd9 };

export function isLawfulSize(width: number, height: number): boolean {
  return Math.min(width, height) >= 1 && Math.max(width, height) <= LIMITS.imageSide.most;
}

/** Every chunk matches its checksum, and the last ends the file. */
export function isWholePng(bytes: Buffer): boolean {
  if (bytes.toString('latin1', 0, PNG_SIGNATURE.length) !== PNG_SIGNATURE) return false;
  let hasPixels = false;
  for (let at = 8; at + 12 <= bytes.length;) {
    const end = at + 8 + bytes.readUInt32BE(at);
    if (end + 4 > bytes.length || crc32(bytes.subarray(at + 4, end)) !== bytes.readUInt32BE(end)) return false;
    const type = bytes.toString('latin1', at + 4, at + 8);
    hasPixels ||= type === 'IDAT';
    at = end + 4;
    if (type === 'IEND')
      return hasPixels && at === bytes.length && isLawfulSize(bytes.readUInt32BE(16), bytes.readUInt32BE(20));
  }
  return false;
}

/** Its segments lead through a frame to a scan, and the end marker ends the file. */
export function isWholeJpeg(bytes: Buffer): boolean {
  let hasFrame = false;
  for (let at = 2; at + 9 <= bytes.length && bytes[at] === 0xff; at += 2 + bytes.readUInt16BE(at + 2)) {
    const marker = bytes.readUInt16BE(at);
    if (marker === JPEG.scan) return hasFrame && bytes.readUInt16BE(bytes.length - 2) === JPEG.end;
    if (marker >= JPEG.baseline && marker <= JPEG.progressive)
      hasFrame = isLawfulSize(bytes.readUInt16BE(at + 7), bytes.readUInt16BE(at + 5));
  }
  return false;
}
