import { HEADER } from './layout.ts';

export type Crc32 = (bytes: Uint8Array) => number;

/** Node has a faster `crc32` than the one that runs everywhere, which also takes a while to load. */
export function checksumOf(file: Uint8Array, crc32: Crc32): number {
  return crc32(file.subarray(HEADER.checksum + 4)) >>> 0;
}
