import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outlineOf } from '../../core/geometry/charts/outline.ts';
import { packCharts } from '../../core/geometry/charts/pack.ts';

type Point = number[];
type Triangle = Point[];

/** The triangles of each chart, in texels. */
function packed(charts: Triangle[][], size: number): Triangle[][] {
  const uvs = Float32Array.from(charts.flat(3));
  let count = 0;
  const numbers = charts.map((chart) => chart.map(() => count++));
  const outlines = numbers.map((chart) => outlineOf(chart, uvs));
  packCharts(outlines, uvs, size);
  const cornersOf = (at: number) => [0, 2, 4].map((to) => [size * uvs[6 * at + to], size * uvs[6 * at + to + 1]]);
  return numbers.map((chart) => chart.map(cornersOf));
}

const areaOf = ([a, b, c]: Triangle) => ((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])) / 2;
const totalOf = (chart: Triangle[]) => chart.reduce((sum, triangle) => sum + areaOf(triangle), 0);

/** The side of the largest upright square that passes between two triangles. It is negative if they overlap. */
function gapBetween(a: Triangle, b: Triangle): number {
  const normals = [a, b].flatMap((one) =>
    one.map(([x, y], at) => [one[(at + 1) % 3][1] - y, x - one[(at + 1) % 3][0]]),
  );
  const gaps = [[1, 0], [0, 1], ...normals].map(([x, y]) => {
    const [first, second] = [a, b].map((one) => one.map(([u, v]) => (x * u + y * v) / (Math.abs(x) + Math.abs(y))));
    return Math.max(Math.min(...first) - Math.max(...second), Math.min(...second) - Math.max(...first));
  });
  return Math.max(...gaps);
}

/** Part of a ring, squashed and turned. */
function arc(radius: number, hole: number, steps: number, squash: number, turn: number): Triangle[] {
  const at = (step: number, share: number): Point => {
    const [x, y] = [Math.cos((step * Math.PI) / 3), squash * Math.sin((step * Math.PI) / 3)];
    return [x * Math.cos(turn) - y * Math.sin(turn), x * Math.sin(turn) + y * Math.cos(turn)].map(
      (value) => value * share * radius,
    );
  };
  return Array.from({ length: steps }, (_, step) => [
    [at(step, hole), at(step, 1), at(step + 1, 1)],
    [at(step, hole), at(step + 1, 1), at(step + 1, hole)],
  ]).flat();
}

const share = fc.integer({ min: 1, max: 19 }).map((twentieths) => twentieths / 20);
const arcs = fc
  .tuple(share, share, fc.integer({ min: 1, max: 6 }), share, share)
  .map(([radius, hole, steps, squash, turn]) => arc(radius ** 2, hole, steps, squash, 7 * turn));

test('charts of any shape stay on the map, unmirrored, four texels apart', () => {
  const holds = fc.property(
    fc.array(arcs, { minLength: 1, maxLength: 20, size: 'max' }),
    fc.integer({ min: 40, max: 200 }),
    (charts, size) => {
      const placed = packed(charts, size);
      expect(placed.flat(3).filter((value) => !(value > 1.99 && value < size - 1.99))).toEqual([]);
      expect(placed.flat().filter((triangle) => !(areaOf(triangle) > 0))).toEqual([]);
      const gaps = placed.flatMap((chart, at) =>
        placed
          .slice(0, at)
          .flat()
          .flatMap((a) => chart.map((b) => gapBetween(a, b))),
      );
      expect(Math.min(...gaps)).toBeGreaterThan(3.99);
    },
  );
  fc.assert(holds, { numRuns: 25, seed: 16 });
});

test('a small chart goes into the hole of a ring, which keeps its size', () => {
  const ring = arc(1, 0.8, 6, 1, 0);
  const [alone] = packed([ring], 128);
  const [shared] = packed([ring, arc(0.5, 0.1, 6, 1, 0)], 128);
  expect(totalOf(shared)).toBeCloseTo(totalOf(alone), 1);
});

test('more charts than the map has room for still get a place each', () => {
  const placed = packed(
    Array.from({ length: 40 }, () => arc(1, 0.5, 1, 1, 0)),
    8,
  );
  const gaps = placed.flatMap((chart, at) => placed.slice(0, at).map((other) => gapBetween(chart[0], other[0])));
  expect(Math.min(...gaps)).toBeGreaterThan(0);
  expect(placed.flat(3).every((value) => value > 0 && value < 8)).toBe(true);
});
