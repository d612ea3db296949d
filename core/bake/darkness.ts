import { vec3 } from 'gl-matrix';
import { boundsOfParts } from '../geometry/floor.ts';
import { areaOf } from '../geometry/measure.ts';
import { centreOf } from '../model/bounds.ts';
import type { Model } from '../model/model.ts';
import { trianglesOf } from '../model/parts.ts';
import { fullOf, type Occlusion } from './kinds.ts';

const NEARLY_BLACK = 0.1;
const MOST_SAMPLES = 2000;

/** Why the map of the model's parts is nearly all black, if it is. */
export function explainDarkness(model: Model, map: Occlusion): string[] {
  if (!(meanOf(model, map) < NEARLY_BLACK)) return [];
  const why = facesInwards(model)
    ? 'the faces point inwards, so the model is inside out or is a sealed room. Flip its normals, or for a room'
    : 'the surface is enclosed, or lies against another. Make what covers it receive only, or';
  return [`the occlusion is nearly all black: ${why} lower the maximum distance`];
}

/** By area, at the middles of triangles. */
function meanOf({ mesh, parts }: Model, { size, uvSet, openness }: Occlusion): number {
  const { indices, uvSets } = mesh;
  const step = Math.ceil(indices.length / 3 / MOST_SAMPLES);
  let [light, total] = [0, 0];
  for (const triangle of trianglesOf(parts)) {
    if (triangle % step !== 0) continue;
    const [a, b, c] = indices.subarray(3 * triangle, 3 * triangle + 3);
    const [column, row] = [0, 1].map((axis) => {
      const middle = (uvSets[uvSet][2 * a + axis] + uvSets[uvSet][2 * b + axis] + uvSets[uvSet][2 * c + axis]) / 3;
      return Math.min(Math.floor(size * (middle - Math.floor(middle))), size - 1);
    });
    const area = areaOf(mesh, triangle);
    light += area * openness[(size - 1 - row) * size + column];
    total += area;
  }
  return light / total / fullOf(openness);
}

/** The volume that the faces enclose is negative then. */
function facesInwards({ mesh, parts }: Model): boolean {
  const centre = centreOf(boundsOfParts(mesh, parts));
  const [a, b, c] = [vec3.create(), vec3.create(), vec3.create()];
  let volume = 0;
  for (const triangle of trianglesOf(parts)) {
    [a, b, c].forEach((point, corner) => {
      const at = 3 * mesh.indices[3 * triangle + corner];
      vec3.subtract(point, mesh.positions.subarray(at, at + 3), centre);
    });
    volume += vec3.dot(a, vec3.cross(b, b, c));
  }
  return volume < 0;
}
