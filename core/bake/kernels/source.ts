// The surface that the maps describe: the high model, or the low one where there is none. ../detail.ts fills it.

import {
  colourTexelCount,
  hasHigh,
  lowTriangleCount,
  sourceColourCount,
  sourcePartCount,
  sourceTangentCount,
  sourceUvCount,
  triangleCount,
  vertexCount,
} from './job';
import { isDetailed } from './kinds';
import { shared } from './memory';
import { indices, positions } from './mesh';
import { blend, blendOver, lowIndices, lowNormals, lowPositions } from './receivers';
import { cross, dot, minus, plus, scaled, times, unit, wOf } from './simd';

@unmanaged
export class SourcePart {
  /** Linear. */
  factor: v128;
  id: v128;
  /** The share of the way across its map is `dot(across, (u, v, 1))`. */
  across: v128;
  down: v128;
  group: i32;
  hasVertexColours: i32;
  /** 0 where it has no map. */
  width: i32;
  height: i32;
  firstTexel: u32;
  /** Where its set starts in `sourceUvs`, in vertices. */
  firstUv: i32;
  wrapAcross: Wrap;
  wrapDown: Wrap;
}

enum Wrap {
  Repeat,
  Clamp,
  Mirror,
}

export const sourcePositions = hasHigh ? positions : lowPositions;
export const sourceNormals = hasHigh ? shared(vertexCount + 1, 12) : lowNormals;
const sourceIndices = hasHigh ? indices : lowIndices;
/** Each triangle's part, counting from 1. 0 for one that only casts, such as the ground. */
export const partNumbers = shared(isDetailed ? (hasHigh ? triangleCount : lowTriangleCount) : 0, 4);
export const sourceParts = shared(sourcePartCount, offsetof<SourcePart>());
export const sourceUvs = shared(sourceUvCount + 1, 8);
/** Linear. */
export const sourceColours = shared(sourceColourCount + 1, 12);
export const colourTexels = shared(colourTexelCount, 4);
/** The linear value of each sRGB byte. */
export const linearValues = shared(256, 4);
/** Each part once more, with its normal map. The factor scales the normals. */
export const bumpParts = shared(sourceTangentCount ? sourcePartCount : 0, offsetof<SourcePart>());
export const sourceTangents = shared(sourceTangentCount, 16);
/** The value from -1 to 1 of each byte. */
export const signedValues = shared(sourceTangentCount ? 256 : 0, 4);

/** The address of a triangle's indices. */
export function cornersOf(triangle: i32): usize {
  return sourceIndices + usize(triangle) * 12;
}

export function partNumberOf(triangle: i32): i32 {
  return load<i32>(partNumbers + triangle * 4);
}

export function partAt(number: i32): SourcePart {
  return changetype<SourcePart>(sourceParts + (number - 1) * offsetof<SourcePart>());
}

function wrapped(texel: i32, length: i32, wrap: Wrap): i32 {
  if (u32(texel) < u32(length)) return texel;
  if (wrap === Wrap.Clamp) return texel < 0 ? 0 : length - 1;
  const period = wrap === Wrap.Mirror ? 2 * length : length;
  const place = ((texel % period) + period) % period;
  return place < length ? place : period - 1 - place;
}

function valueAt(byte: usize, values: usize): f32 {
  return load<f32>(values + i32(load<u8>(byte)) * 4);
}

function texelOf(part: SourcePart, column: i32, row: i32, values: usize): v128 {
  const texel = wrapped(row, part.height, part.wrapDown) * part.width + wrapped(column, part.width, part.wrapAcross);
  const at = colourTexels + (part.firstTexel + texel) * 4;
  return f32x4(valueAt(at, values), valueAt(at + 1, values), valueAt(at + 2, values), 0);
}

function between(from: v128, to: v128, share: f32): v128 {
  return plus(from, scaled(minus(to, from), share));
}

function uvOf(part: SourcePart, vertex: i32): v128 {
  return v128.load64_zero(sourceUvs + (part.firstUv + vertex) * 8);
}

function mapColourOf(part: SourcePart, corners: usize, b: f32, c: f32, values: usize): v128 {
  const first = uvOf(part, load<i32>(corners));
  const uv = blend(first, uvOf(part, load<i32>(corners, 4)), uvOf(part, load<i32>(corners, 8)), b, c);
  const place = f32x4.replace_lane(uv, 2, 1);
  const x = dot(part.across, place) * f32(part.width) - 0.5;
  const y = dot(part.down, place) * f32(part.height) - 0.5;
  const left = i32(floor(x));
  const top = i32(floor(y));
  const upper = between(texelOf(part, left, top, values), texelOf(part, left + 1, top, values), x - floor(x));
  const lower = between(texelOf(part, left, top + 1, values), texelOf(part, left + 1, top + 1, values), x - floor(x));
  return between(upper, lower, y - floor(y));
}

/** Linear. */
export function baseColourAt(triangle: i32, b: f32, c: f32): v128 {
  const part = partAt(partNumberOf(triangle));
  let colour = part.factor;
  if (part.width > 0) colour = times(colour, mapColourOf(part, cornersOf(triangle), b, c, linearValues));
  if (part.hasVertexColours) colour = times(colour, blendOver(sourceColours, cornersOf(triangle), b, c));
  return colour;
}

function tangentOf(corner: usize): v128 {
  return v128.load(sourceTangents + usize(load<i32>(corner)) * 16);
}

/** What the triangle's own normal map makes of a normal of unit length. */
export function bumpedNormalAt(triangle: i32, b: f32, c: f32, normal: v128): v128 {
  const part = changetype<SourcePart>(bumpParts + (partNumberOf(triangle) - 1) * offsetof<SourcePart>());
  if (part.width === 0) return normal;
  const corners = cornersOf(triangle);
  const tangent = blend(tangentOf(corners), tangentOf(corners + 4), tangentOf(corners + 8), b, c);
  const up = cross(normal, tangent);
  if (dot(up, up) < 1e-12) return normal;
  const local = times(part.factor, mapColourOf(part, corners, b, c, signedValues));
  const across = scaled(unit(cross(up, normal)), f32x4.extract_lane(local, 0));
  const along = scaled(unit(up), copysign<f32>(1, wOf(tangent)) * f32x4.extract_lane(local, 1));
  const bumped = plus(plus(across, along), scaled(normal, f32x4.extract_lane(local, 2)));
  return dot(bumped, bumped) > 1e-6 ? unit(bumped) : normal;
}
