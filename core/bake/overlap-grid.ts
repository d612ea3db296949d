import type { Part } from '../model/model.ts';
import type { UvBounds } from './uv-survey.ts';

/** Samples along each side of the grid on which overlap is measured. It is fixed, so that no size can hide any. */
const GRID = 1024;
const WORDS_PER_ROW = GRID / 32;
/** Keeps the samples off the round numbers where artists put edges. */
const SAMPLE_OFFSET = Math.SQRT1_2 - 0.25;

function countBits(words: Int32Array): number {
  let count = 0;
  for (let at = 0; at < words.length; at++) {
    const pairs = words[at] - ((words[at] >>> 1) & 0x55555555);
    const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
    count += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}

/** A grid of samples over a layout, a bit each, which knows those that triangles have covered once and twice. */
export class OverlapGrid {
  private readonly once = new Int32Array(GRID * WORDS_PER_ROW);
  private readonly twice = new Int32Array(GRID * WORDS_PER_ROW);
  /** The corners of the triangle in hand, in samples. */
  private readonly xs = new Float64Array(3);
  private readonly ys = new Float64Array(3);

  constructor(
    private readonly indices: Uint32Array,
    private readonly uvs: Float32Array,
    private readonly isMapped: Uint8Array,
    private readonly bounds: UvBounds,
  ) {}

  /** The share of the covered samples that are covered more than once. */
  overlapShare(): number {
    const overlapping = countBits(this.twice);
    return overlapping && overlapping / countBits(this.once);
  }

  /** In UV units. */
  coveredArea(): number {
    const { uMin, uMax, vMin, vMax } = this.bounds;
    return (countBits(this.once) / GRID ** 2) * (uMax - uMin) * (vMax - vMin);
  }

  cover(part: Part): void {
    this.scan(part, true);
  }

  /** Once all parts are covered: whether this one has a sample that is covered twice. */
  overlaps(part: Part): boolean {
    return this.scan(part, false);
  }

  private takeInHand(triangle: number): void {
    const { uMin, uMax, vMin, vMax } = this.bounds;
    for (let corner = 0; corner < 3; corner++) {
      const at = 2 * this.indices[3 * triangle + corner];
      this.xs[corner] = ((this.uvs[at] - uMin) / (uMax - uMin)) * GRID - SAMPLE_OFFSET;
      this.ys[corner] = ((this.uvs[at + 1] - vMin) / (vMax - vMin)) * GRID - SAMPLE_OFFSET;
    }
  }

  /** Spans are half open, and an edge is always worked out from its upper end, so neighbours never share a sample. */
  private scan({ firstTriangle, triangleCount }: Part, isCovering: boolean): boolean {
    const { xs, ys, isMapped, once, twice } = this;
    for (let triangle = firstTriangle; triangle < firstTriangle + triangleCount; triangle++) {
      if (!isMapped[triangle]) continue;
      this.takeInHand(triangle);
      const upper = ys[1] <= ys[2] ? 1 : 2;
      const lower = 3 - upper;
      const top = ys[0] <= ys[upper] ? 0 : upper;
      const bottom = ys[0] > ys[lower] ? 0 : lower;
      const middle = 3 - top - bottom;
      for (let row = Math.ceil(ys[top]) | 0; row < ys[bottom]; row++) {
        const from = row < ys[middle] ? top : middle;
        const to = row < ys[middle] ? middle : bottom;
        const long = xs[top] + ((xs[bottom] - xs[top]) * (row - ys[top])) / (ys[bottom] - ys[top]);
        const short = xs[from] + ((xs[to] - xs[from]) * (row - ys[from])) / (ys[to] - ys[from]);
        const end = Math.ceil(Math.max(long, short)) | 0;
        for (let column = Math.ceil(Math.min(long, short)) | 0; column < end; column = (column | 31) + 1) {
          const word = row * WORDS_PER_ROW + (column >> 5);
          const bits = (-1 >>> (32 - Math.min(32, end - column))) << (column & 31);
          if (isCovering) {
            twice[word] |= once[word] & bits;
            once[word] |= bits;
          } else if (twice[word] & bits) return true;
        }
      }
    }
    return false;
  }
}
