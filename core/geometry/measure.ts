import type { Mesh } from '../model/model.ts';

export function distanceBetween(points: Float32Array, a: number, b: number): number {
  const x = points[3 * b] - points[3 * a];
  const y = points[3 * b + 1] - points[3 * a + 1];
  const z = points[3 * b + 2] - points[3 * a + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** Twice the area of the triangle between three points. `cross` gets its normal, at that length. */
export function doubleAreaOf(positions: Float32Array, a: number, b: number, c: number, cross?: Float64Array): number {
  const ux = positions[3 * b] - positions[3 * a];
  const uy = positions[3 * b + 1] - positions[3 * a + 1];
  const uz = positions[3 * b + 2] - positions[3 * a + 2];
  const vx = positions[3 * c] - positions[3 * a];
  const vy = positions[3 * c + 1] - positions[3 * a + 1];
  const vz = positions[3 * c + 2] - positions[3 * a + 2];
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  if (cross) {
    cross[0] = x;
    cross[1] = y;
    cross[2] = z;
  }
  return Math.sqrt(x * x + y * y + z * z);
}

export const areaOf = ({ positions, indices }: Mesh, triangle: number): number =>
  doubleAreaOf(positions, indices[3 * triangle], indices[3 * triangle + 1], indices[3 * triangle + 2]) / 2;

export const triangleAreasOf = (mesh: Mesh): Float64Array =>
  new Float64Array(mesh.indices.length / 3).map((_, triangle) => areaOf(mesh, triangle));

/** A triangle's area on its map, which is negative where it is mirrored there. */
export function uvAreaOf(uvs: Float32Array, indices: Uint32Array, triangle: number): number {
  const a = 2 * indices[3 * triangle];
  const b = 2 * indices[3 * triangle + 1];
  const c = 2 * indices[3 * triangle + 2];
  return ((uvs[b] - uvs[a]) * (uvs[c + 1] - uvs[a + 1]) - (uvs[c] - uvs[a]) * (uvs[b + 1] - uvs[a + 1])) / 2;
}

/** To the plane where the point lies over the triangle whose nine floats start at `at`, and else to the nearest edge. */
export function squaredDistanceToTriangle(corners: Float32Array, at: number, x: number, y: number, z: number): number {
  const ux = corners[at + 3] - corners[at];
  const uy = corners[at + 4] - corners[at + 1];
  const uz = corners[at + 5] - corners[at + 2];
  const vx = corners[at + 6] - corners[at];
  const vy = corners[at + 7] - corners[at + 1];
  const vz = corners[at + 8] - corners[at + 2];
  const px = x - corners[at];
  const py = y - corners[at + 1];
  const pz = z - corners[at + 2];
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const area = nx * nx + ny * ny + nz * nz;
  const b = nx * (py * vz - pz * vy) + ny * (pz * vx - px * vz) + nz * (px * vy - py * vx);
  const c = nx * (uy * pz - uz * py) + ny * (uz * px - ux * pz) + nz * (ux * py - uy * px);
  if (b >= 0 && c >= 0 && b + c < area) return (px * nx + py * ny + pz * nz) ** 2 / area;
  return Math.min(
    toEdge(px, py, pz, ux, uy, uz),
    toEdge(px, py, pz, vx, vy, vz),
    toEdge(px - ux, py - uy, pz - uz, vx - ux, vy - uy, vz - uz),
  );
}

/** Squared. The point and the edge's end count from its start. */
function toEdge(x: number, y: number, z: number, ex: number, ey: number, ez: number): number {
  const share = Math.min(Math.max((x * ex + y * ey + z * ez) / (ex * ex + ey * ey + ez * ez) || 0, 0), 1);
  return (x - share * ex) ** 2 + (y - share * ey) ** 2 + (z - share * ez) ** 2;
}
