import { crc32 } from 'node:zlib';
import { isLawfulSize } from '../../../core/images/image.ts';

export { decodeWithSharp as decode } from '../decode-with-sharp.ts';

const PNG_SIGNATURE = '\x89PNG\r\n\x1a\n\0\0\0\rIHDR';

export function isOpaque(bytes: Buffer): boolean {
  return bytes[25] < 4 && !bytes.subarray(0, bytes.indexOf('IDAT')).includes('tRNS');
}

/** Every chunk matches its checksum, and the last ends the file. */
export function isWhole(bytes: Buffer): boolean {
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
