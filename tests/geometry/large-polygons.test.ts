import { describe, expect, test } from 'vitest';
import { asSigned, countingUp } from '../../core/geometry/attribute.ts';
import { cutPolygons, cutWithHoles, unrollStrip } from '../../core/geometry/triangulate.ts';
import { orderForVertexCache } from '../../core/geometry/vertex-cache.ts';
import { buildShape } from '../../pipeline/open/shapes.ts';

type Point = [number, number];

const points = (count: number, pointAt: (at: number) => Point): Point[] =>
  Array.from({ length: count }, (_, at) => pointAt(at));
const polar = (turns: number, radius: number): Point => [
  radius * Math.cos(2 * Math.PI * turns),
  radius * Math.sin(2 * Math.PI * turns),
];
const round = (count: number, radiusAt: (at: number) => number): Point[] =>
  points(count, (at) => polar(at / count, radiusAt(at)));
const noise = (at: number): number => Math.abs(Math.sin(at * at) * 1e4) % 1;
const closed = (ring: Point[]): Point[] => [...ring, ring[0]];

const SHAPES: Record<string, (count: number) => Point[]> = {
  'a circle, which rounding dents': (count) => round(count, () => 100),
  'a circle on a coarse grid': (count) =>
    round(count, () => count / 20).map(([x, y]) => [Math.round(x), Math.round(y)]),
  'a bar, with corners along its sides': (count) =>
    points(count, (at) => (at < count / 2 ? [at, 0] : [count - 1 - at, 100])),
  'a star': (count) => round(count, (at) => (at % 2 ? 100 : 50)),
  'a ragged star': (count) => round(count, (at) => 1 + 99 * noise(at)),
  'a comb': (count) => [...points(count, (at) => [-(at >> 1), (at + 1) & 2 ? 50 : 1]), [-count / 2, 0], [0, 0]],
  'a spiral': (count) =>
    points(count, (at) => {
      const turns = (20 * Math.min(at, count - 1 - at)) / count;
      return polar(turns, turns + (at < count / 2 ? 1.5 : 1));
    }),
  'a ring with a cut to its hole': (count) => [
    ...closed(round(count / 2, () => 100)),
    ...closed(round(count / 2, () => 60)).reverse(),
  ],
};

const positionsOf = (corners: Point[]): Float32Array => Float32Array.from(corners.flatMap(([x, y]) => [x, y, 0]));
const rowsOf = (corners: Point[]): Int32Array => asSigned(countingUp(corners.length));
const cut = (ring: Point[]): Int32Array =>
  cutPolygons(positionsOf(ring), rowsOf(ring), Int32Array.of(ring.length)).corners;

function areaOf(ring: Point[]): number {
  const rounded = ring.map((point) => point.map(Math.fround));
  return rounded.reduce((sum, [x, y], at) => {
    const [nextX, nextY] = rounded[(at + 1) % ring.length];
    return sum + ((x - nextX) * (y + nextY)) / 2;
  }, 0);
}

/** A triangle that overlaps another, or lies outside, adds to it. */
function areaCovered(corners: Point[], triangles: Int32Array): number {
  let area = 0;
  for (let at = 0; at < triangles.length; at += 3)
    area += Math.abs(areaOf([0, 1, 2].map((corner) => corners[triangles[at + corner]])));
  return area;
}

function cpuSecondsOf(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  return process.cpuUsage(before).user / 1e6;
}

describe('a large polygon', () => {
  test.each(Object.keys(SHAPES))('%s is covered exactly', (name) => {
    for (const count of [600, 5000]) {
      const ring = SHAPES[name](count);
      const triangles = cut(ring);
      expect(triangles.length).toBe(3 * (ring.length - 2));
      expect(areaCovered(ring, triangles) / areaOf(ring)).toBeCloseTo(1, 9);
    }
  });

  test('its holes stay open, whichever way they wind', () => {
    const outline = round(4000, () => 100);
    const holes = points(25, (at) => [20 * (at % 5) - 40, 20 * Math.floor(at / 5) - 40]).map(([x, y], at) => {
      const hole = round(at % 3 ? 4 : 200, () => 8).map(([u, v]): Point => [x + u, y + v]);
      return at % 2 ? hole : hole.reverse();
    });
    const corners = [outline, ...holes].flat();
    let end = 0;
    const ends = Int32Array.from([outline, ...holes], (ring) => (end += ring.length));
    const area = holes.reduce((rest, hole) => rest - Math.abs(areaOf(hole)), areaOf(outline));
    expect(areaCovered(corners, cutWithHoles(positionsOf(corners), rowsOf(corners), ends)) / area).toBeCloseTo(1, 9);
  });

  test('60,000 corners take no seconds, even if the outline crosses itself', () => {
    const scribble = points(60_000, (at) => [noise(at), noise(at + 0.5)]);
    for (const ring of [round(60_000, () => 100), scribble]) expect(cpuSecondsOf(() => cut(ring))).toBeLessThan(2);
  });
});

test('a fan of 60,000 triangles is ordered at once, and its middle stays one vertex', async () => {
  const corners = [[0, 0] as Point, ...round(60_000, () => 1)];
  const positions = positionsOf(corners);
  const indices = unrollStrip(countingUp(corners.length), true);
  const plane = buildShape('shape:plane');
  const parts = [{ ...plane.parts[0], triangleCount: indices.length / 3 }];
  const before = process.cpuUsage();
  const { mesh } = await orderForVertexCache({
    ...plane,
    parts,
    mesh: { positions, normals: positions, uvSets: [], indices },
  });
  expect(process.cpuUsage(before).user / 1e6).toBeLessThan(0.6);
  expect([mesh.positions.length, mesh.indices.length]).toEqual([positions.length, indices.length]);
  const isMiddle = (vertex: number): boolean =>
    mesh.positions[3 * vertex] === 0 && mesh.positions[3 * vertex + 1] === 0;
  expect(mesh.indices.filter(isMiddle).length).toBe(indices.length / 3);
});
