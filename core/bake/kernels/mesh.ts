// The casters as the host copies it in: centred on the origin, and scaled to a diagonal of 1.

import { triangleCount, vertexCount } from './job';
import { shared } from './memory';
import { withW, xOf, yOf, zOf } from './simd';

// One spare vertex, because three floats are read as four.
export const positions = shared(vertexCount + 1, 12);
export const indices = shared(triangleCount, 12);

export function vertexOf(triangle: i32, corner: i32): i32 {
  return load<i32>(indices + triangle * 12 + corner * 4);
}

export function positionOf(vertex: i32): v128 {
  return withW(v128.load(positions + vertex * 12), 0);
}

/** From a table of three floats a vertex. */
export function vectorAt(table: usize, vertex: i32): v128 {
  return withW(v128.load(table + vertex * 12), 0);
}

/**
 * The unit normal of the quad abcd, or of a triangle when d is a, with its area in w. All zero when it has no area.
 * In single precision, the normal of a long thin face would tilt enough to put a texel behind its own surface.
 */
export function planeOf(a: v128, b: v128, c: v128, d: v128): v128 {
  const ux = f64(xOf(c)) - xOf(a);
  const uy = f64(yOf(c)) - yOf(a);
  const uz = f64(zOf(c)) - zOf(a);
  const vx = f64(xOf(d)) - xOf(b);
  const vy = f64(yOf(d)) - yOf(b);
  const vz = f64(zOf(d)) - zOf(b);
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  const length = sqrt<f64>(x * x + y * y + z * z);
  if (length < 1e-30) return f32x4.splat(0);
  const scale = 1 / length;
  return f32x4(f32(x * scale), f32(y * scale), f32(z * scale), f32(length / 2));
}
