// What the maps say of one point of the low model.

import { facetAt } from './facets';
import { hasHigh, sourceTangentCount } from './job';
import { bakes, Kind } from './kinds';
import { MappedTriangle } from './mapped-triangle';
import { perLane } from './memory';
import { hitB, hitC, hitDistance, hitFacet, hitTriangle, project } from './project';
import { blendOver } from './receivers';
import { dot, scaled, withW } from './simd';
import { baseColourAt, bumpedNormalAt, cornersOf, partNumberOf, sourceNormals, sourcePositions } from './source';
import { areAdjacent, columnOf, Cover, coverOf, rowOf, texelAt, TILE_STRIDE } from './tile';

@unmanaged
export class Sample {
  point: v128;
  normal: v128;
  /** Linear. */
  colour: v128;
  /** 0 where the high model was missed. */
  part: i32;
  triangle: i32;
  facet: i32;
  height: f32;
}

const mapped = changetype<MappedTriangle>(perLane(1, offsetof<MappedTriangle>()));

/** Takes a point of the low model. Returns false if the high model has no place for it. */
export function takeSample(sample: Sample, triangle: i32, b: f32, c: f32): bool {
  sample.part = 0;
  sample.height = 0;
  if (hasHigh) {
    if (!project(triangle, b, c)) return false;
    triangle = hitTriangle;
    b = hitB;
    c = hitC;
    sample.height = hitDistance;
    sample.facet = hitFacet;
  }
  const normal = inline.always(blendOver(sourceNormals, cornersOf(triangle), b, c));
  const square = dot(normal, normal);
  if (square > 1e-12) sample.normal = scaled(normal, 1 / sqrt(square));
  else sample.normal = hasHigh ? withW(facetAt(hitFacet).plane, 0) : f32x4(0, 1, 0, 0);
  if (sourceTangentCount) sample.normal = bumpedNormalAt(triangle, b, c, sample.normal);
  sample.point = inline.always(blendOver(sourcePositions, cornersOf(triangle), b, c));
  sample.triangle = triangle;
  sample.part = partNumberOf(triangle);
  if (bakes(Kind.Diffuse)) sample.colour = baseColourAt(triangle, b, c);
  return true;
}

let shareB: f32 = 0;
let shareC: f32 = 0;

/** Sets the shares at which a place in the tile lies in a triangle, and returns whether it is inside. */
function isIn(triangle: i32, column: f64, row: f64): bool {
  inline.always(mapped.map(triangle));
  const x = (column - mapped.x) / mapped.area;
  const y = (row - mapped.y) / mapped.area;
  shareB = f32(x * mapped.cy - y * mapped.cx);
  shareC = f32(y * mapped.bx - x * mapped.by);
  return shareB >= 0 && shareC >= 0 && shareB + shareC <= 1;
}

/** The same for a place off a texel's centre: in its own triangle, in a neighbour's, or else in the plane of its own. */
export function takeSampleBeside(sample: Sample, texel: i32, right: f32, down: f32): bool {
  const own = texelAt(texel);
  const column = f64(columnOf(texel)) + right;
  const row = f64(rowOf(texel)) + down;
  if (isIn(own.triangle, column, row)) return takeSample(sample, own.triangle, shareB, shareC);
  const b = shareB;
  const c = shareC;
  for (let side = 1; side < 4; side++) {
    const next = texel + (side & 1) * (right < 0 ? -1 : 1) + (side >> 1) * (down < 0 ? -TILE_STRIDE : TILE_STRIDE);
    if (coverOf(next) === Cover.None) continue;
    const triangle = texelAt(next).triangle;
    if (triangle === own.triangle || !areAdjacent(own, texelAt(next)) || !isIn(triangle, column, row)) continue;
    return takeSample(sample, triangle, shareB, shareC);
  }
  // Far outside a triangle that is smaller than a texel, its plane says nothing.
  return abs(b) + abs(c) < 4 && takeSample(sample, own.triangle, b, c);
}
