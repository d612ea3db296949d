import type { Mesh, Model } from '../model/model.ts';
import { labelTriangles } from '../model/parts.ts';
import { asSigned } from './attribute.ts';
import { distanceBetween, doubleAreaOf } from './measure.ts';
import { dot, faceNormals } from './normals.ts';
import { FLOAT_STEP } from './precision.ts';
import { weldEdges, weldWithinNodes } from './weld.ts';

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
  const { mesh, parts, materials } = model;
  const twoSided = parts.filter(({ material }) => materials[material].twoSided);
  const isExempt = labelTriangles(isDegenerate.slice(), twoSided, () => 1);
  const points = weldWithinNodes(model).indices;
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
  const faces = faceNormals({ size: 3, values: mesh.positions, rows: asSigned(mesh.indices) });
  const facesAway = (first: number): boolean =>
    [0, 1, 2].every((corner) => dot(faces, first, mesh.normals, 3 * mesh.indices[first + corner]) < 0);
  return isFlipped.map((flag, triangle) => flag || Number(!isExempt[triangle] && facesAway(3 * triangle)));
}

/** For the edge that starts at each corner: the corner at which its twin starts, if just two triangles share it. */
function pairEdges(points: Uint32Array, isExempt: Uint8Array): Int32Array {
  const { indices: edges, corners: firsts } = weldEdges(points, Int32Array.from(isExempt));
  const uses = new Uint32Array(firsts.length);
  for (const edge of edges) uses[edge]++;

  const across = new Int32Array(points.length).fill(NO_CORNER);
  edges.forEach((edge, corner) => {
    if (uses[edge] === 2 && firsts[edge] !== corner) [across[corner], across[firsts[edge]]] = [firsts[edge], corner];
  });
  return across;
}
