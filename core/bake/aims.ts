import { nextCorner } from '../geometry/attribute.ts';
import { addScaled, dot } from '../geometry/normals.ts';
import { weldWithinNodes } from '../geometry/weld.ts';
import type { Model } from '../model/model.ts';

/** An average that leans farther than this cosine from a vertex's own normal joins the two sides of a sheet. */
const LEAST_AGREEMENT = 0.1;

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
  const places = weldWithinNodes(model);
  const sums = new Float32Array(3 * places.corners.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner];
    const angle = angleAt(positions, vertex, indices[nextCorner(corner)], indices[nextCorner(nextCorner(corner))]);
    addScaled(sums, 3 * places.indices[corner], normals, 3 * vertex, angle);
  }
  const averaged = normals.slice();
  for (let corner = 0; corner < indices.length; corner++) {
    const [from, to] = [3 * places.indices[corner], 3 * indices[corner]];
    const length = Math.hypot(sums[from], sums[from + 1], sums[from + 2]);
    if (length < 1e-3 || dot(sums, from, normals, to) < LEAST_AGREEMENT * length) continue;
    for (let axis = 0; axis < 3; axis++) averaged[to + axis] = sums[from + axis] / length;
  }
  return averaged;
}
