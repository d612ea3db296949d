import CRC32 from 'crc-32';
import { HEADER } from './layout.ts';

export type Crc32 = (bytes: Uint8Array) => number;

/** Node has a faster `crc32` than the one that runs everywhere. */
export function checksumOf(file: Uint8Array, crc32: Crc32 = CRC32.buf): number {
  return crc32(file.subarray(HEADER.checksum + 4)) >>> 0;
}
