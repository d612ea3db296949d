import { crc32 } from 'node:zlib';

/** The signature and the header chunk. */
const HEADER_BYTES = 33;
const TEXT = 'tEXtSoftware\0Drydock';

/** So that a later run can tell a picture that it may replace from an artist's map. */
export function signPng(png: Uint8Array): Uint8Array {
  const chunk = Buffer.alloc(TEXT.length + 8);
  chunk.writeUInt32BE(TEXT.length - 4);
  chunk.write(TEXT, 4, 'latin1');
  chunk.writeUInt32BE(crc32(TEXT), TEXT.length + 4);
  return Buffer.concat([png.subarray(0, HEADER_BYTES), chunk, png.subarray(HEADER_BYTES)]);
}

export function isSignedPng(start: Buffer): boolean {
  return start.toString('latin1', HEADER_BYTES + 4, HEADER_BYTES + 4 + TEXT.length) === TEXT;
}
