import { vec3 } from 'gl-matrix';
import { boundsOfParts } from '../geometry/floor.ts';
import { doubleAreaOf } from '../geometry/measure.ts';
import { centreOf } from '../model/bounds.ts';
import type { Model } from '../model/model.ts';

const NEARLY_BLACK = 0.1;
const MOST_SAMPLES = 2000;

interface Occlusion {
  size: number;
  uvSet: number;
  /** Top row first. */
  openness: Uint8Array | Uint16Array;
}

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
  const { positions, indices, uvSets } = mesh;
  const step = Math.ceil(indices.length / 3 / MOST_SAMPLES);
  let [light, total] = [0, 0];
  for (const { firstTriangle, triangleCount } of parts) {
    for (
      let triangle = step * Math.ceil(firstTriangle / step);
      triangle < firstTriangle + triangleCount;
      triangle += step
    ) {
      const [a, b, c] = indices.subarray(3 * triangle, 3 * triangle + 3);
      const [column, row] = [0, 1].map((axis) => {
        const middle = (uvSets[uvSet][2 * a + axis] + uvSets[uvSet][2 * b + axis] + uvSets[uvSet][2 * c + axis]) / 3;
        return Math.min(Math.floor(size * (middle - Math.floor(middle))), size - 1);
      });
      const area = doubleAreaOf(positions, a, b, c);
      light += area * openness[(size - 1 - row) * size + column];
      total += area;
    }
  }
  return light / total / (256 ** openness.BYTES_PER_ELEMENT - 1);
}

/** The volume that the faces enclose is negative then. */
function facesInwards({ mesh, parts }: Model): boolean {
  const centre = centreOf(boundsOfParts(mesh, parts));
  const [a, b, c] = [vec3.create(), vec3.create(), vec3.create()];
  let volume = 0;
  for (const { firstTriangle, triangleCount } of parts) {
    for (let first = 3 * firstTriangle; first < 3 * (firstTriangle + triangleCount); first += 3) {
      [a, b, c].forEach((point, corner) => {
        for (let axis = 0; axis < 3; axis++)
          point[axis] = mesh.positions[3 * mesh.indices[first + corner] + axis] - centre[axis];
      });
      volume += vec3.dot(a, vec3.cross(b, b, c));
    }
  }
  return volume < 0;
}
