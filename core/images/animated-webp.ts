// The container only: a browser encodes still WebPs, but cannot join them.

import { concat } from '../concat.ts';

const [FILE_HEAD, CHUNK_HEAD] = [12, 8];
const PICTURE_CHUNKS = ['ALPH', 'VP8 ', 'VP8L'];
const [IS_ANIMATED, HAS_ALPHA] = [0x02, 0x10];
/** Either keeps a transparent frame from showing the one before it, and ImageMagick heeds only the second. */
const [IS_NOT_BLENDED, IS_CLEARED_AFTER] = [0x02, 0x01];

interface Animation {
  width: number;
  height: number;
  isTransparent?: boolean;
  frameMilliseconds: number;
}

const lettersOf = (text: string): Uint8Array => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
const threeBytesOf = (value: number): number[] => [value & 255, (value >> 8) & 255, value >> 16];

/** Still WebPs of one size, as one that loops for ever. */
export function animatedWebp(stills: Uint8Array[], animation: Animation): Uint8Array<ArrayBuffer> {
  const { width, height, isTransparent, frameMilliseconds } = animation;
  const size = [width - 1, height - 1].flatMap(threeBytesOf);
  const frameHead = Uint8Array.from([
    ...[0, 0].flatMap(threeBytesOf),
    ...size,
    ...threeBytesOf(frameMilliseconds),
    IS_NOT_BLENDED | (isTransparent ? IS_CLEARED_AFTER : 0),
  ]);
  return chunkOf('RIFF', [
    lettersOf('WEBP'),
    chunkOf('VP8X', [Uint8Array.of(IS_ANIMATED | (isTransparent ? HAS_ALPHA : 0), 0, 0, 0, ...size)]),
    // No background colour, and no limit to the loops.
    chunkOf('ANIM', [new Uint8Array(6)]),
    ...stills.map((still) => chunkOf('ANMF', [frameHead, ...pictureChunksOf(still)])),
  ]);
}

/** The parts must add up to an even length. */
function chunkOf(name: string, parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const chunk = concat(Uint8Array, [lettersOf(name), [0, 0, 0, 0], ...parts]);
  new DataView(chunk.buffer).setUint32(4, chunk.length - CHUNK_HEAD, true);
  return chunk;
}

function pictureChunksOf(still: Uint8Array): Uint8Array[] {
  const nameAt = (at: number): string => String.fromCharCode(...still.subarray(at, at + 4));
  // Safari gives a PNG when it is asked for a WebP.
  if (nameAt(CHUNK_HEAD) !== 'WEBP') throw new Error('this browser cannot write WebP');
  const view = new DataView(still.buffer, still.byteOffset, still.length);
  const chunks: Uint8Array[] = [];
  for (let at = FILE_HEAD, end; at + CHUNK_HEAD <= still.length; at = end) {
    const length = view.getUint32(at + 4, true);
    end = at + CHUNK_HEAD + length + (length % 2);
    if (PICTURE_CHUNKS.includes(nameAt(at))) chunks.push(still.subarray(at, end));
  }
  return chunks;
}
