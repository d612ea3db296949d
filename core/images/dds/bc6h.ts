import { HALF_ONE } from '../half.ts';
import { blend, BlockBits } from './block-bits.ts';
import { blockCodec, signExtend, type Codec } from './codec.ts';
import { subsetOf } from './partitions.ts';

/** The fields of each mode, in order. `g2:0-3` is bits 0 to 3 of the green of end 2. */
const LAYOUTS: Record<number, string> = {
  0: 'g2:4 b2:4 b3:4 r0:0-9 g0:0-9 b0:0-9 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3',
  1: 'g2:5 g3:4-5 r0:0-6 b3:0-1 b2:4 g0:0-6 b2:5 b3:2 g2:4 b0:0-6 b3:3 b3:5-4 r1:0-5 g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5',
  2: 'r0:0-9 g0:0-9 b0:0-9 r1:0-4 r0:10 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-3 b0:10 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3',
  6: 'r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:10 g3:4 g2:0-3 g1:0-4 g0:10 g3:0-3 b1:0-3 b0:10 b3:1 b2:0-3 r2:0-3 b3:0 b3:2 r3:0-3 g2:4 b3:3',
  10: 'r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:10 b2:4 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-4 b0:10 b2:0-3 r2:0-3 b3:1-2 r3:0-3 b3:4-3',
  14: 'r0:0-8 b2:4 g0:0-8 g2:4 b0:0-8 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3',
  18: 'r0:0-7 g3:4 b2:4 g0:0-7 b3:2 g2:4 b0:0-7 b3:3-4 r1:0-5 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-5 r3:0-5',
  22: 'r0:0-7 b3:0 b2:4 g0:0-7 g2:5-4 b0:0-7 g3:5 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-5 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3',
  26: 'r0:0-7 b3:1 b2:4 g0:0-7 b2:5 g2:4 b0:0-7 b3:5-4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-5 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3',
  30: 'r0:0-5 g3:4 b3:0-1 b2:4 g0:0-5 g2:5 b2:5 b3:2 g2:4 b0:0-5 g3:5 b3:3 b3:5-4 r1:0-5 g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5',
  3: 'r0:0-9 g0:0-9 b0:0-9 r1:0-9 g1:0-9 b1:0-9',
  7: 'r0:0-9 g0:0-9 b0:0-9 r1:0-8 r0:10 g1:0-8 g0:10 b1:0-8 b0:10',
  11: 'r0:0-9 g0:0-9 b0:0-9 r1:0-7 r0:11-10 g1:0-7 g0:11-10 b1:0-7 b0:11-10',
  15: 'r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:15-10 g1:0-3 g0:15-10 b1:0-3 b0:15-10',
};

interface Mode {
  /** Where each bit of the block goes: to which of `ends`, and to which bit of that. */
  targets: { value: number; bit: number }[];
  /** The bits in each of `ends`. Those narrower than the first are differences from it. */
  widths: number[];
}

function parseMode(layout: string): Mode {
  const targets = [...layout.matchAll(/([rgb])(\d):(\d+)-?(\d+)?/g)].flatMap(([, channel, end, from, to = from]) =>
    Array.from({ length: Math.abs(Number(to) - Number(from)) + 1 }, (_, step) => ({
      value: 3 * Number(end) + 'rgb'.indexOf(channel),
      bit: Number(from) + step * Math.sign(Number(to) - Number(from)),
    })),
  );
  const length = layout.includes('r2') ? 12 : 6;
  return { targets, widths: Array.from({ length }, (_, at) => targets.filter(({ value }) => value === at).length) };
}

const block = new BlockBits();
/** RGB, two for each subset. */
const ends = new Int32Array(12);
const weights = new Uint8Array(16);

function readEnds({ targets, widths }: Mode, isSigned: boolean): void {
  ends.fill(0);
  for (const { value, bit } of targets) ends[value] |= block.read(1) << bit;
  const bits = widths[0];
  for (let at = widths.length - 1; at >= 0; at--) {
    const value = widths[at] < bits ? (ends[at % 3] + signExtend(ends[at], widths[at])) & ((1 << bits) - 1) : ends[at];
    const signed = signExtend(value, bits);
    ends[at] = isSigned ? Math.sign(signed) * stretch(Math.abs(signed), bits - 1, 15) : stretch(value, bits, 16);
  }
}

function stretch(value: number, bits: number, wider: number): number {
  if (bits >= wider || value === 0) return value;
  return value >= (1 << bits) - 1 ? (1 << wider) - 1 : ((2 * value + 1) << (wider - 1)) >> bits;
}

/** Negative light becomes black. */
export function bc6h(isSigned: boolean): Codec {
  const modes = new Map(Object.entries(LAYOUTS).map(([number, layout]) => [Number(number), parseMode(layout)]));
  return blockCodec(
    16,
    (bytes, at, texels) => {
      block.start(bytes, at);
      const mode = modes.get(block.read(bytes[at] & 2 ? 5 : 2));
      // A reserved mode is black.
      if (mode) readEnds(mode, isSigned);
      else ends.fill(0);
      const subsets = mode?.widths.length === 12 ? 2 : 1;
      const split = subsets === 2 ? block.read(5) : 0;
      block.readWeights(subsets === 2 ? 3 : 4, subsets, split, weights);
      for (let texel = 0; texel < 16; texel++) {
        const from = 6 * subsetOf(subsets, split, texel);
        for (let channel = 0; channel < 3; channel++) {
          const value = Math.max(0, blend(ends[from + channel], ends[from + 3 + channel], weights[texel]));
          texels[4 * texel + channel] = (31 * value) >> (isSigned ? 5 : 6);
        }
      }
    },
    Uint16Array.of(0, 0, 0, HALF_ONE),
  );
}
