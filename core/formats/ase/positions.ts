import type { Warn } from '../../asset/asset.ts';
import { concat } from '../../concat.ts';
import type { Attribute } from '../../geometry/attribute.ts';
import { firstBadRow } from '../../geometry/finite.ts';
import type { Vec3 } from '../../model/model.ts';
import { parseNumber } from '../../text/scanner.ts';
import { toFloats } from '../far-positions.ts';
import { toAttribute } from './attributes.ts';
import type { Entry } from './entries.ts';
import type { MeshLists } from './mesh-lists.ts';

const BAD_POSITION = 'this vertex has a position that is not a number';

/** The lists as floats that all count from one origin. */
export function listsAsFloats(lists: Float64Array[], warn: Warn): { floats: Float32Array[]; origin?: Vec3 } {
  const { positions, origin } = toFloats(concat(Float64Array, lists), warn);
  let end = 0;
  return { floats: lists.map(({ length }) => positions.subarray(end, (end += length))), origin };
}

export function positionsOf(geometry: MeshLists['geometry'], values: Float32Array): Attribute {
  const positions = toAttribute(geometry, values, 3, geometry.faces);
  const bad = firstBadRow(positions);
  if (bad >= 0) throw geometry.points.error(bad, BAD_POSITION);
  return positions;
}

/** Both ends of each segment of an object's splines, which Max has already cut into straight pieces. */
export function pointsOfShape(object: Entry): Float64Array {
  const ends = object.all('SHAPE_LINE').flatMap((line) => {
    const points = line.children.filter(({ keyword }) => keyword.startsWith('SHAPE_VERTEX_')).map(pointOf);
    if (line.child('SHAPE_CLOSED') && points.length > 2) points.push(points[0]);
    return points.slice(1).flatMap((point, before) => [...points[before], ...point]);
  });
  return new Float64Array(ends);
}

function pointOf(vertex: Entry): Vec3 {
  const [x, y, z] = [1, 2, 3].map((at) => parseNumber(vertex.values[at] ?? '') ?? NaN);
  if (![x, y, z].every((value) => Number.isFinite(Math.fround(value)))) throw vertex.error(BAD_POSITION);
  return [x, z, 0 - y];
}
