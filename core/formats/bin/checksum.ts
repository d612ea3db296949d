import CRC32 from 'crc-32';
import { HEADER } from './layout.ts';

export function checksumOf(file: Uint8Array): number {
  return CRC32.buf(file.subarray(HEADER.checksum + 4)) >>> 0;
}
