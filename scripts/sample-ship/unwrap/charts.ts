import { Box2, MathUtils, Vector2, Vector3 } from 'three';
import type { Triangle } from '../modelling/mesh.ts';
import type { Finish } from '../painting/finishes.ts';
import { areaVector, edgesOf, flattenAlong } from '../modelling/polygon.ts';

/** Connected triangles laid flat, with their corners in metres. */
export type Chart = Map<Triangle, Vector2[]>;

/** Texel density of what faces straight down, and of dark or plain parts, against the armour on top. */
const UNDERSIDE_DENSITY = 0.66;
const PLAIN_DENSITY = 0.7;
const PLAIN_FINISHES = new Set<Finish>(['frame', 'duct', 'throat', 'plasma']);

function isPlain({ face }: Triangle): boolean {
  return PLAIN_FINISHES.has(face.finish);
}

/** How far a face may lean from its chart's plane. Bevels may lean more: a chart of their own would be all gutter. */
function greatestLean({ face }: Triangle): number {
  const longestEdge = Math.max(...edgesOf(face.outline).map(([from, to]) => from.distanceTo(to)));
  const width = areaVector(face.outline).length() / longestEdge;
  return MathUtils.degToRad(width < 0.35 ? 68 : 40);
}

function liesBeyondAnEdge(corners: Vector2[], others: Vector2[]): boolean {
  return edgesOf(corners).some(([from, to]) =>
    others.every((other) => (to.x - from.x) * (other.y - from.y) - (to.y - from.y) * (other.x - from.x) < 1e-9),
  );
}

function growChart(seed: Triangle, free: Set<Triangle>): Chart {
  const flatten = flattenAlong(seed.normal);
  const chart: Chart = new Map([[seed, seed.points.map(flatten)]]);
  free.delete(seed);
  for (const member of chart.keys()) {
    for (const next of member.neighbours) {
      if (!next || !free.has(next) || next.normal.angleTo(seed.normal) > greatestLean(next)) continue;
      // A seam between dark and light keeps that edge as sharp as the geometry.
      if (isPlain(next) !== isPlain(seed)) continue;
      const corners = next.points.map(flatten);
      const clear = (placed: Vector2[]): boolean =>
        liesBeyondAnEdge(placed, corners) || liesBeyondAnEdge(corners, placed);
      if (![...chart.values()].every(clear)) continue;
      chart.set(next, corners);
      free.delete(next);
    }
  }
  return chart;
}

export function boundsOf(chart: Chart): Box2 {
  return new Box2().setFromPoints([...chart.values()].flat());
}

export function mapCorners(chart: Chart, move: (corner: Vector2) => Vector2): Chart {
  return new Map([...chart].map(([triangle, corners]) => [triangle, corners.map((corner) => move(corner.clone()))]));
}

export function turned(chart: Chart, angle: number): Chart {
  return mapCorners(chart, (corner) => corner.rotateAround(new Vector2(), angle));
}

function densityOf(chart: Chart): number {
  const facing = [...chart.keys()].reduce((sum, { normal, area }) => sum.addScaledVector(normal, area), new Vector3());
  const downwards = MathUtils.smoothstep(-facing.normalize().y, 0, 0.6);
  return MathUtils.lerp([...chart.keys()].every(isPlain) ? PLAIN_DENSITY : 1, UNDERSIDE_DENSITY, downwards);
}

/** Splits the ship into charts, each projected onto the plane of its largest triangle. */
export function makeCharts(triangles: Triangle[]): Chart[] {
  // Rounded, so that the order of equal triangles does not hang on the last bit of their areas.
  const free = new Set(triangles.toSorted((a, b) => Math.round(b.area * 1e4) - Math.round(a.area * 1e4)));
  const charts: Chart[] = [];
  for (const seed of free) {
    const chart = growChart(seed, free);
    const density = densityOf(chart);
    charts.push(mapCorners(chart, (corner) => corner.multiplyScalar(density)));
  }
  return charts;
}
