// Whether a flat chart lies on itself, given that all its triangles face one way.

import { nextCorner } from '../attribute.ts';

export interface FlatChart {
  /** Those of its triangles. */
  corners: number[];
  /** The corners at which an edge of its border starts. */
  borders: number[];
  /** For each corner of the mesh. */
  uvs: Float32Array;
  points: Uint32Array;
}

interface Edge {
  ends: number[];
  x0: number;
  y0: number;
  x1: number;
  y1: number;
}

/** The directions that a corner covers, in radians. */
interface Wedge {
  start: number;
  width: number;
}

/** Of an edge's length, and of a radian. */
const SLACK = 1e-4;

export function liesOnItself(chart: FlatChart): boolean {
  return doCornersOverlap(chart) || doBordersMeet(chart);
}

/** As they do at the rim of a fold, though the folded triangles are left out. */
function doCornersOverlap({ corners, borders, uvs, points }: FlatChart): boolean {
  const fans = new Map(borders.map((corner): [number, Wedge[]] => [points[corner], []]));
  for (const corner of corners) fans.get(points[corner])?.push(wedgeAt(corner, uvs));
  return [...fans.values()].some((fan) => {
    const wedges = fan.filter(({ width }) => width > SLACK).sort((a, b) => a.start - b.start);
    return wedges.some(({ start, width }, at) => {
      const nextStart = wedges.at(at + 1)?.start ?? wedges[0].start + 2 * Math.PI;
      return start + width > nextStart + SLACK;
    });
  });
}

function wedgeAt(corner: number, uvs: Float32Array): Wedge {
  const [a, b, c] = [2 * corner, 2 * nextCorner(corner), 2 * nextCorner(nextCorner(corner))];
  const [bx, by, cx, cy] = [uvs[b] - uvs[a], uvs[b + 1] - uvs[a + 1], uvs[c] - uvs[a], uvs[c + 1] - uvs[a + 1]];
  return { start: Math.atan2(by, bx), width: Math.atan2(bx * cy - by * cx, bx * cx + by * cy) };
}

/** As they do on a spiral ramp. */
function doBordersMeet({ borders, uvs, points }: FlatChart): boolean {
  const edges = borders.map((start): Edge => {
    const end = nextCorner(start);
    const [left, right] = uvs[2 * start] < uvs[2 * end] ? [2 * start, 2 * end] : [2 * end, 2 * start];
    return { ends: [points[start], points[end]], x0: uvs[left], y0: uvs[left + 1], x1: uvs[right], y1: uvs[right + 1] };
  });
  edges.sort((a, b) => a.x0 - b.x0);
  return edges.some((edge, at) => {
    for (let next = at + 1; next < edges.length && edges[next].x0 <= edge.x1; next++) {
      if (doMeet(edge, edges[next])) return true;
    }
    return false;
  });
}

function doMeet(a: Edge, b: Edge): boolean {
  if (Math.min(a.y0, a.y1) > Math.max(b.y0, b.y1) || Math.min(b.y0, b.y1) > Math.max(a.y0, a.y1)) return false;
  return !a.ends.some((end) => b.ends.includes(end)) && reachesLine(a, b) && reachesLine(b, a);
}

function reachesLine({ x0, y0, x1, y1 }: Edge, line: Edge): boolean {
  const [dx, dy] = [line.x1 - line.x0, line.y1 - line.y0];
  const first = dx * (y0 - line.y0) - dy * (x0 - line.x0);
  const second = dx * (y1 - line.y0) - dy * (x1 - line.x0);
  const slack = SLACK * (dx * dx + dy * dy);
  return Math.min(first, second) <= slack && Math.max(first, second) >= -slack;
}
