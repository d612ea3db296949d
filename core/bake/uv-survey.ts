import { doubleAreaOf } from '../geometry/measure.ts';
import type { Mesh, Part } from '../model/model.ts';

/** What one part's triangles are like in a UV set. Areas on the surface are in model units, and doubled. */
export interface PartSurvey {
  part: Part;
  surfaceArea: number;
  /** The surface area of the triangles that have no area in the UV set. */
  collapsedArea: number;
  /** The bounds of the triangles that have an area both ways. */
  uMin: number;
  uMax: number;
  vMin: number;
  vMax: number;
}

/** Measures a part, and sets `isMapped` for each of its triangles that has an area on the surface and on the map. */
export function surveyPart(
  { positions, indices }: Mesh,
  uvs: Float32Array,
  part: Part,
  isMapped: Uint8Array,
): PartSurvey {
  let [surfaceArea, collapsedArea] = [0, 0];
  let [uMin, uMax, vMin, vMax] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let triangle = part.firstTriangle; triangle < part.firstTriangle + part.triangleCount; triangle++) {
    const a = indices[3 * triangle];
    const b = indices[3 * triangle + 1];
    const c = indices[3 * triangle + 2];
    const onSurface = doubleAreaOf(positions, a, b, c);
    const u = uvs[2 * a];
    const v = uvs[2 * a + 1];
    const onMap = Math.abs((uvs[2 * b] - u) * (uvs[2 * c + 1] - v) - (uvs[2 * c] - u) * (uvs[2 * b + 1] - v));
    surfaceArea += onSurface;
    if (onMap === 0) collapsedArea += onSurface;
    if (onMap === 0 || onSurface === 0) continue;
    isMapped[triangle] = 1;
    uMin = Math.min(uMin, u, uvs[2 * b], uvs[2 * c]);
    uMax = Math.max(uMax, u, uvs[2 * b], uvs[2 * c]);
    vMin = Math.min(vMin, v, uvs[2 * b + 1], uvs[2 * c + 1]);
    vMax = Math.max(vMax, v, uvs[2 * b + 1], uvs[2 * c + 1]);
  }
  return { part, surfaceArea, collapsedArea, uMin, uMax, vMin, vMax };
}

export type UvBounds = Pick<PartSurvey, 'uMin' | 'uMax' | 'vMin' | 'vMax'>;

export function boundsOfAll(surveys: PartSurvey[]): UvBounds {
  return surveys.reduce<UvBounds>(
    (all, one) => ({
      uMin: Math.min(all.uMin, one.uMin),
      uMax: Math.max(all.uMax, one.uMax),
      vMin: Math.min(all.vMin, one.vMin),
      vMax: Math.max(all.vMax, one.vMax),
    }),
    surveys[0],
  );
}
