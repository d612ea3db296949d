// The low model, whose texels are baked. It is placed and scaled as the casters are.

import { hasHigh, lowTriangleCount, lowVertexCount } from './job';
import { bakes, isDetailed, Kind } from './kinds';
import { shared } from './memory';
import { vectorAt } from './mesh';
import { cross, dot, plus, scaled, unit, wOf } from './simd';

// One spare vertex, because three floats are read as four.
export const lowPositions = shared(lowVertexCount + 1, 12);
export const lowNormals = shared(isDetailed ? lowVertexCount + 1 : 0, 12);
/** The normals that AO is taken about. */
export const skyNormals = shared(lowVertexCount + 1, 12);
export const uvs = shared(lowVertexCount, 8);
export const lowIndices = shared(lowTriangleCount, 12);
export const tangents = shared(bakes(Kind.Normal) || bakes(Kind.Bent) ? lowVertexCount : 0, 16);
/** The way in which each vertex looks for the high model: its averaged normal, or the step to the cage. */
export const aims = shared(hasHigh ? lowVertexCount + 1 : 0, 12);
export const lowGroups = shared(hasHigh ? lowTriangleCount : 0, 4);

export function lowVertexOf(triangle: i32, corner: i32): i32 {
  return load<i32>(lowIndices + triangle * 12 + corner * 4);
}

export function uOf(vertex: i32): f64 {
  return load<f32>(uvs + vertex * 8);
}

export function vOf(vertex: i32): f64 {
  return load<f32>(uvs + vertex * 8, 4);
}

/** The value with these shares of the second and third corners. */
export function blend(first: v128, second: v128, third: v128, b: f32, c: f32): v128 {
  return plus(scaled(first, 1 - b - c), plus(scaled(second, b), scaled(third, c)));
}

/** From a table of three floats a vertex. `corners` is the address of a triangle's indices. */
export function blendOver(table: usize, corners: usize, b: f32, c: f32): v128 {
  const first = vectorAt(table, load<i32>(corners));
  return inline.always(
    blend(first, vectorAt(table, load<i32>(corners, 4)), vectorAt(table, load<i32>(corners, 8)), b, c),
  );
}

export function lowBlend(table: usize, triangle: i32, b: f32, c: f32): v128 {
  return inline.always(blendOver(table, lowIndices + triangle * 12, b, c));
}

/**
 * What a normal map must hold for a shader to arrive at `direction`. MikkTSpace's frame is interpolated and not made
 * unit or square again, so this solves for it, where a projection would be a few degrees off.
 */
export function toTangentSpace(direction: v128, triangle: i32, b: f32, c: f32): v128 {
  const first = v128.load(tangents + lowVertexOf(triangle, 0) * 16);
  const second = v128.load(tangents + lowVertexOf(triangle, 1) * 16);
  const tangent = inline.always(blend(first, second, v128.load(tangents + lowVertexOf(triangle, 2) * 16), b, c));
  const normal = inline.always(lowBlend(lowNormals, triangle, b, c));
  const bitangent = scaled(cross(normal, tangent), copysign<f32>(1, wOf(tangent)));
  const across = cross(bitangent, normal);
  const volume = dot(tangent, across);
  if (!(abs(volume) > 1e-12)) return f32x4(0, 0, 1, 0);
  const up = cross(normal, tangent);
  const solved = f32x4(dot(direction, across), dot(direction, up), dot(direction, cross(tangent, bitangent)), 0);
  return unit(scaled(solved, 1 / volume));
}
