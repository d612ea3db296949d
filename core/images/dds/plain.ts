import { HALF_ONE, halfValues, toHalf } from '../half.ts';
import type { Bitmap } from '../image.ts';
import { bitsAt, signExtend, type Codec } from './codec.ts';

export type Numbers = 'unsigned' | 'signed' | 'float';

/** A run of bits in a pixel. */
interface Field {
  start: number;
  bits: number;
}

type Fields = Partial<Record<string, Field>>;

/** From a name such as `B5G6R5`, which lists the channels from the lowest bit up. */
export function namedCodec(name: string, numbers: Numbers = 'unsigned'): Codec {
  const fields: Fields = {};
  let start = 0;
  for (const [, channel, bits] of name.matchAll(/(\D)(\d+)/g)) {
    fields[channel] = { start, bits: Number(bits) };
    start += Number(bits);
  }
  return plainCodec(start / 8, fields, numbers);
}

/** From the masks of red, green, blue and alpha. Nothing when they do not describe a pixel. */
export function maskedCodec(pixelBits: number, masks: number[], numbers: Numbers): Codec | undefined {
  const fields: Fields = {};
  for (const [channel, mask] of masks.entries()) {
    const [lowest, end] = [31 - Math.clz32(mask & -mask), 32 - Math.clz32(mask)];
    if (end > pixelBits) return undefined;
    const bits = Math.min(16, end - lowest);
    if (mask !== 0) fields['RGBA'[channel]] = { start: end - bits, bits };
  }
  const isPixel = [8, 16, 24, 32].includes(pixelBits) && masks.some(Boolean);
  return isPixel ? plainCodec(pixelBits / 8, fields, numbers) : undefined;
}

/** Red alone is grey, and alpha alone is white. */
function plainCodec(pixelBytes: number, { R, G, B, A }: Fields, numbers: Numbers): Codec {
  const channels = G ? [R, G, B, A] : [R, R, R, A];
  const decode: Codec['decode'] = (bytes, width, height, pitch) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const pixels = new (numbers === 'float' ? Uint16Array : Uint8Array)(4 * width * height);
    pixels.fill(numbers === 'float' ? HALF_ONE : 255);
    for (const [channel, field] of channels.entries()) {
      if (!field && (channel === 3 || !G)) continue;
      const { start, bits } = field ?? { start: 0, bits: 0 };
      const values = bits === 32 ? undefined : valuesOf(bits, numbers);
      for (let y = 0, to = channel; y < height; y++) {
        for (let x = 0, at = y * pitch; x < width; x++, at += pixelBytes, to += 4) {
          pixels[to] = values ? values[bitsAt(bytes, at, start, bits)] : toHalf(view.getFloat32(at + start / 8, true));
        }
      }
    }
    return { width, height, pixels } as Bitmap;
  };
  const heights = R && R.bits > 8 ? heightReader(pixelBytes, R, numbers) : undefined;
  return { blockSide: 1, blockBytes: pixelBytes, lacksBlue: Boolean(R && G && !B), decode, heights };
}

function heightReader(pixelBytes: number, { start, bits }: Field, numbers: Numbers): Codec['heights'] {
  return (bytes, width, height, pitch) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    return new Float32Array(width * height).map((_, pixel) => {
      const at = Math.floor(pixel / width) * pitch + (pixel % width) * pixelBytes;
      if (bits === 32) return view.getFloat32(at + start / 8, true);
      const stored = bitsAt(bytes, at, start, bits);
      if (numbers !== 'float') return (numbers === 'signed' ? signExtend(stored, bits) : stored) / (2 ** bits - 1);
      return (stored >> 15 ? -1 : 1) * halfValues()[(stored & 0x7fff) << Math.max(0, 15 - bits)];
    });
  };
}

/** The byte or half float that each stored value stands for. */
function valuesOf(bits: number, numbers: Numbers): Uint16Array {
  const most = 2 ** bits - 1;
  return new Uint16Array(most + 1).map((_, stored) => {
    if (bits === 0) return 0;
    // Floats of 10 and 11 bits are halves with no sign and fewer digits.
    if (numbers === 'float') return toHalf(halfValues()[stored << Math.max(0, 15 - bits)]);
    return Math.round((255 * (numbers === 'signed' ? signExtend(stored, bits) + (most + 1) / 2 : stored)) / most);
  });
}
