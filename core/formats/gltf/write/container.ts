import { enforceLimit, LIMITS } from '../../../limits.ts';

/** "glTF", "JSON" and "BIN". */
const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const [HEADER_BYTES, CHUNK_HEADER_BYTES] = [12, 8];
const SPACE = 32;

export const padded = (length: number): number => 4 * Math.ceil(length / 4);

/** A GLB whose binary chunk is the pieces, each from a multiple of four bytes. With none, it has no such chunk. */
export function packGlb(json: string, pieces: readonly ArrayBufferView[]): Uint8Array {
  const text = new TextEncoder().encode(json);
  const textStart = HEADER_BYTES + CHUNK_HEADER_BYTES;
  const textEnd = textStart + padded(text.length);
  const binaryLength = pieces.reduce((sum, { byteLength }) => sum + padded(byteLength), 0);
  const size = textEnd + (binaryLength && CHUNK_HEADER_BYTES + binaryLength);
  enforceLimit(LIMITS.binaryBytes, size);

  const file = new Uint8Array(size);
  const view = new DataView(file.buffer);
  const putWords = (offset: number, words: number[]): void =>
    words.forEach((word, at) => view.setUint32(offset + 4 * at, word, true));
  putWords(0, [MAGIC, 2, size, padded(text.length), JSON_CHUNK]);
  file.fill(SPACE, textStart + text.length, textEnd).set(text, textStart);
  if (binaryLength === 0) return file;
  putWords(textEnd, [binaryLength, BINARY_CHUNK]);
  let offset = textEnd + CHUNK_HEADER_BYTES;
  for (const { buffer, byteOffset, byteLength } of pieces) {
    file.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += padded(byteLength);
  }
  return file;
}
