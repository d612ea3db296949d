import type { GLTF } from '@gltf-transform/core';
import { vec3, type mat4 } from 'gl-matrix';
import { saturate } from '../../../arithmetic.ts';
import type { SurfacePlace } from '../../../asset/surface-places.ts';
import { normalMatrixOf } from '../../../geometry/transform-vertices.ts';
import { memoize } from '../../../memoize.ts';
import { srgbToLinear } from '../../../model/colour.ts';
import { inverseOf } from '../../../model/frame.ts';
import type { Mesh } from '../../../model/model.ts';
import { FLOAT, lanesOf } from '../elements.ts';
import type { Gltf } from '../gltf.ts';

/** What a primitive takes from the flat model. */
export interface FreshAttribute {
  name: string;
  /** For a vertex that no triangle uses. */
  spare: number[];
  /** Of one of the model's vertices, in the primitive's own space. */
  at: (vertex: number, place: SurfacePlace) => number[];
}

const ANY_WAY = [1, 0, 0];

function directionAt(values: Float32Array, at: number, matrix: ArrayLike<number>): number[] {
  const turned = [0, 1, 2].map(
    (row) => matrix[row] * values[at] + matrix[4 + row] * values[at + 1] + matrix[8 + row] * values[at + 2],
  );
  const length = vec3.length(turned as vec3);
  return length > 0 && length < Infinity ? turned.map((value) => value / length) : ANY_WAY;
}

export function freshUvsOf({ uvSets }: Mesh, set: number): FreshAttribute {
  const uvs = uvSets[set];
  return { name: `TEXCOORD_${set}`, spare: [0, 0], at: (vertex) => [uvs[2 * vertex], 1 - uvs[2 * vertex + 1]] };
}

export function freshNormalsOf({ normals }: Mesh): FreshAttribute {
  const backOf = memoize(({ matrix }: SurfacePlace) => normalMatrixOf(inverseOf(matrix as mat4)));
  return { name: 'NORMAL', spare: ANY_WAY, at: (vertex, place) => directionAt(normals, 3 * vertex, backOf(place)) };
}

export function freshAttributesOf(
  mesh: Mesh,
  primitive: GLTF.IMeshPrimitive,
  newUvSet: number | undefined,
  hasNewTangents: boolean,
): FreshAttribute[] {
  const { uvSets, tangents } = mesh;
  const fresh: FreshAttribute[] = [];
  for (let set = newUvSet ?? uvSets.length; set < uvSets.length; set++) fresh.push(freshUvsOf(mesh, set));
  if (!hasNewTangents || !tangents) return fresh;
  const backOf = memoize(({ matrix }: SurfacePlace) => inverseOf(matrix as mat4));
  fresh.push({
    name: 'TANGENT',
    spare: [...ANY_WAY, 1],
    at: (vertex, place) => [
      ...directionAt(tangents, 4 * vertex, backOf(place)),
      tangents[4 * vertex + 3] < 0 === place.isFlipped ? 1 : -1,
    ],
  });
  // A reader ignores the tangents of a primitive that has no normals.
  if (!('NORMAL' in primitive.attributes)) fresh.push(freshNormalsOf(mesh));
  return fresh;
}

/** With an alpha if the primitive's have one. */
export function freshColoursOf(
  gltf: Gltf,
  { colours, alphas }: Mesh,
  { attributes }: GLTF.IMeshPrimitive,
): FreshAttribute {
  const lanes = 'COLOR_0' in attributes ? lanesOf(gltf.accessor(attributes.COLOR_0)) : 3;
  const spare = Array<number>(lanes).fill(1);
  const valueAt = (vertex: number, lane: number): number =>
    lane < 3 ? srgbToLinear(colours?.[3 * vertex + lane] ?? 1) : (alphas?.[vertex] ?? 1);
  return { name: 'COLOR_0', spare, at: (vertex) => spare.map((_, lane) => saturate(valueAt(vertex, lane))) };
}

/** Each of `rows` has the values of all the attributes, side by side. */
export function addFresh(
  gltf: Gltf,
  attributes: Record<string, number>,
  fresh: FreshAttribute[],
  rows: (number[] | undefined)[],
): void {
  let first = 0;
  for (const { name, spare } of fresh) {
    const size = spare.length;
    const values = new Float32Array(size * rows.length);
    for (const [at, row] of rows.entries()) values.set(row?.slice(first, first + size) ?? spare, size * at);
    attributes[name] = gltf.add(values, { type: `VEC${size}` as GLTF.AccessorType, componentType: FLOAT });
    first += size;
  }
}

/** glTF allows no gap before a set, so the new one stands in for those that a mesh lacks. */
export function fillUvSets(attributes: Record<string, number>, newUvSet = 0): void {
  for (let set = 0; set < newUvSet; set++) attributes[`TEXCOORD_${set}`] ??= attributes[`TEXCOORD_${newUvSet}`];
}
