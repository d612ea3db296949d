import type { Model } from '../model/model.ts';
import { asSigned } from './attribute.ts';
import { areaOf } from './measure.ts';
import { dot, faceNormals } from './normals.ts';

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
  const faces = faceNormals({ size: 3, values: positions, rows: asSigned(indices) });
  for (const { material, firstTriangle, triangleCount } of parts) {
    let [stray, total] = [0, 0];
    for (let triangle = firstTriangle; triangle < firstTriangle + triangleCount; triangle++) {
      if (isExempt(triangle)) continue;
      const area = areaOf(mesh, triangle);
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        const cosine = dot(faces, 3 * triangle, normals, 3 * indices[corner]);
        if ((materials[material].twoSided ? Math.abs(cosine) : cosine) < leastCosine) flags[triangle] = 1;
      }
      stray += flags[triangle] * area;
      total += area;
    }
    if (stray < LEAST_SHARE * total) flags.fill(0, firstTriangle, firstTriangle + triangleCount);
  }
  return flags;
}
