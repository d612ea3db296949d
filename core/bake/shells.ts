import { DisjointSets } from '../geometry/disjoint-sets.ts';
import { uvAreaOf } from '../geometry/measure.ts';
import { weld } from '../geometry/weld.ts';
import { groupBy } from '../group-by.ts';
import { udimOf } from '../maps/udim.ts';
import type { Model, Part } from '../model/model.ts';
import { joinIndices, splitParts, trianglesOf } from '../model/parts.ts';

const LONGEST_SHELL = 1.5;

/** By UDIM number, with what is in no tile under 0. */
export function partsByTile({ mesh, parts }: Model, uvSet: number): Map<number, Part[]> {
  return splitParts(parts, (triangle) => udimOf(mesh, mesh.uvSets[uvSet], triangle));
}

/**
 * The triangles of each piece that hangs together both on the model and on the map, in the model's order. With
 * `partsFolds`, a mirrored half is a shell of its own even where it is joined to the other.
 */
export function shellsOf({ mesh, parts }: Model, uvs: Float32Array, partsFolds = false): number[][] {
  const triangles = trianglesOf(parts);
  const rows = joinIndices(mesh.indices, parts);
  const attributes = [
    { size: 3, values: mesh.positions, rows },
    { size: 2, values: uvs, rows },
  ];
  // Stacked halves meet at the mirror's plane, but wind opposite ways on the map.
  const sides = new Int32Array(triangles.length);
  for (let at = 0; partsFolds && at < sides.length; at++) sides[at] = Number(uvAreaOf(uvs, rows, at) < 0);
  const { indices, corners } = weld(attributes);
  const sided = indices.map((vertex, corner) => 2 * vertex + sides[Math.floor(corner / 3)]);
  const sets = new DisjointSets(2 * corners.length).joinTriangles(sided);
  const shells = groupBy([...triangles.keys()], (at) => sets.find(sided[3 * at]));
  return [...shells.values()].map((shell) => shell.map((at) => triangles[at]));
}

/** Each shell moved by whole tiles to where its middle is in 0..1, which is where a repeating map has it. */
export function foldIntoTile(model: Model, uvs: Float32Array): Float32Array {
  const { indices } = model.mesh;
  const folded = uvs.slice();
  for (const shell of shellsOf(model, uvs)) {
    for (const axis of [0, 1]) {
      let least = Infinity;
      let most = -Infinity;
      for (const triangle of shell) {
        for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
          least = Math.min(least, uvs[2 * indices[corner] + axis]);
          most = Math.max(most, uvs[2 * indices[corner] + axis]);
        }
      }
      // One shell that fits no tile is enough for the whole to be refused as it is.
      if (most - least > LONGEST_SHELL) return uvs;
      const shift = Math.floor((least + most) / 2);
      for (const triangle of shell) {
        for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++)
          folded[2 * indices[corner] + axis] = uvs[2 * indices[corner] + axis] - shift;
      }
    }
  }
  return folded;
}
