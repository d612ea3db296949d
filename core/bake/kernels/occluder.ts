// A facet as the cell in hand sees it.

import { centre, isFlat, localHigh, localLow, radius } from './cell-shape';
import { facetAt, isMasked } from './facets';
import { alongBitangent, alongNormal, alongTangent, toFrame } from './frame';
import { maxDistance, minDistance } from './job';
import {
  allX,
  allY,
  allZ,
  dot,
  gap,
  lanesOf,
  lengthOf,
  minus,
  most,
  splat,
  squaredLengths,
  withW,
  wOf,
  xOf,
  yOf,
  zOf,
} from './simd';

/** A plane that leans less than this cosine allows is below the lowest direction of a flat cell. */
const LEVEL_COSINE: f32 = 0.9997;

/** A bit for each quadrant that a facet's corners span, given bits for x and y that say it reaches out either way. */
function quadrantsOf(positive: i32, negative: i32): i32 {
  const columns = (positive & 1) * 0b0101 + (negative & 1) * 0b1010;
  return columns & (((positive >> 1) & 1) * 0b0011 + ((negative >> 1) & 1) * 0b1100);
}

/** The largest lane of each of three vectors, as x, y and z. */
function largestOfEach(x: v128, y: v128, z: v128): v128 {
  const xy = most(v128.shuffle<f32>(x, y, 0, 4, 1, 5), v128.shuffle<f32>(x, y, 2, 6, 3, 7));
  const zz = most(v128.shuffle<f32>(z, z, 0, 0, 1, 1), v128.shuffle<f32>(z, z, 2, 2, 3, 3));
  return most(v128.shuffle<f64>(xy, zz, 0, 2), v128.shuffle<f64>(xy, zz, 1, 3));
}

@unmanaged
export class Occluder {
  /** The corners in the cell's frame, one to a lane. */
  x: v128;
  y: v128;
  z: v128;
  /** The unit normal, and in w the plane's distance from the centre of the cell along it. */
  plane: v128;
  /** The facet's number. */
  facet: i32;
  /** It is no nearer than this to any texel of the cell. */
  distance: f32;
  /** A bit for each quadrant of directions in which some texel may see it. 0 when none can. */
  quadrants: i32;
  /** Whether some of it may be out of range. */
  isCut: bool;
  /** Whether its plane may have texels on both sides. */
  isStraddled: bool;
  isMasked: bool;

  /** Whether some texel may be on that side of it. */
  @inline
  shows(isFront: bool): bool {
    return this.isStraddled || wOf(this.plane) < 0 === isFront;
  }

  place(index: i32): void {
    const facet = facetAt(index);
    const worldX = minus(facet.x, allX(centre));
    const worldY = minus(facet.y, allY(centre));
    const worldZ = minus(facet.z, allZ(centre));
    const x = alongTangent(worldX, worldY, worldZ);
    const y = alongBitangent(worldX, worldY, worldZ);
    const z = alongNormal(worldX, worldY, worldZ);
    const high = minus(inline.always(largestOfEach(x, y, z)), localLow);
    this.quadrants = 0;
    if (isFlat && zOf(high) <= 0) return;

    const normal = toFrame(facet.plane);
    const offset = xOf(x) * xOf(normal) + xOf(y) * yOf(normal) + xOf(z) * zOf(normal);
    const sway = dot(f32x4.abs(normal), most(localHigh, f32x4.neg(localLow)));
    const clearance = abs(offset) - sway;
    const isUnderfoot = clearance > 0 && abs(zOf(normal)) > LEVEL_COSINE && offset * zOf(normal) < 0;
    if (isFlat && isUnderfoot) return;

    const negatedLow = inline.always(largestOfEach(f32x4.neg(x), f32x4.neg(y), f32x4.neg(z)));
    const low = minus(f32x4.neg(negatedLow), localHigh);
    const distance = max(lengthOf(gap(low, high)), clearance);
    if (distance > maxDistance) return;
    const cornerDistances = f32x4.sqrt(squaredLengths(x, y, z));
    if (i32x4.all_true(f32x4.lt(cornerDistances, splat(minDistance - radius)))) return;

    this.facet = index;
    this.x = x;
    this.y = y;
    this.z = z;
    this.plane = withW(normal, offset);
    this.distance = distance;
    this.quadrants = quadrantsOf(lanesOf(f32x4.gt(high, splat(0))), lanesOf(f32x4.lt(low, splat(0))));
    this.isCut = distance < minDistance || v128.any_true(f32x4.gt(cornerDistances, splat(maxDistance - radius)));
    this.isStraddled = clearance <= 0;
    this.isMasked = isMasked(index);
  }
}
