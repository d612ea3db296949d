import type { Bitmap } from '../image.ts';

/** One way of storing pixels: in square blocks, which may be single pixels. */
export interface Codec {
  blockSide: number;
  blockBytes: number;
  lacksBlue?: boolean;
  /** `pitch` is the bytes in a row of blocks. */
  decode(bytes: Uint8Array, width: number, height: number, pitch: number): Bitmap;
  /** The first channel, with 1 for white, where that has more than eight bits. */
  heights?: (...surface: Parameters<Codec['decode']>) => Float32Array;
}

/** Writes the 16 RGBA texels of the block at `at`. A channel that it leaves alone keeps its value from `blank`. */
export type BlockDecoder = (bytes: Uint8Array, at: number, texels: Uint8Array | Uint16Array) => void;

/** `blank` is one texel, and its type is that of the result. */
export function blockCodec(
  blockBytes: number,
  decodeBlock: BlockDecoder,
  blank: Uint8Array | Uint16Array = Uint8Array.of(0, 0, 0, 255),
): Codec {
  const Channels = blank instanceof Uint8Array ? Uint8Array : Uint16Array;
  const decode: Codec['decode'] = (bytes, width, height, pitch) => {
    const pixels = new Channels(4 * width * height);
    const texels = new Channels(64);
    for (let at = 0; at < 64; at += 4) texels.set(blank, at);
    const [to, from] = [new Int32Array(pixels.buffer), new Int32Array(texels.buffer)];
    const words = blank.BYTES_PER_ELEMENT;
    for (let top = 0; top < height; top += 4) {
      for (let left = 0, at = (top / 4) * pitch; left < width; left += 4, at += blockBytes) {
        decodeBlock(bytes, at, texels);
        const across = words * Math.min(4, width - left);
        for (let y = 0; y < 4 && top + y < height; y++) {
          const row = words * ((top + y) * width + left);
          for (let word = 0; word < across; word++) to[row + word] = from[4 * words * y + word];
        }
      }
    }
    return { width, height, pixels } as Bitmap;
  };
  return { blockSide: 4, blockBytes, decode };
}

/** Up to 16 bits, from the lowest up, starting `bit` bits after the byte `at`. */
export function bitsAt(bytes: Uint8Array, at: number, bit: number, count: number): number {
  const first = at + (bit >> 3);
  const shift = bit & 7;
  let word = bytes[first];
  if (shift + count > 8) word |= bytes[first + 1] << 8;
  if (shift + count > 16) word |= bytes[first + 2] << 16;
  return (word >> shift) & ((1 << count) - 1);
}

export function signExtend(value: number, bits: number): number {
  return (value << (32 - bits)) >> (32 - bits);
}

/** Widens four bits or more to eight, by repeating the top ones. */
export function widen(value: number, bits: number): number {
  return (value << (8 - bits)) | (value >> (2 * bits - 8));
}
