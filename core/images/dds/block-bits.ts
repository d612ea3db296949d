import { bitsAt } from './codec.ts';
import { anchorsOf } from './partitions.ts';

/** Reads the fields of a BC6H or BC7 block in turn. */
export class BlockBits {
  private bytes: Uint8Array = new Uint8Array();
  private at = 0;
  private bit = 0;

  start(bytes: Uint8Array, at: number): void {
    this.bytes = bytes;
    this.at = at;
    this.bit = 0;
  }

  read(count: number): number {
    const value = bitsAt(this.bytes, this.at, this.bit, count);
    this.bit += count;
    return value;
  }

  /** Reads each texel's index, as the weight that `blend` takes. */
  readWeights(bits: number, subsets: number, split: number, weights: Uint8Array): void {
    const anchors = anchorsOf(subsets, split);
    const step = 64 / ((1 << bits) - 1);
    for (let texel = 0; texel < 16; texel++) weights[texel] = step * this.read(bits - ((anchors >> texel) & 1)) + 0.5;
  }
}

/** The weight of `to` runs from 0 to 64. */
export function blend(from: number, to: number, weight: number): number {
  return ((64 - weight) * from + weight * to + 32) >> 6;
}
