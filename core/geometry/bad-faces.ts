import type { Mesh, Model } from '../model/model.ts';
import { countingUp, nextCorner } from './attribute.ts';
import { distanceBetween, doubleAreaOf } from './measure.ts';
import { FLOAT_STEP } from './precision.ts';
import { weld } from './weld.ts';

const NO_CORNER = -1;

/** A byte for each triangle: 1 where its corners lie on a line, as nearly as floats can tell. */
export function findDegenerateFaces({ positions, indices }: Mesh): Uint8Array {
  return new Uint8Array(indices.length / 3).map((_, triangle) => {
    const [a, b, c] = [indices[3 * triangle], indices[3 * triangle + 1], indices[3 * triangle + 2]];
    const grain =
      FLOAT_STEP * Math.max(Math.abs(positions[3 * a]), Math.abs(positions[3 * a + 1]), Math.abs(positions[3 * a + 2]));
    const side = Math.max(distanceBetween(positions, a, b), distanceBetween(positions, a, c));
    return Number(doubleAreaOf(positions, a, b, c) <= side * (grain + FLOAT_STEP * side));
  });
}

/**
 * A byte for each triangle: 1 where it winds against most of the surface that it is joined to, or against all three of
 * its own normals. A surface that is inside out as a whole may be a room, and a two-sided one shows no difference.
 */
export function findFlippedFaces(model: Model, isDegenerate: Uint8Array): Uint8Array {
  const isExempt = isDegenerate.slice();
  const nodes = new Int32Array(isExempt.length);
  for (const { node, material, firstTriangle, triangleCount } of model.parts) {
    nodes.fill(node, firstTriangle, firstTriangle + triangleCount);
    if (model.materials[material].twoSided) isExempt.fill(1, firstTriangle, firstTriangle + triangleCount);
  }
  const { mesh } = model;
  const points = weld([{ size: 3, values: mesh.positions, rows: mesh.indices }], nodes).indices;
  const across = pairEdges(points, isExempt);

  const isFlipped = new Uint8Array(isExempt.length);
  const isSeen = isExempt.slice();
  for (let start = 0; start < isSeen.length; start++) {
    if (isSeen[start]) continue;
    isSeen[start] = 1;
    const surface = [start];
    let flipped = 0;
    for (const triangle of surface) {
      flipped += isFlipped[triangle];
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        const neighbour = Math.floor(across[corner] / 3);
        if (across[corner] === NO_CORNER || isSeen[neighbour]) continue;
        isSeen[neighbour] = 1;
        // Neighbours that agree run along their edge in opposite directions.
        isFlipped[neighbour] = isFlipped[triangle] ^ Number(points[corner] === points[across[corner]]);
        surface.push(neighbour);
      }
    }
    if (2 * flipped > surface.length) for (const triangle of surface) isFlipped[triangle] ^= 1;
  }
  return isFlipped.map((flag, triangle) => flag || Number(!isExempt[triangle] && facesAwayFromNormals(mesh, triangle)));
}

/** For the edge that starts at each corner: the corner at which its twin starts, if just two triangles share it. */
function pairEdges(points: Uint32Array, isExempt: Uint8Array): Int32Array {
  const ends = new Uint32Array(2 * points.length);
  for (let corner = 0; corner < points.length; corner++) {
    const next = points[nextCorner(corner)];
    ends[2 * corner] = Math.min(points[corner], next);
    ends[2 * corner + 1] = Math.max(points[corner], next);
  }
  // Seen as floats, these whole numbers are as distinct as before.
  const pairs = { size: 2, values: new Float32Array(ends.buffer), rows: countingUp(points.length) };
  const { indices: edges, corners: firsts } = weld([pairs], Int32Array.from(isExempt));
  const uses = new Uint32Array(firsts.length);
  for (const edge of edges) uses[edge]++;

  const across = new Int32Array(points.length).fill(NO_CORNER);
  edges.forEach((edge, corner) => {
    if (uses[edge] === 2 && firsts[edge] !== corner) [across[corner], across[firsts[edge]]] = [firsts[edge], corner];
  });
  return across;
}

function facesAwayFromNormals({ positions, normals, indices }: Mesh, triangle: number): boolean {
  const [a, b, c] = [3 * indices[3 * triangle], 3 * indices[3 * triangle + 1], 3 * indices[3 * triangle + 2]];
  const cross = (i: number, j: number): number =>
    (positions[b + i] - positions[a + i]) * (positions[c + j] - positions[a + j]) -
    (positions[b + j] - positions[a + j]) * (positions[c + i] - positions[a + i]);
  const [x, y, z] = [cross(1, 2), cross(2, 0), cross(0, 1)];
  return [a, b, c].every((at) => x * normals[at] + y * normals[at + 1] + z * normals[at + 2] < 0);
}
