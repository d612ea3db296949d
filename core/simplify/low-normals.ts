import { vec3 } from 'gl-matrix';
import { countingUp, nextCorner } from '../geometry/attribute.ts';
import { joinsOf, NONE } from '../geometry/charts/joins.ts';
import { dot } from '../geometry/normals.ts';
import { weldPlaces } from '../geometry/weld.ts';
import type { Mesh } from '../model/model.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import type { Reduction } from './reducer.ts';

const cosineOf = (degrees: number): number => Math.cos((degrees * Math.PI) / 180);
/** An edge is hard from this angle on where the source has a crease, and from the next anywhere. */
const [CREASE, FOLD] = [cosineOf(40), cosineOf(85)];

const tripleAt = (values: Float32Array, row: number): vec3 => values.subarray(3 * row, 3 * row + 3);

/** For each corner of the reduction: 1 where the source's normals part. */
function creasesOf({ positions, normals, indices }: Mesh, { shapes }: Reduction): Uint8Array {
  const points = weldPlaces(positions);
  const isCreased = new Uint8Array(points.corners.length);
  points.indices.forEach((point, vertex) => {
    const first = points.corners[point];
    if (first !== vertex && dot(normals, 3 * first, normals, 3 * vertex) < CREASE) isCreased[point] = 1;
  });
  return Uint8Array.from(shapes, (corner) => isCreased[points.indices[indices[corner]]]);
}

/**
 * A normal for each corner, from the new faces. The source's own would follow each pore that a vertex happens to lie in,
 * which the normal map would then have to undo.
 */
export function lowNormalsOf(source: Mesh, reduction: Reduction): Float32Array {
  const { positions } = reduction;
  const indices = countingUp(positions.length / 3);
  const [faces, weights] = [new Float32Array(indices.length), new Float64Array(indices.length)];
  const [toNext, toLast, normal] = [0, 1, 2].map((): vec3 => [0, 0, 0]);
  for (const corner of indices) {
    vec3.subtract(toNext, tripleAt(positions, nextCorner(corner)), tripleAt(positions, corner));
    vec3.subtract(toLast, tripleAt(positions, nextCorner(nextCorner(corner))), tripleAt(positions, corner));
    weights[corner] = vec3.length(vec3.cross(normal, toNext, toLast)) * vec3.angle(toNext, toLast);
    if (corner % 3 === 0) faces.set(vec3.normalize(normal, normal), corner);
  }
  const faceOf = (corner: number): vec3 => tripleAt(faces, Math.floor(corner / 3));

  const isCreased = creasesOf(source, reduction);
  const alike = new Float32Array(positions.length).fill(1);
  const { points, neighbours } = joinsOf(
    { positions, normals: alike, uvSets: [], indices },
    (corner, other) => vec3.dot(faceOf(corner), faceOf(other)) < (isCreased[corner] ? CREASE : FOLD),
  );
  const fans = new DisjointSets(indices.length);
  neighbours.forEach((triangle, corner) => {
    for (let other = 3 * triangle; triangle !== NONE && other < 3 * triangle + 3; other++)
      if (points[other] === points[corner]) fans.join(corner, other);
  });

  const sums = Array.from(indices, (): vec3 => [0, 0, 0]);
  for (const corner of indices) {
    const sum = sums[fans.find(corner)];
    vec3.scaleAndAdd(sum, sum, faceOf(corner), weights[corner]);
  }
  const normals = new Float32Array(positions.length);
  for (const corner of indices) {
    const sum = sums[fans.find(corner)];
    const own = tripleAt(source.normals, source.indices[reduction.looks[corner]]);
    normals.set(vec3.length(sum) > 0 ? vec3.normalize(normal, sum) : own, 3 * corner);
  }
  return normals;
}
