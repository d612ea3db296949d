import type { Mesh } from '../../model/model.ts';
import { nextCorner } from '../attribute.ts';
import { dot } from '../normals.ts';
import { weld, weldEdges } from '../weld.ts';

export const NONE = -1;
/** Below this angle an edge does not count as hard, or each facet of a curved surface would be a chart. */
const HARD_COSINE = Math.cos((40 * Math.PI) / 180);
/** Of the triangles at one edge. Any number may share it. */
const MOST_TRIES = 4;

/** How triangles join, by position alone, so that the seams of other UV sets do not count. */
export interface Joins {
  /** For each corner, a number that all corners at its position share. */
  points: Uint32Array;
  /** For each corner, a number for the edge that starts there. It differs in its last bit when run the other way. */
  edges: Uint32Array;
  /** For each corner, the triangle across that edge, or NONE. */
  neighbours: Int32Array;
}

/** Whether two corners at one position must lie in different charts. */
export type Seams = (corner: number, other: number) => boolean;

/** A hard edge joins nothing, since one texel would have to serve both its sides. */
export function joinsOf({ positions, normals, indices }: Mesh, isSeam?: Seams): Joins {
  const { indices: points } = weld([{ size: 3, values: positions, rows: indices }]);
  const runsUp = (corner: number): boolean => points[corner] < points[nextCorner(corner)];
  const edges = weldEdges(points).indices.map((edge, corner) => 2 * edge + Number(runsUp(corner)));

  function isSoft(corner: number, other: number): boolean {
    if (isSeam?.(corner, other)) return false;
    return dot(normals, 3 * indices[corner], normals, 3 * indices[other]) > HARD_COSINE;
  }

  const neighbours = new Int32Array(indices.length).fill(NONE);
  // The corners of each edge are chained, newest first. There are several where a sheet has two sides, or lies twice.
  const newest = new Int32Array(2 * indices.length).fill(NONE);
  const older = new Int32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++) {
    let other = newest[edges[corner] ^ 1];
    for (let tries = 0; other !== NONE && tries < MOST_TRIES; tries++, other = older[other]) {
      if (neighbours[other] !== NONE || !isSoft(corner, nextCorner(other)) || !isSoft(nextCorner(corner), other))
        continue;
      neighbours[corner] = Math.floor(other / 3);
      neighbours[other] = Math.floor(corner / 3);
      break;
    }
    older[corner] = newest[edges[corner]];
    newest[edges[corner]] = corner;
  }
  return { points, edges, neighbours };
}
