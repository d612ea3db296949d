// The definition of the bake, with nothing clever: every ray of a texel against every triangle, in double precision.

import type { AlphaMask, BakeSubject } from '../../core/bake/subject.ts';
import { boundsOf, diagonalOf } from '../../core/model/bounds.ts';
import type { Mesh, Vec3 } from '../../core/model/model.ts';
import { add, axesAbout, cross, dot, scale, subtract, unit } from './vectors.ts';

export interface Spot {
  /** Its place in the map. */
  texel: number;
  origin: Vec3;
  normal: Vec3;
  face: Vec3;
}

const RAYS = 2048;
const LIFT = 1e-5;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Cosine-weighted about z. */
const DIRECTIONS = Array.from({ length: RAYS }, (_, ray): Vec3 => {
  const share = (ray + 0.5) / RAYS;
  const radius = Math.sqrt(share);
  return [radius * Math.cos(ray * GOLDEN_ANGLE), radius * Math.sin(ray * GOLDEN_ANGLE), Math.sqrt(1 - share)];
});

const AXES = [0, 1, 2].map((axis) => Float64Array.from(DIRECTIONS, (direction) => direction[axis]));

function trianglesOf({ indices }: Mesh): number[][] {
  return Array.from({ length: indices.length / 3 }, (_, index) => [...indices.subarray(3 * index, 3 * index + 3)]);
}

function vectorAt(values: Float32Array, vertex: number): Vec3 {
  return [values[3 * vertex], values[3 * vertex + 1], values[3 * vertex + 2]];
}

/** The surface under every texel whose centre a triangle covers. */
export function coveredSpots(mesh: Mesh, size: number): Spot[] {
  const [uvs] = mesh.uvSets;
  const lift = LIFT * diagonalOf(boundsOf(mesh.positions));
  const spots = new Map<number, Spot>();
  for (const vertices of trianglesOf(mesh)) {
    const xs = vertices.map((vertex) => uvs[2 * vertex] * size - 0.5);
    const ys = vertices.map((vertex) => (1 - uvs[2 * vertex + 1]) * size - 0.5);
    const area = (xs[1] - xs[0]) * (ys[2] - ys[0]) - (xs[2] - xs[0]) * (ys[1] - ys[0]);
    if (area === 0) continue;
    const [a, b, c] = vertices.map((vertex) => vectorAt(mesh.positions, vertex));
    const winding = unit(cross(subtract(b, a), subtract(c, a)));
    for (let y = Math.ceil(Math.min(...ys)); y <= Math.max(...ys); y++) {
      for (let x = Math.ceil(Math.min(...xs)); x <= Math.max(...xs); x++) {
        const shares = [1, 2, 0].map((from) => {
          const to = (from + 1) % 3;
          return ((xs[from] - x) * (ys[to] - y) - (xs[to] - x) * (ys[from] - y)) / area;
        });
        const texel = y * size + x;
        if (Math.min(...shares) < -1e-9 || spots.has(texel)) continue;
        const blend = (values: Float32Array): Vec3 =>
          vertices.reduce<Vec3>((sum, vertex, corner) => add(sum, vectorAt(values, vertex), shares[corner]), [0, 0, 0]);
        const normal = unit(blend(mesh.normals));
        const face = scale(winding, Math.sign(dot(winding, normal)));
        spots.set(texel, { texel, origin: add(blend(mesh.positions), face, lift), normal, face });
      }
    }
  }
  return [...spots.values()];
}

const isBeyond = (places: number[], reach: number): boolean =>
  Math.min(...places) > reach || Math.max(...places) < -reach;

/** Takes the shares of a triangle's three corners. */
type HoleTest = (shares: Vec3) => boolean;

function holeTestOf({ uvSets }: Mesh, vertices: number[], masks: AlphaMask[]): HoleTest {
  const texelAlong = (share: number, length: number): number => Math.floor((share - Math.floor(share)) * length);
  return (shares) =>
    masks.some(({ width, height, solid, uv, transform: t }) => {
      const [u, v] = [0, 1].map((axis) =>
        vertices.reduce((sum, vertex, corner) => sum + shares[corner] * uvSets[uv][2 * vertex + axis], 0),
      );
      const row = height - 1 - texelAlong(t[3] * u + t[4] * v + t[5], height);
      return !solid[row * width + texelAlong(t[0] * u + t[1] * v + t[2], width)];
    });
}

/** From 0 to 1 for each spot, with no regard to what is inside other geometry. Distances are in model units. */
export function bruteForce(
  { model, masks, raw }: BakeSubject,
  spots: Spot[],
  minDistance: number,
  maxDistance: number,
): number[] {
  const { mesh, parts } = model;
  const materials = parts.flatMap(({ material, triangleCount }) =>
    Array.from({ length: triangleCount }, () => material),
  );
  const triangles = trianglesOf(mesh).map((vertices, index) => {
    const ownMasks = raw ? undefined : masks?.[materials[index]];
    const corners = vertices.map((vertex) => vectorAt(mesh.positions, vertex));
    return { corners, isHole: ownMasks?.length ? holeTestOf(mesh, vertices, ownMasks) : undefined };
  });
  return spots.map(({ origin, normal, face }) => {
    const [tangent, bitangent] = axesAbout(normal);
    const up: Vec3 = raw ? [0, 0, 1] : [dot(face, tangent), dot(face, bitangent), dot(face, normal)];
    const isOpen = Uint8Array.from(DIRECTIONS.map((direction) => Number(dot(direction, up) > 0)));
    const countOpen = (): number => isOpen.reduce((sum, open) => sum + open, 0);
    const sky = countOpen();
    for (const { corners, isHole } of triangles) {
      const [a, b, c] = corners
        .map((corner) => subtract(corner, origin))
        .map((offset): Vec3 => [dot(offset, tangent), dot(offset, bitangent), dot(offset, normal)]);
      if (Math.max(a[2], b[2], c[2]) <= 0) continue;
      if ([0, 1, 2].some((axis) => isBeyond([a[axis], b[axis], c[axis]], maxDistance))) continue;
      const volume = dot(a, cross(b, c));
      const [towardsA, towardsB, towardsC] = [cross(b, c), cross(c, a), cross(a, b)].map((n) => scale(n, 1 / volume));
      closeHits(isOpen, towardsA, towardsB, towardsC, minDistance, maxDistance, isHole);
    }
    return countOpen() / sky;
  });
}

/** A direction meets a triangle when it is a sum of positive shares of the corners, and does so at 1 / their total. */
function closeHits(
  isOpen: Uint8Array,
  [ax, ay, az]: Vec3,
  [bx, by, bz]: Vec3,
  [cx, cy, cz]: Vec3,
  min: number,
  max: number,
  isHole?: HoleTest,
): void {
  const [xs, ys, zs] = AXES;
  for (let ray = 0; ray < RAYS; ray++) {
    const a = ax * xs[ray] + ay * ys[ray] + az * zs[ray];
    if (a < 0) continue;
    const b = bx * xs[ray] + by * ys[ray] + bz * zs[ray];
    const c = cx * xs[ray] + cy * ys[ray] + cz * zs[ray];
    const total = a + b + c;
    if (b < 0 || c < 0 || total * min > 1 || total * max < 1) continue;
    if (!isHole?.([a / total, b / total, c / total])) isOpen[ray] = 0;
  }
}
