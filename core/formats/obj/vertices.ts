import type { Warn } from '../../asset/asset.ts';
import { normaliseAll } from '../../geometry/normals.ts';
import type { FloatList } from '../../growing-list.ts';
import type { Vec3 } from '../../model/model.ts';
import { toFloats } from '../far-positions.ts';
import { alphasInUse, toUnitRange, type VertexColours } from '../vertex-colours.ts';
import type { Vertices } from './loose-parts.ts';
import type { ObjStatements } from './statements.ts';

export function verticesOf(obj: ObjStatements, warn: Warn): Vertices & { origin?: Vec3 } {
  const doubles = obj.positions.view();
  // Row 0 is no vertex, and must not widen their box.
  doubles.copyWithin(0, 3, 6);
  const { positions, origin } = toFloats(doubles, warn);
  const normals = obj.normals.view();
  normaliseAll(normals);
  // A point has no index for its normal, so scanners list one for each vertex.
  const isCloud = obj.triangleCount === 0 && normals.length === positions.length;
  return { origin, positions, normals: isCloud ? normals : undefined, ...coloursOf(obj, positions.length / 3) };
}

function coloursOf(obj: ObjStatements, count: number): VertexColours {
  if (obj.colours.length + obj.paint.length === 0) return {};
  const filled = (list: FloatList, size: number): Float32Array => {
    list.repeat(NaN, size * count - list.length);
    return toUnitRange(list.view());
  };
  const colours = filled(obj.colours, 3);
  applyPaint(obj.paint.view(), colours);
  return { colours, alphas: obj.alphas.length > 0 ? alphasInUse(filled(obj.alphas, 1)) : undefined };
}

/** Each run of ZBrush's colours belongs to the vertices just before it, or else to those that come next. */
function applyPaint(paint: Int32Array, colours: Float32Array): void {
  for (let first = 0, end = 0, row = 1; first < paint.length; first = end) {
    while (paint[end] === paint[first]) end += 2;
    row = Math.max(row, paint[first] - (end - first) / 2);
    for (let at = first + 1; at < end; at += 2, row++) {
      for (let lane = 0; lane < 3; lane++) colours[3 * row + lane] = ((paint[at] >> (16 - 8 * lane)) & 255) / 255;
    }
  }
}
