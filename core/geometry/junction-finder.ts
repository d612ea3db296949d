import { inherited } from '../model/inherited.ts';
import type { Model } from '../model/model.ts';
import { labelTriangles } from '../model/parts.ts';
import { gather } from './attribute.ts';
import { distanceBetween, doubleAreaOf } from './measure.ts';
import { PointTree } from './point-tree.ts';
import { precisionOf, type Precision } from './precision.ts';
import { weld } from './weld.ts';

/** A junction is this many times nearer to its edge than to the other two, so a split never turns a sliver over. */
const CLEARANCE = 4;

export interface Junction {
  point: number;
  /** How far along the edge it lies, from 0 to 1. */
  share: number;
}

/** Points that no stored triangle has, but that lie on the edge of one. */
export interface Visitors {
  /** Three numbers each. */
  points: number[];
  /** The triangle of each. */
  triangles: number[];
  precision: Precision;
}

/** Knows the model's points, which are its distinct positions, and which of them lie on an edge. */
export class JunctionFinder {
  /** Three floats a point. */
  readonly points: Float32Array;
  readonly pointOfCorner: Uint32Array;
  readonly precision: Precision;
  private readonly bodyOfPoint: Uint32Array;
  private readonly tree: PointTree;

  constructor(model: Model, visitors?: Visitors) {
    const positions = { size: 3, values: model.mesh.positions, rows: model.mesh.indices };
    const bodies = bodiesOfTriangles(model);
    const { indices, corners } = weld([positions], bodies);
    this.points = gather(positions, corners);
    this.pointOfCorner = indices;
    this.bodyOfPoint = corners.map((corner) => bodies[Math.floor(corner / 3)]);
    if (visitors) {
      this.points = Float32Array.from([...this.points, ...visitors.points]);
      this.bodyOfPoint = Uint32Array.from([...this.bodyOfPoint, ...visitors.triangles.map((at) => bodies[at])]);
    }
    this.tree = new PointTree(this.points);
    this.precision = visitors?.precision ?? precisionOf(this.points);
  }

  /** The junctions on the edge from `a` to `b` of the triangle whose third point is `c`. One with no area has none. */
  onEdge(a: number, b: number, c: number): Junction[] {
    const { points, bodyOfPoint } = this;
    const { grain, tolerance } = this.precision;
    const length = distanceBetween(points, a, b);
    const [besideA, besideB] = [distanceBetween(points, a, c), distanceBetween(points, b, c)];
    const area = doubleAreaOf(points, a, b, c);
    const junctions: Junction[] = [];
    if (length <= 2 * tolerance || area <= grain * Math.max(length, besideA, besideB)) return junctions;

    const reach = Math.min(tolerance, area / Math.max(besideA, besideB) / (CLEARANCE - 1));
    for (const point of this.tree.along(a, b, reach)) {
      const offset = doubleAreaOf(points, a, b, point) / length;
      const along = (distanceBetween(points, a, point) ** 2 - distanceBetween(points, b, point) ** 2) / length;
      const clearance = Math.min(
        doubleAreaOf(points, a, c, point) / besideA,
        doubleAreaOf(points, b, c, point) / besideB,
      );
      const isOnEdge = offset <= reach && Math.abs(along) < length - 2 * tolerance;
      if (isOnEdge && clearance > Math.max(CLEARANCE * offset, grain) && bodyOfPoint[point] === bodyOfPoint[a]) {
        junctions.push({ point, share: (1 + along / length) / 2 });
      }
    }
    return junctions;
  }
}

/** Triangles that always move together have the same body. Where two bodies touch, they do so only for now. */
function bodiesOfTriangles({ mesh, nodes, parts, clips = [] }: Model): Int32Array {
  const moved = new Set(clips.flatMap(({ tracks }) => tracks.map(({ node }) => node)));
  const carriers = inherited(nodes, (_, node) => (moved.has(node) ? node + 1 : undefined));
  return labelTriangles(new Int32Array(mesh.indices.length / 3), parts, ({ node, firstTriangle }) => {
    const vertex = mesh.indices[3 * firstTriangle];
    const bends = nodes[node].morphWeights ?? mesh.skin?.weights.subarray(4 * vertex, 4 * vertex + 4).some(Boolean);
    return bends ? nodes.length + node + 1 : (carriers[node] ?? 0);
  });
}
