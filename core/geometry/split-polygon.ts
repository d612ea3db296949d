// Cutting ears takes time by the square of a polygon's corners. So a large one is first halved along diagonals, again
// and again. `flat` holds x and y of each corner, and a ring lists corners with the inside on its left.

import { concat } from '../concat.ts';

/** A polygon with no more corners than this is left whole. */
export const MOST_CORNERS_IN_A_PIECE = 512;
const MOST_TRIES = 48;
/** Their multiples spread evenly from 0 to 1, and are the same in every run. */
const [CORNER_STEP, ANGLE_STEP] = [0.7548776662466927, 0.5698402909980532];
const NONE = -1;

/** Small polygons that together cover the ring. */
export function splitPolygon(flat: Float64Array, whole: Int32Array): Int32Array[] {
  const pieces: Int32Array[] = [];
  const rings: Int32Array[] = [withoutRepeats(flat, whole)];
  for (let ring; (ring = rings.pop());) {
    const diagonal = ring.length > MOST_CORNERS_IN_A_PIECE && findDiagonal(flat, ring);
    if (!diagonal) {
      pieces.push(ring);
      continue;
    }
    const [from, to] = diagonal.sort((a, b) => a - b);
    rings.push(ring.subarray(from, to + 1), concat(Int32Array, [ring.subarray(to), ring.subarray(0, from + 1)]));
  }
  return pieces;
}

/** One ring, which reaches each hole by a cut and comes back by the same. Holes wind clockwise. */
export function joinHoles(flat: Float64Array, outline: Int32Array, holes: Int32Array[]): Int32Array {
  const fromTheLeft = holes
    .map((hole) => ({
      hole,
      at: hole.reduce((best, corner, at) => (flat[2 * corner] < flat[2 * hole[best]] ? at : best), 0),
    }))
    .sort((a, b) => flat[2 * a.hole[a.at]] - flat[2 * b.hole[b.at]]);
  let ring = withoutRepeats(flat, outline);
  for (const { hole, at } of fromTheLeft) {
    const seen = cornerSeen(flat, ring, hole[at], -1, 0);
    if (seen === NONE) continue;
    ring = concat(Int32Array, [
      ring.subarray(0, seen + 1),
      hole.subarray(at),
      hole.subarray(0, at + 1),
      ring.subarray(seen),
    ]);
  }
  return ring;
}

/** Two places in the ring. Undefined if only slivers could be cut off. */
function findDiagonal(flat: Float64Array, ring: Int32Array): number[] | undefined {
  const count = ring.length;
  let misses = 0;
  for (let trial = 1; trial <= MOST_TRIES; trial++) {
    const from = Math.floor(((trial * CORNER_STEP) % 1) * count);
    const angle = angleInside(flat, ring, from, (trial * ANGLE_STEP) % 1);
    const to = cornerSeen(flat, ring, ring[from], Math.cos(angle), Math.sin(angle));
    const apart = Math.abs(to - from);
    if (to === NONE) misses++;
    // Each failure makes a less even cut good enough.
    else if (Math.min(apart, count - apart) > count / (4 + trial)) return [from, to];
  }
  // Rays escape only from a polygon that crosses itself or has no area, and for that no cut is right.
  return misses > MOST_TRIES / 4 ? [0, count >> 1] : undefined;
}

/** A direction into the polygon, `share` of the way from the edge after a corner to the edge before it. */
function angleInside(flat: Float64Array, ring: Int32Array, at: number, share: number): number {
  const [after, before] = [ring[(at + 1) % ring.length], ring[(at || ring.length) - 1]].map((corner) =>
    Math.atan2(flat[2 * corner + 1] - flat[2 * ring[at] + 1], flat[2 * corner] - flat[2 * ring[at]]),
  );
  return after + share * (before - after + (before < after ? 2 * Math.PI : 0));
}

/** The place of a corner that `eye` can see: an end of the edge that its ray hits, or whatever hides that end. */
function cornerSeen(flat: Float64Array, ring: Int32Array, eye: number, rayX: number, rayY: number): number {
  const edge = edgeHit(flat, ring, eye, rayX, rayY);
  if (edge === NONE) return NONE;
  const [x, y] = [flat[2 * eye], flat[2 * eye + 1]];
  const [start, end] = [ring[edge], ring[(edge + 1) % ring.length]];
  const distanceTo = (corner: number): number => Math.hypot(flat[2 * corner] - x, flat[2 * corner + 1] - y);
  let seen = edge;
  for (let at = 0; at < ring.length; at++) {
    const corner = ring[at];
    const isLeftOfRay = rayX * (flat[2 * corner + 1] - y) - rayY * (flat[2 * corner] - x) > 0;
    if (isLeftOfRay || turn(flat, start, end, corner) < 0 || coincide(flat, corner, eye)) continue;
    const towardsRay = turn(flat, eye, ring[seen], corner);
    const hides = towardsRay > 0 || (towardsRay === 0 && distanceTo(corner) < distanceTo(ring[seen]));
    if (hides && opensTowards(flat, ring, at, eye)) seen = at;
  }
  return seen;
}

/** The place at which the nearest edge starts, of those that the ray hits from the inside. */
function edgeHit(flat: Float64Array, ring: Int32Array, eye: number, rayX: number, rayY: number): number {
  const [x, y] = [flat[2 * eye], flat[2 * eye + 1]];
  let [edge, nearest, lastSide] = [NONE, Infinity, Infinity];
  for (let at = 0; at <= ring.length; at++) {
    const corner = ring[at < ring.length ? at : 0];
    const side = rayX * (flat[2 * corner + 1] - y) - rayY * (flat[2 * corner] - x);
    const distance = lastSide <= 0 && side > 0 ? turn(flat, eye, ring[at - 1], corner) / (side - lastSide) : 0;
    if (distance > 0 && distance < nearest) [edge, nearest] = [at - 1, distance];
    lastSide = side;
  }
  return edge;
}

/** Where a ring touches itself, this tells the corners at one point apart. */
function opensTowards(flat: Float64Array, ring: Int32Array, at: number, eye: number): boolean {
  const [before, corner, after] = [ring[(at || ring.length) - 1], ring[at], ring[(at + 1) % ring.length]];
  const [isLeftOfFirst, isLeftOfSecond] = [turn(flat, before, corner, eye) >= 0, turn(flat, corner, after, eye) >= 0];
  return turn(flat, before, corner, after) > 0 ? isLeftOfFirst && isLeftOfSecond : isLeftOfFirst || isLeftOfSecond;
}

function withoutRepeats(flat: Float64Array, ring: Int32Array): Int32Array {
  return ring.filter((corner, at) => !coincide(flat, corner, ring[(at + 1) % ring.length]));
}

function coincide(flat: Float64Array, a: number, b: number): boolean {
  return flat[2 * a] === flat[2 * b] && flat[2 * a + 1] === flat[2 * b + 1];
}

/** Twice the area of a triangle, which is positive for a left turn. */
export function turn(flat: Float64Array, a: number, b: number, c: number): number {
  const x = flat[2 * a];
  const y = flat[2 * a + 1];
  return (flat[2 * b] - x) * (flat[2 * c + 1] - y) - (flat[2 * c] - x) * (flat[2 * b + 1] - y);
}
