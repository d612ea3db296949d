import { blend, BlockBits } from './block-bits.ts';
import { blockCodec, widen } from './codec.ts';
import { subsetOf } from './partitions.ts';

/** All but `subsets` and `endsPerLowBit` are counts of bits. */
const MODES = [
  [3, 4, 0, 0, 4, 0, 1, 3, 0],
  [2, 6, 0, 0, 6, 0, 2, 3, 0],
  [3, 6, 0, 0, 5, 0, 0, 2, 0],
  [2, 6, 0, 0, 7, 0, 1, 2, 0],
  [1, 0, 2, 1, 5, 6, 0, 2, 3],
  [1, 0, 2, 0, 7, 8, 0, 2, 2],
  [1, 0, 0, 0, 7, 7, 1, 4, 0],
  [2, 6, 0, 0, 5, 5, 1, 2, 0],
].map(([subsets, split, rotation, swap, colour, alpha, endsPerLowBit, index, secondIndex]) => {
  return { subsets, split, rotation, swap, colour, alpha, endsPerLowBit, index, secondIndex };
});

const block = new BlockBits();
/** RGBA, two for each subset. */
const ends = new Uint8Array(24);
const [firstWeights, secondWeights] = [new Uint8Array(16), new Uint8Array(16)];

function readEnds({ subsets, colour, alpha, endsPerLowBit }: (typeof MODES)[number]): void {
  for (let channel = 0; channel < 4; channel++) {
    for (let end = 0; end < 2 * subsets; end++) ends[4 * end + channel] = block.read(channel < 3 ? colour : alpha);
  }
  const extra = endsPerLowBit ? 1 : 0;
  for (let end = 0, lowBit = 0; end < 2 * subsets; end++) {
    if (extra && end % endsPerLowBit === 0) lowBit = block.read(1);
    for (let channel = 0; channel < 4; channel++) {
      const bits = channel < 3 ? colour : alpha;
      ends[4 * end + channel] = bits ? widen((ends[4 * end + channel] << extra) | lowBit, bits + extra) : 255;
    }
  }
}

export const BC7 = blockCodec(16, (bytes, at, texels) => {
  if (bytes[at] === 0) return void texels.fill(0);
  block.start(bytes, at);
  let number = 0;
  while (!block.read(1)) number++;
  const mode = MODES[number];
  const split = block.read(mode.split);
  const rotation = block.read(mode.rotation);
  const isSwapped = block.read(mode.swap) === 1;
  readEnds(mode);
  block.readWeights(mode.index, mode.subsets, split, firstWeights);
  if (mode.secondIndex) block.readWeights(mode.secondIndex, 1, 0, secondWeights);
  const colourWeights = isSwapped ? secondWeights : firstWeights;
  const alphaWeights = mode.secondIndex && !isSwapped ? secondWeights : firstWeights;

  for (let texel = 0, to = 0; texel < 16; texel++, to += 4) {
    const from = 8 * subsetOf(mode.subsets, split, texel);
    for (let channel = 0; channel < 3; channel++) {
      texels[to + channel] = blend(ends[from + channel], ends[from + 4 + channel], colourWeights[texel]);
    }
    const alpha = blend(ends[from + 3], ends[from + 7], alphaWeights[texel]);
    texels[to + 3] = rotation ? texels[to + rotation - 1] : alpha;
    if (rotation) texels[to + rotation - 1] = alpha;
  }
});
