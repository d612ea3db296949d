import { Sphere, Vector3 } from 'three';
import { boundsOf, centreOf, radiusAbout } from '../core/model/bounds.ts';
import type { Part } from '../core/model/model.ts';

/** What there is to frame, and the height of the floor under it. */
export interface Reach {
  sphere: Sphere;
  floor: number;
}

export function reachOf(poses: Float32Array[]): Reach {
  const corners = poses.map(boundsOf).flatMap(({ min, max }) => [...min, ...max]);
  const bounds = boundsOf(Float32Array.from(corners));
  const centre = centreOf(bounds);
  const radius = Math.max(...poses.map((positions) => radiusAbout(centre, positions)));
  return { sphere: new Sphere(new Vector3(...centre), radius || 1), floor: bounds.min[1] };
}

export function cornersOf(indices: Uint32Array, { firstTriangle, triangleCount }: Part): Uint32Array {
  return indices.subarray(3 * firstTriangle, 3 * (firstTriangle + triangleCount));
}

/** A copy of the positions that these parts use. */
export function positionsOf(parts: Part[], indices: Uint32Array, positions: Float32Array): Float32Array {
  const [isTaken, taken] = [new Uint8Array(positions.length / 3), new Float32Array(positions.length)];
  let length = 0;
  for (const part of parts) {
    for (const vertex of cornersOf(indices, part)) {
      if (isTaken[vertex]) continue;
      isTaken[vertex] = 1;
      for (let axis = 0; axis < 3; axis++) taken[length++] = positions[3 * vertex + axis];
    }
  }
  return taken.subarray(0, length);
}
