import cdt2d from 'cdt2d';
import { Line3, MathUtils, Vector2, Vector3 } from 'three';
import {
  areaVector,
  distanceToSegment,
  edgesOf,
  flattenAlong,
  normalOf,
  type Pair,
  VertexPool,
  WELD_DISTANCE,
} from './polygon.ts';
import type { Face } from './selection.ts';

/** One object of the ship, Y up with the nose towards +Z. */
export interface Part {
  name: string;
  parent?: string;
  faces: Face[];
}

export interface Triangle {
  part: Part;
  face: Face;
  /** Indices into the mesh's positions, and the positions themselves. */
  vertices: number[];
  points: Vector3[];
  normal: Vector3;
  area: number;
  /** The triangle across each edge. */
  neighbours: (Triangle | undefined)[];
  smoothingGroup: number;
  normals: Vector3[];
  uvs: Vector2[];
}

export interface Mesh {
  part: Part;
  positions: Vector3[];
  triangles: Triangle[];
}

/** Splits an edge at every vertex that lies on it, which is what keeps T-junctions out of the mesh. */
function splitEdge([from, to]: Pair, positions: Vector3[]): Pair[] {
  const line = new Line3(positions[from], positions[to]);
  const stops = [...positions.keys()]
    .filter((at) => distanceToSegment(positions[at], line) < WELD_DISTANCE)
    .sort((a, b) => positions[a].distanceTo(line.start) - positions[b].distanceTo(line.start));
  return edgesOf(stops).slice(0, -1);
}

function triangulate(loops: number[][], normal: Vector3, positions: Vector3[]): number[][] {
  // Where a hole runs along the outline or along another hole, the two edges cancel.
  const border = new Map<string, Pair>();
  for (const edge of loops.flatMap(edgesOf).filter(([from, to]) => from !== to)) {
    for (const piece of splitEdge(edge, positions)) {
      const key = String(piece.toSorted((a, b) => a - b));
      if (!border.delete(key)) border.set(key, piece);
    }
  }
  const used = [...new Set([...border.values()].flat())];
  const flatten = flattenAlong(normal);
  const points = used.map((vertex) => flatten(positions[vertex]).toArray());
  const edges = [...border.values()].map((edge) => edge.map((vertex) => used.indexOf(vertex)));
  return cdt2d(points, edges, { exterior: false })
    .map((corners) => corners.map((corner) => used[corner]))
    .map((vertices) => (normalOf(vertices.map((at) => positions[at])).dot(normal) > 0 ? vertices : vertices.reverse()));
}

function linkNeighbours(triangles: Triangle[]): void {
  const owners = new Map(triangles.flatMap((owner) => edgesOf(owner.vertices).map((edge) => [String(edge), owner])));
  for (const triangle of triangles) {
    triangle.neighbours = edgesOf(triangle.vertices).map(([from, to]) => owners.get(String([to, from])));
  }
}

/** Bands of a lathe are round; everything else is hard-edged unless nearly flat. */
function blends(a: Triangle, b: Triangle): boolean {
  const round = a.face.band !== undefined && a.face.band === b.face.band;
  return round || a.normal.angleTo(b.normal) < MathUtils.degToRad(3);
}

/** Gives each smooth patch a group that no patch touching it has, and normals weighted by corner angle as in Max. */
function smooth(triangles: Triangle[], vertexCount: number): void {
  const groupsAt = Array.from({ length: vertexCount }, () => new Set<number>());
  for (const seed of triangles) {
    if (seed.smoothingGroup > 0) continue;
    const patch = new Set([seed]);
    for (const member of patch) {
      for (const other of member.neighbours) if (other && blends(member, other)) patch.add(other);
    }
    const sums = new Map<number, Vector3>();
    for (const member of patch) {
      member.normals = member.vertices.map((vertex, corner) => {
        const [next, last] = [1, 2].map((step) =>
          member.points[(corner + step) % 3].clone().sub(member.points[corner]),
        );
        const sum = sums.get(vertex) ?? new Vector3();
        sums.set(vertex, sum);
        return sum.addScaledVector(member.normal, next.angleTo(last));
      });
    }
    let group = 1;
    while ([...sums.keys()].some((vertex) => groupsAt[vertex].has(group))) group++;
    for (const member of patch) member.smoothingGroup = group;
    for (const [vertex, sum] of sums) {
      sum.normalize();
      groupsAt[vertex].add(group);
    }
  }
}

/** Welds and triangulates a part. Its UVs are left for the unwrapper. */
export function buildMesh(part: Part): Mesh {
  const pool = new VertexPool();
  const loops = part.faces.map((face) =>
    [face.outline, ...face.holes].map((loop) => loop.map((point) => pool.indexOf(point))),
  );
  const triangles = part.faces.flatMap((face, index) =>
    triangulate(loops[index], normalOf(face.outline), pool.points).map((vertices): Triangle => {
      const points = vertices.map((vertex) => pool.points[vertex]);
      const shape = { points, normal: normalOf(points), area: areaVector(points).length() };
      return { part, face, vertices, ...shape, neighbours: [], smoothingGroup: 0, normals: [], uvs: [] };
    }),
  );
  linkNeighbours(triangles);
  smooth(triangles, pool.points.length);
  return { part, positions: pool.points, triangles };
}
