import { doubleAreaOf } from '../geometry/measure.ts';
import type { Mesh, Part } from '../model/model.ts';

/** What one part's triangles are like in a UV set. Areas on the surface are in model units, and doubled. */
export interface PartSurvey {
  part: Part;
  surfaceArea: number;
  /** The surface area of the triangles that have no area in the UV set. */
  collapsedArea: number;
  /** The bounds of the triangles that have an area both ways. */
  uMin: number;
  uMax: number;
  vMin: number;
  vMax: number;
}

/** Samples along each side of the grid on which overlap is measured. It is fixed, so that no size can hide any. */
const GRID = 1024;
const WORDS_PER_ROW = GRID / 32;
/** Keeps the samples off the round numbers where artists put edges. */
const SAMPLE_OFFSET = Math.SQRT1_2 - 0.25;

/** Measures a part, and sets `isMapped` for each of its triangles that has an area on the surface and on the map. */
export function surveyPart(
  { positions, indices }: Mesh,
  uvs: Float32Array,
  part: Part,
  isMapped: Uint8Array,
): PartSurvey {
  let [surfaceArea, collapsedArea] = [0, 0];
  let [uMin, uMax, vMin, vMax] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let triangle = part.firstTriangle; triangle < part.firstTriangle + part.triangleCount; triangle++) {
    const a = indices[3 * triangle];
    const b = indices[3 * triangle + 1];
    const c = indices[3 * triangle + 2];
    const onSurface = doubleAreaOf(positions, a, b, c);
    const u = uvs[2 * a];
    const v = uvs[2 * a + 1];
    const onMap = Math.abs((uvs[2 * b] - u) * (uvs[2 * c + 1] - v) - (uvs[2 * c] - u) * (uvs[2 * b + 1] - v));
    surfaceArea += onSurface;
    if (onMap === 0) collapsedArea += onSurface;
    if (onMap === 0 || onSurface === 0) continue;
    isMapped[triangle] = 1;
    uMin = Math.min(uMin, u, uvs[2 * b], uvs[2 * c]);
    uMax = Math.max(uMax, u, uvs[2 * b], uvs[2 * c]);
    vMin = Math.min(vMin, v, uvs[2 * b + 1], uvs[2 * c + 1]);
    vMax = Math.max(vMax, v, uvs[2 * b + 1], uvs[2 * c + 1]);
  }
  return { part, surfaceArea, collapsedArea, uMin, uMax, vMin, vMax };
}

export type UvBounds = Pick<PartSurvey, 'uMin' | 'uMax' | 'vMin' | 'vMax'>;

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
  private readonly indices: Uint32Array;
  private readonly uvs: Float32Array;
  private readonly isMapped: Uint8Array;
  private readonly bounds: UvBounds;

  constructor(indices: Uint32Array, uvs: Float32Array, isMapped: Uint8Array, bounds: UvBounds) {
    this.indices = indices;
    this.uvs = uvs;
    this.isMapped = isMapped;
    this.bounds = bounds;
  }

  /** The share of the covered samples that are covered more than once. */
  overlapShare(): number {
    const overlapping = countBits(this.twice);
    return overlapping && overlapping / countBits(this.once);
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
