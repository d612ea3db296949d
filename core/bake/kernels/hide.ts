// Closes the directions that one facet hides from many viewers.
//
// The plane through a viewer and an edge halves the directions, and a table has the mask of each half. What a convex
// facet hides is the intersection of the halves of its edges, so the cost does not depend on how much it hides.
// Each step is a short loop over all the viewers, because the processor overlaps those far better than one long loop.
// They test at the end: from a loop that may not run at all, the engine hoists nothing.

import { halfSpaceAddresses, halfSpaceBase } from './directions';
import { directionSet } from './frame';
import { closeSolidParts } from './holes';
import { intersect, MASK_BYTES } from './mask';
import { perLane } from './memory';
import { Occluder } from './occluder';
import { storeLanes } from './packing';
import { replaceHeightsWithMasks, setRangePlane } from './range';
import {
  allW,
  allX,
  allY,
  allZ,
  choose,
  crossTerm,
  xOf,
  yOf,
  zOf,
  dots,
  lanesOf,
  minus,
  most,
  nextLanes,
  plus,
  splat,
  wOf,
} from './simd';
import {
  MAX_VIEWERS,
  VIEWER_IS_AWAKE,
  VIEWER_HORIZON_X,
  VIEWER_HORIZON_Y,
  VIEWER_HORIZON_Z,
  VIEWER_OPENINGS,
  VIEWER_Y,
  VIEWER_Z,
  Viewers,
} from './viewers';

/** The viewers that are being served, and for each of them the addresses of the halves of the four edges. */
const chosen = perLane(MAX_VIEWERS + 4, 4);
const halves = perLane(MAX_VIEWERS, 16);
const ranges = perLane(MAX_VIEWERS + 4, 4);
/** The directions in which one viewer sees a masked facet, holes and all. */
const outline = perLane(1, MASK_BYTES);

/** How far a corner lies along four normals. Loading a float into every lane is free, where a shuffle is not. */
function cornerAlong(occluder: Occluder, corner: i32, x: v128, y: v128, z: v128): v128 {
  const at = changetype<usize>(occluder) + corner * 4;
  const cornerX = v128.load32_splat(at, offsetof<Occluder>('x'));
  const cornerY = v128.load32_splat(at, offsetof<Occluder>('y'));
  return dots(cornerX, cornerY, v128.load32_splat(at, offsetof<Occluder>('z')), x, y, z);
}

/** Whether any corner rises above the horizon, for four viewers. */
function risesFor(occluder: Occluder, at: usize): v128 {
  const x = v128.load(at, VIEWER_HORIZON_X);
  const y = v128.load(at, VIEWER_HORIZON_Y);
  const z = v128.load(at, VIEWER_HORIZON_Z);
  const a = inline.always(cornerAlong(occluder, 0, x, y, z));
  const b = inline.always(cornerAlong(occluder, 1, x, y, z));
  const c = inline.always(cornerAlong(occluder, 2, x, y, z));
  const d = inline.always(cornerAlong(occluder, 3, x, y, z));
  const horizon = dots(v128.load(at), v128.load(at, VIEWER_Y), v128.load(at, VIEWER_Z), x, y, z);
  return f32x4.gt(most(most(a, b), most(c, d)), horizon);
}

/** Lists the viewers that may see one side of the facet, and returns how many there are. */
function chooseViewers(occluder: Occluder, viewers: Viewers, isFront: bool): i32 {
  const plane = isFront ? occluder.plane : f32x4.neg(occluder.plane);
  const isStraddled = occluder.isStraddled;
  const hasHorizons = viewers.hasHorizons;
  const end = viewers.at(viewers.count);
  const offsets = i32x4(0, 4, 8, 12);
  let next = chosen;
  let at = viewers.at(0);
  do {
    let sees = v128.load(at, VIEWER_IS_AWAKE);
    if (isStraddled) {
      const along = dots(
        allX(plane),
        allY(plane),
        allZ(plane),
        v128.load(at),
        v128.load(at, VIEWER_Y),
        v128.load(at, VIEWER_Z),
      );
      sees = v128.and(sees, f32x4.gt(along, allW(plane)));
    }
    if (hasHorizons) sees = v128.and(sees, inline.always(risesFor(occluder, at)));
    const lanes = lanesOf(sees);
    storeLanes(next, i32x4.add(i32x4.splat(i32(at)), offsets), lanes);
    next += popcnt(lanes) * 4;
    at += 16;
  } while (at < end);
  return i32(next - chosen) >> 2;
}

/** From a point p, the normal of the plane through an edge from a to b is `a x b + (b - a) x p`. A lane is an edge. */
function findHalves(occluder: Occluder, count: i32, isFront: bool): void {
  const ax = occluder.x;
  const ay = occluder.y;
  const az = occluder.z;
  // A triangle's fourth edge has no length, and is made to repeat its first.
  const isPoint = v128.and(
    v128.and(f32x4.eq(ax, nextLanes(ax)), f32x4.eq(ay, nextLanes(ay))),
    f32x4.eq(az, nextLanes(az)),
  );
  const bx = choose(isPoint, allY(ax), nextLanes(ax));
  const by = choose(isPoint, allY(ay), nextLanes(ay));
  const bz = choose(isPoint, allY(az), nextLanes(az));
  const flip = i32x4.splat(isFront ? i32.MIN_VALUE : 0);
  const momentX = v128.xor(crossTerm(ay, bz, az, by), flip);
  const momentY = v128.xor(crossTerm(az, bx, ax, bz), flip);
  const momentZ = v128.xor(crossTerm(ax, by, ay, bx), flip);
  const stepX = v128.xor(minus(bx, ax), flip);
  const stepY = v128.xor(minus(by, ay), flip);
  const stepZ = v128.xor(minus(bz, az), flip);
  const base = halfSpaceBase(directionSet);
  const end = chosen + count * 4;
  let from = chosen;
  let to = halves;
  do {
    const viewer = load<usize>(from);
    const x = v128.load32_splat(viewer);
    const y = v128.load32_splat(viewer, VIEWER_Y);
    const z = v128.load32_splat(viewer, VIEWER_Z);
    const normalX = plus(momentX, crossTerm(stepY, z, stepZ, y));
    const normalY = plus(momentY, crossTerm(stepZ, x, stepX, z));
    const normalZ = plus(momentZ, crossTerm(stepX, y, stepY, x));
    v128.store(to, inline.always(halfSpaceAddresses(base, normalX, normalY, normalZ)));
    from += 4;
    to += 16;
  } while (from < end);
}

/** For a cut facet: gives each chosen viewer the mask of the directions that meet its plane in range. */
function findRanges(occluder: Occluder, count: i32): void {
  const plane = occluder.plane;
  const end = chosen + count * 4;
  let from = chosen;
  let to = ranges;
  do {
    const viewer = load<usize>(from);
    const x = load<f32>(viewer) * xOf(plane);
    const height = x + load<f32>(viewer, VIEWER_Y) * yOf(plane) + load<f32>(viewer, VIEWER_Z) * zOf(plane) - wOf(plane);
    store<f32>(to, height);
    from += 4;
    to += 4;
  } while (from < end);
  replaceHeightsWithMasks(ranges, count);
}

/** Closes one quadrant for a viewer, given the addresses of its halves and, or else 0, of its range. */
function close(open: usize, a: usize, b: usize, c: usize, d: usize, range: usize, isCut: bool, offset: usize): void {
  const first = v128.and(v128.load(a + offset), v128.load(b + offset));
  let hidden = v128.and(first, v128.and(v128.load(c + offset), v128.load(d + offset)));
  if (isCut) hidden = v128.and(hidden, v128.load(range + offset));
  v128.store(open + offset, v128.andnot(v128.load(open + offset), hidden));
}

/** Inlined with constant `isCut` and `quadrantCount`, which gives a loop without branches for each case. */
function closeQuadrants(count: i32, quadrants: i32, isCut: bool, quadrantCount: i32): void {
  const firstOffset = ctz(quadrants) * 16;
  const secondOffset = (31 - clz(quadrants)) * 16;
  const end = chosen + count * 4;
  const toRanges = ranges - chosen;
  let from = chosen;
  let at = halves;
  do {
    const open = load<usize>(load<usize>(from), VIEWER_OPENINGS);
    const a = load<usize>(at);
    const b = load<usize>(at, 4);
    const c = load<usize>(at, 8);
    const d = load<usize>(at, 12);
    const range = isCut ? load<usize>(from + toRanges) : 0;
    inline.always(close(open, a, b, c, d, range, isCut, quadrantCount === 4 ? 0 : firstOffset));
    if (quadrantCount > 1)
      inline.always(close(open, a, b, c, d, range, isCut, quadrantCount === 4 ? 16 : secondOffset));
    if (quadrantCount > 2) {
      inline.always(close(open, a, b, c, d, range, isCut, 32));
      inline.always(close(open, a, b, c, d, range, isCut, 48));
    }
    from += 4;
    at += 16;
  } while (from < end);
}

function closeAll(count: i32, quadrants: i32, isCut: bool): void {
  if (popcnt(quadrants) === 1) inline.always(closeQuadrants(count, quadrants, isCut, 1));
  else if (popcnt(quadrants) === 2) inline.always(closeQuadrants(count, quadrants, isCut, 2));
  else inline.always(closeQuadrants(count, quadrants, isCut, 4));
}

/** A masked facet is always a triangle, so three halves make its outline. */
function closeAroundHoles(occluder: Occluder, count: i32, quadrants: i32): void {
  for (let index = 0; index < count; index++) {
    const at = halves + index * 16;
    intersect(outline, load<usize>(at), load<usize>(at, 4));
    intersect(outline, outline, load<usize>(at, 8));
    if (occluder.isCut) intersect(outline, outline, load<usize>(ranges + index * 4));
    for (let rest = quadrants ^ 0b1111; rest !== 0; rest &= rest - 1) v128.store(outline + ctz(rest) * 16, splat(0));
    closeSolidParts(occluder.facet, load<usize>(chosen + index * 4), outline);
  }
}

/** Serves the viewers on one side of the facet. */
export function hideBehindSide(occluder: Occluder, viewers: Viewers, isFront: bool): void {
  let quadrants = occluder.quadrants & viewers.openQuadrants;
  if (quadrants === 0) return;
  if (popcnt(quadrants) === 3) quadrants = 0b1111;
  const count = chooseViewers(occluder, viewers, isFront);
  if (count === 0) return;
  findHalves(occluder, count, isFront);
  if (occluder.isCut) {
    setRangePlane(occluder.plane, quadrants);
    findRanges(occluder, count);
  }
  if (occluder.isMasked) closeAroundHoles(occluder, count, quadrants);
  else if (occluder.isCut) inline.always(closeAll(count, quadrants, true));
  else inline.always(closeAll(count, quadrants, false));
}

export function hideBehind(occluder: Occluder, viewers: Viewers): void {
  if (occluder.shows(true)) hideBehindSide(occluder, viewers, true);
  if (occluder.shows(false)) hideBehindSide(occluder, viewers, false);
}
