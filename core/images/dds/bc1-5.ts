import { bitsAt, blockCodec, signExtend, widen, type BlockDecoder, type Codec } from './codec.ts';

type Texels = Parameters<BlockDecoder>[2];

const SHIFTS_565 = [11, 5, 0];
const BITS_565 = [5, 6, 5];

const palette = new Uint8Array(16);

/** Two 565 colours and two between them. In BC1 alone, their order may make the last one a hole. */
function readColours(bytes: Uint8Array, at: number, texels: Texels, mayHaveHoles: boolean): void {
  const first = bytes[at] | (bytes[at + 1] << 8);
  const second = bytes[at + 2] | (bytes[at + 3] << 8);
  const hasHoles = mayHaveHoles && first <= second;
  for (let channel = 0; channel < 3; channel++) {
    const shift = SHIFTS_565[channel];
    const bits = BITS_565[channel];
    const a = (palette[channel] = widen((first >> shift) & ((1 << bits) - 1), bits));
    const b = (palette[4 + channel] = widen((second >> shift) & ((1 << bits) - 1), bits));
    palette[8 + channel] = hasHoles ? (a + b) >> 1 : (2 * a + b) / 3;
    palette[12 + channel] = hasHoles ? 0 : (a + 2 * b) / 3;
  }
  for (let texel = 0; texel < 16; texel++) {
    const entry = 4 * ((bytes[at + 4 + (texel >> 2)] >> (2 * (texel & 3))) & 3);
    texels[4 * texel] = palette[entry];
    texels[4 * texel + 1] = palette[entry + 1];
    texels[4 * texel + 2] = palette[entry + 2];
    if (mayHaveHoles) texels[4 * texel + 3] = hasHoles && entry === 12 ? 0 : 255;
  }
}

/** One channel: two ends with six steps between them, or four steps and both extremes. */
function readRamp(bytes: Uint8Array, at: number, texels: Texels, channel: number, isSigned = false): void {
  const a = (palette[0] = isSigned ? signExtend(bytes[at], 8) + 128 : bytes[at]);
  const b = (palette[1] = isSigned ? signExtend(bytes[at + 1], 8) + 128 : bytes[at + 1]);
  const steps = a > b ? 7 : 5;
  palette[6] = 0;
  palette[7] = 255;
  for (let step = 1; step < steps; step++) palette[1 + step] = ((steps - step) * a + step * b) / steps;
  for (let texel = 0; texel < 16; texel++) texels[4 * texel + channel] = palette[bitsAt(bytes, at + 2, 3 * texel, 3)];
}

export const BC1 = blockCodec(8, (bytes, at, texels) => readColours(bytes, at, texels, true));

export const BC2 = blockCodec(16, (bytes, at, texels) => {
  readColours(bytes, at + 8, texels, false);
  for (let texel = 0; texel < 16; texel++) texels[4 * texel + 3] = 17 * bitsAt(bytes, at, 4 * texel, 4);
});

/** Doom 3's normal maps keep red in the ramp, where others keep alpha. */
export const bc3 = (ramp: 'alpha' | 'red'): Codec =>
  blockCodec(16, (bytes, at, texels) => {
    readColours(bytes, at + 8, texels, false);
    readRamp(bytes, at, texels, ramp === 'red' ? 0 : 3);
  });

export const bc4 = (isSigned: boolean): Codec =>
  blockCodec(8, (bytes, at, texels) => {
    readRamp(bytes, at, texels, 0, isSigned);
    for (let red = 0; red < 64; red += 4) texels[red + 1] = texels[red + 2] = texels[red];
  });

export const bc5 = (isSigned: boolean): Codec => ({
  ...blockCodec(16, (bytes, at, texels) => {
    readRamp(bytes, at, texels, 0, isSigned);
    readRamp(bytes, at + 8, texels, 1, isSigned);
  }),
  lacksBlue: true,
});
