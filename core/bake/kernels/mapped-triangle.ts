import { corrects, size, uOrigin, vOrigin } from './job';
import { planeOf, vectorAt } from './mesh';
import { lowPositions, lowVertexOf, skyNormals, uOf, vOf } from './receivers';
import { dot, lengthOf, minus, plus, scaled, splat, withW, wOf } from './simd';
import { Texel, tileLeft, tileTop } from './tile';

/** Rays start this far off the surface. */
export const LIFT: f32 = 1e-5;
/** A narrower triangle, such as one at a pole that rounding has left open, faces nowhere in particular. */
const LEAST_WIDTH: f32 = 3e-7;
/** A point with less than this share of some corner is near an edge. */
const EDGE_SHARE: f32 = 0.001;
/** A triangle in the tile's coordinates, in which texel centres are whole numbers. */
@unmanaged
export class MappedTriangle {
  position: v128;
  toB: v128;
  toC: v128;
  normalA: v128;
  normalB: v128;
  normalC: v128;
  faceNormal: v128;
  /** The first corner, and the steps from it to the other two. */
  x: f64;
  y: f64;
  bx: f64;
  by: f64;
  cx: f64;
  cy: f64;
  /** Signed, and doubled. */
  area: f64;
  triangle: i32;
  texelLength: f32;

  /** Returns false if the triangle has no area on the map. */
  map(triangle: i32): bool {
    const a = lowVertexOf(triangle, 0);
    const b = lowVertexOf(triangle, 1);
    const c = lowVertexOf(triangle, 2);
    this.triangle = triangle;
    this.x = (uOf(a) - uOrigin) * size - 0.5 - tileLeft;
    this.y = (1 - (vOf(a) - vOrigin)) * size - 0.5 - tileTop;
    this.bx = (uOf(b) - uOf(a)) * size;
    this.by = (vOf(a) - vOf(b)) * size;
    this.cx = (uOf(c) - uOf(a)) * size;
    this.cy = (vOf(a) - vOf(c)) * size;
    this.area = this.bx * this.cy - this.cx * this.by;
    this.texelLength = -1;
    return this.area !== 0;
  }

  /** Reads the surface, which most small triangles never need. Returns false if it has no area. */
  hasSurface(): bool {
    if (this.texelLength >= 0) return wOf(this.faceNormal) > 0;
    const a = vectorAt(lowPositions, lowVertexOf(this.triangle, 0));
    const b = vectorAt(lowPositions, lowVertexOf(this.triangle, 1));
    const c = vectorAt(lowPositions, lowVertexOf(this.triangle, 2));
    this.position = a;
    this.toB = minus(b, a);
    this.toC = minus(c, a);
    this.normalA = vectorAt(skyNormals, lowVertexOf(this.triangle, 0));
    this.normalB = vectorAt(skyNormals, lowVertexOf(this.triangle, 1));
    this.normalC = vectorAt(skyNormals, lowVertexOf(this.triangle, 2));
    this.faceNormal = planeOf(a, b, c, a);
    const length = max(lengthOf(this.toB), lengthOf(this.toC));
    if (corrects && wOf(this.faceNormal) * 2 < LEAST_WIDTH * length) this.faceNormal = splat(0);
    const across = minus(scaled(this.toB, f32(this.cy)), scaled(this.toC, f32(this.by)));
    const down = minus(scaled(this.toC, f32(this.bx)), scaled(this.toB, f32(this.cx)));
    this.texelLength = f32(max(lengthOf(across), lengthOf(down)) / abs(this.area));
    return wOf(this.faceNormal) > 0;
  }

  /** A point on an edge lies in the plane of the next face too, and would see both sides of it. */
  inset(point: v128): v128 {
    const inwards = minus(plus(this.position, scaled(plus(this.toB, this.toC), 1.0 / 3)), point);
    return plus(point, scaled(inwards, min<f32>(0.5, (4 * LIFT) / lengthOf(inwards))));
  }

  /** Gives a texel the point with these shares of the second and third corners. */
  @inline
  sample(texel: Texel, b: f32, c: f32): void {
    const blend = plus(scaled(this.normalA, 1 - b - c), plus(scaled(this.normalB, b), scaled(this.normalC, c)));
    const length = lengthOf(blend);
    const normal = length > 1e-6 ? scaled(blend, 1 / length) : withW(this.faceNormal, 0);
    let point = plus(this.position, plus(scaled(this.toB, b), scaled(this.toC, c)));
    if (corrects && i32(b < EDGE_SHARE) | i32(c < EDGE_SHARE) | i32(b + c > 1 - EDGE_SHARE)) point = this.inset(point);
    const face = scaled(this.faceNormal, copysign<f32>(1, dot(this.faceNormal, normal)));
    texel.origin = withW(plus(point, scaled(face, LIFT)), this.texelLength);
    texel.face = face;
    texel.normal = normal;
    texel.triangle = this.triangle;
    texel.b = b;
    texel.c = c;
  }
}
