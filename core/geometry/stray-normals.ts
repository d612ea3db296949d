import { vec3 } from 'gl-matrix';
import type { Model } from '../model/model.ts';

/** Just more than at the corner of a smoothed cube. */
export const STRAY_DEGREES = 55;
/** Of a part's area. Nearly every model has a few such slivers, which do not show. */
const LEAST_SHARE = 0.05;

/** A byte for each triangle: 1 where the normal of a corner is far from the face's own. */
export function findStrayNormals(
  { mesh, parts, materials }: Model,
  isExempt: (triangle: number) => boolean,
): Uint8Array {
  const { positions, normals, indices } = mesh;
  const leastCosine = Math.cos((STRAY_DEGREES * Math.PI) / 180);
  const flags = new Uint8Array(indices.length / 3);
  const [toB, toC, face]: vec3[] = [
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ];
  for (const { material, firstTriangle, triangleCount } of parts) {
    let [stray, total] = [0, 0];
    for (let triangle = firstTriangle; triangle < firstTriangle + triangleCount; triangle++) {
      if (isExempt(triangle)) continue;
      for (let axis = 0; axis < 3; axis++) {
        const origin = positions[3 * indices[3 * triangle] + axis];
        toB[axis] = positions[3 * indices[3 * triangle + 1] + axis] - origin;
        toC[axis] = positions[3 * indices[3 * triangle + 2] + axis] - origin;
      }
      const area = Math.sqrt(vec3.squaredLength(vec3.cross(face, toB, toC)));
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        const at = 3 * indices[corner];
        const along = face[0] * normals[at] + face[1] * normals[at + 1] + face[2] * normals[at + 2];
        if ((materials[material].twoSided ? Math.abs(along) : along) < leastCosine * area) flags[triangle] = 1;
      }
      stray += flags[triangle] * area;
      total += area;
    }
    if (stray < LEAST_SHARE * total) flags.fill(0, firstTriangle, firstTriangle + triangleCount);
  }
  return flags;
}
