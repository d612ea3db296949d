import { doubleAreaOf } from './measure.ts';

/** Directions are told apart to about a degree. */
const STEPS = 64;
const BIN_BITS = 12;
/** A closed shape shows about this share of its area from one side. */
const SEEN = 1 / 4;

/**
 * About how much of a view of these triangles is shaded as one plane: 1 for a wall or a box, and next to 0 for a ball.
 * It is rounded up to a power of two, so that an edit seldom changes it. Without normals, each triangle has its own.
 */
export function flatnessOf(positions: Float32Array, normals: Float32Array | undefined, corners: Uint32Array): number {
  const areas = new Float32Array(1 << BIN_BITS);
  const cross = new Float64Array(3);
  let [total, most] = [0, 0];
  for (let at = 0; at + 2 < corners.length; at += 3) {
    const area = doubleAreaOf(positions, corners[at], corners[at + 1], corners[at + 2], cross);
    if (!(area > 0)) continue;
    total += area;
    const bin = normals ? binAt(normals, corners[at]) : binOf(cross[0] / area, cross[1] / area, cross[2] / area);
    if (normals && (binAt(normals, corners[at + 1]) !== bin || binAt(normals, corners[at + 2]) !== bin)) continue;
    most = Math.max(most, (areas[bin] += area));
  }
  return most > 0 ? Math.min(1, 2 ** Math.ceil(Math.log2(most / (SEEN * total)))) : 0;
}

const binAt = (normals: Float32Array, vertex: number): number =>
  binOf(normals[3 * vertex], normals[3 * vertex + 1], normals[3 * vertex + 2]);

/** A hash. Directions that share a bin add up to too little to matter. */
const binOf = (x: number, y: number, z: number): number =>
  Math.imul((stepOf(x) << 16) | (stepOf(y) << 8) | stepOf(z), 0x9e3779b1) >>> (32 - BIN_BITS);

const stepOf = (value: number): number => (STEPS * (value + 1) + 0.5) | 0;
