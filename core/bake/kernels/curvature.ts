// The mean curvature: how fast the shading normals spread, plus a share of each hard edge near by.

import { creaseCount, creaseSlotCount, creaseWidth, curvatureRadius } from './job';
import { shared } from './memory';
import { vectorAt } from './mesh';
import { cross, dot, minus, scaled, splat, wOf, xOf, yOf, zOf } from './simd';
import { cornersOf, sourceNormals, sourcePositions } from './source';

/** A piece of a hard edge, no longer than `creaseWidth`. ../creases.ts finds them. */
@unmanaged
class Crease {
  /** Its w is half the length. */
  middle: v128;
  /** Of unit length. Its w is the angle between the two sides, positive where they are convex. */
  along: v128;
  /** Between the normals of the two sides. */
  facing: v128;
}

/** Sorted by the slot that the grid cell of their middle hashes to. */
export const creases = shared(creaseCount, offsetof<Crease>());
export const creaseStarts = shared(creaseSlotCount + 1, 4);

/** Two of these hold all the middles that can matter to a point. */
const CELL_SIDE: f32 = 3 * creaseWidth;

/** Half the divergence of the normals over a triangle. */
function smoothCurvatureOf(triangle: i32): f32 {
  const corners = cornersOf(triangle);
  const a = vectorAt(sourcePositions, load<i32>(corners));
  const toB = minus(vectorAt(sourcePositions, load<i32>(corners, 4)), a);
  const toC = minus(vectorAt(sourcePositions, load<i32>(corners, 8)), a);
  const first = vectorAt(sourceNormals, load<i32>(corners));
  const turnB = minus(vectorAt(sourceNormals, load<i32>(corners, 4)), first);
  const turnC = minus(vectorAt(sourceNormals, load<i32>(corners, 8)), first);
  const normal = cross(toB, toC);
  const spread = dot(cross(toC, normal), turnB) + dot(cross(normal, toB), turnC);
  return spread / (2 * max<f32>(dot(normal, normal), 1e-37));
}

/** The integral of (room - s²)² from 0 to s, within its roots. */
function weightUpTo(s: f32, room: f32): f32 {
  const end = max(min(s, sqrt(room)), -sqrt(room));
  const square = end * end;
  return end * (room * room - (2.0 / 3) * room * square + 0.2 * square * square);
}

/** An edge holds a curvature of half its angle for each length. That is spread over a disc, as (1 - distance²)². */
function shareOf(crease: Crease, point: v128, normal: v128): f32 {
  const offset = scaled(minus(crease.middle, point), 1 / creaseWidth);
  const along = dot(offset, crease.along);
  const room: f32 = 1 - (dot(offset, offset) - along * along);
  if (room <= 0 || abs(along) >= 1.5 || dot(crease.facing, normal) <= 0.02) return 0;
  const weight = weightUpTo(along + wOf(offset), room) - weightUpTo(along - wOf(offset), room);
  return (weight * wOf(crease.along) * (1.5 / 3.14159265)) / creaseWidth;
}

function creaseCurvatureAt(point: v128, normal: v128): f32 {
  const low = f32x4.floor(minus(scaled(point, 1 / CELL_SIDE), splat(0.5)));
  // The low bits of a slot are those of its cell, so no two of the eight share one.
  let sum: f32 = 0;
  for (let corner = 0; corner < 8; corner++) {
    const x = i32(xOf(low)) + (corner & 1);
    const y = i32(yOf(low)) + ((corner >> 1) & 1);
    const z = i32(zOf(low)) + (corner >> 2);
    const hash = ((x * 73856093) ^ (y * 19349663) ^ (z * 83492791)) << 3;
    const slot = creaseStarts + ((hash | (x & 1) | ((y & 1) << 1) | ((z & 1) << 2)) & (creaseSlotCount - 1)) * 4;
    for (let index = load<i32>(slot); index < load<i32>(slot, 4); index++) {
      sum += inline.always(shareOf(changetype<Crease>(creases + usize(index) * offsetof<Crease>()), point, normal));
    }
  }
  return sum;
}

/** Lambert's continued fraction. The library's own keeps tables in memory. */
function tanh(value: f32): f32 {
  const x = max<f32>(min<f32>(value, 4.97), -4.97);
  const square = x * x;
  return (
    (x * (135135 + square * (17325 + square * (378 + square)))) /
    (135135 + square * (62370 + square * (3150 + square * 28)))
  );
}

/** From -1 to 1, at a point whose w is 0. */
export function curvatureAt(triangle: i32, point: v128, normal: v128): f32 {
  const ofCreases: f32 = creaseCount > 0 ? creaseCurvatureAt(point, normal) : 0;
  return tanh((smoothCurvatureOf(triangle) + ofCreases) * curvatureRadius);
}
