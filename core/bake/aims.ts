import { weld } from '../geometry/weld.ts';
import type { Model } from '../model/model.ts';

/** An average that leans farther than this cosine from a vertex's own normal joins the two sides of a sheet. */
const LEAST_AGREEMENT = 0.1;

/** A number for each corner, which is the same where corners of one object are in one place. */
export function placesOfCorners({ mesh, parts }: Model): { indices: Uint32Array; count: number } {
  const owners = new Int32Array(mesh.indices.length / 3).fill(-1);
  for (const { node, firstTriangle, triangleCount } of parts)
    owners.fill(node, firstTriangle, firstTriangle + triangleCount);
  const { indices, corners } = weld([{ size: 3, values: mesh.positions, rows: mesh.indices }], owners);
  return { indices, count: corners.length };
}

function angleAt(positions: Float32Array, own: number, next: number, last: number): number {
  let [product, nextSquare, lastSquare] = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const toNext = positions[3 * next + axis] - positions[3 * own + axis];
    const toLast = positions[3 * last + axis] - positions[3 * own + axis];
    product += toNext * toLast;
    nextSquare += toNext * toNext;
    lastSquare += toLast * toLast;
  }
  return Math.acos(Math.max(-1, Math.min(1, product / Math.sqrt(nextSquare * lastSquare)))) || 0;
}

/** For each vertex, the mean of the normals that meet there. Rays that follow these leave no gap at a hard edge. */
export function averagedNormals(model: Model): Float32Array {
  const { positions, normals, indices } = model.mesh;
  const places = placesOfCorners(model);
  const sums = new Float32Array(3 * places.count);
  for (let corner = 0; corner < indices.length; corner++) {
    const first = corner - (corner % 3);
    const vertex = indices[corner];
    const angle = angleAt(positions, vertex, indices[first + ((corner + 1) % 3)], indices[first + ((corner + 2) % 3)]);
    for (let axis = 0; axis < 3; axis++) sums[3 * places.indices[corner] + axis] += angle * normals[3 * vertex + axis];
  }
  const averaged = normals.slice();
  for (let corner = 0; corner < indices.length; corner++) {
    const [from, to] = [3 * places.indices[corner], 3 * indices[corner]];
    const length = Math.hypot(sums[from], sums[from + 1], sums[from + 2]);
    const agreement = sums[from] * normals[to] + sums[from + 1] * normals[to + 1] + sums[from + 2] * normals[to + 2];
    if (length < 1e-3 || agreement < LEAST_AGREEMENT * length) continue;
    for (let axis = 0; axis < 3; axis++) averaged[to + axis] = sums[from + axis] / length;
  }
  return averaged;
}
