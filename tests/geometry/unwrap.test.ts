import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planBake } from '../../core/bake/plan.ts';
import { findLayout } from '../../core/bake/uv-layout.ts';
import { cutIntoCharts } from '../../core/geometry/charts/charts.ts';
import { unwrap } from '../../core/geometry/unwrap.ts';
import type { Model } from '../../core/model/model.ts';
import { buildShape } from '../../pipeline/open/shapes.ts';
import { openInMemory } from '../support/files.ts';
import { cornerNormals, cornerPositions, cornerUvs } from '../support/models.ts';

const withFirstSetOnly = (model: Model): Model => ({
  ...model,
  mesh: { ...model.mesh, uvSets: model.mesh.uvSets.slice(0, 1) },
});
const TEAPOT = withFirstSetOnly(buildShape('shape:teapot'));

test('adds a unique set, and leaves every corner as it was', () => {
  const unwrapped = unwrap(TEAPOT, 512);
  expect(planBake(TEAPOT, { eachPlace: true })).toEqual({
    coverages: [{ uvSet: 1 }],
    unwrapReason: expect.stringContaining('overlapping'),
  });
  expect(planBake(unwrapped)).toEqual({ coverages: [{ uvSet: 1 }] });
  for (const valuesOf of [cornerPositions, cornerNormals, cornerUvs])
    expect(valuesOf(unwrapped)).toEqual(valuesOf(TEAPOT));
});

test('no chart crosses a hard edge', async () => {
  const ridges = Array.from({ length: 20 }, (_, x) => `v ${x} ${(x % 2) / 2} 0\nv ${x} ${(x % 2) / 2} 30\n`);
  const faces = ridges.slice(1).map((_, x) => `f ${2 * x + 1} ${2 * x + 2} ${2 * x + 4} ${2 * x + 3}\n`);
  const { model } = await openInMemory({ '/a/b.obj': `${ridges.join('')}s off\n${faces.join('')}` });
  expect(new Set(cornerUvs(unwrap(model, 256)).map(String)).size).toBe(4 * faces.length);
});

test.each([0.0001, 1, 100_000])(
  'squares of many sizes, scaled by %f, get one density and keep their gutter',
  async (scale) => {
    const sides = Array.from({ length: 60 }, (_, at) => 1 + at / 20);
    const squares = sides.map((side, z) =>
      [
        [0, 0],
        [side, 0],
        [side, side],
        [0, side],
      ]
        .map(([x, y]) => `v ${x * scale} ${y * scale} ${z * scale}\n`)
        .join(''),
    );
    const { model } = await openInMemory({ '/a/b.obj': squares.map((points) => `${points}f -4 -3 -2 -1\n`).join('') });
    const texels = cornerUvs(unwrap(model, 256)).map((uv) => uv.map((value) => 256 * value));
    const boxes = sides.map((_, at) =>
      [0, 1]
        .map((axis) => texels.slice(6 * at, 6 * at + 6).map((uv) => uv[axis]))
        .map((all) => [Math.min(...all), Math.max(...all)]),
    );

    const densities = boxes.map(([[left, right]], at) => (right - left) / sides[at]);
    expect(Math.max(...densities) / Math.min(...densities)).toBeLessThan(1.15);
    const gaps = boxes.flatMap((a, at) =>
      boxes
        .slice(0, at)
        .map((b) => Math.max(...[0, 1].flatMap((axis) => [a[axis][0] - b[axis][1], b[axis][0] - a[axis][1]]))),
    );
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(3.9);
    expect(texels.flat().every((value) => value >= 0 && value <= 256)).toBe(true);
  },
);

type Place = (column: number, row: number) => number[];

/** A smooth sheet of quads. `faces` gives what to write for each, from its four corners. */
async function sheet(columns: number, rows: number, place: Place, faces = (corners: number[]) => [corners]) {
  const lines = ['s 1'];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) lines.push(`v ${place(column, row).join(' ')}`);
  }
  for (let quad = 0; quad < columns * rows; quad++) {
    const first = 1 + quad + Math.floor(quad / columns);
    for (const face of faces([first, first + 1, first + columns + 2, first + columns + 1]))
      lines.push(`f ${face.join(' ')}`);
  }
  return (await openInMemory({ '/a/b.obj': lines.join('\n') })).model;
}

const flat: Place = (column, row) => [column, row, 0];
const chartCountOf = (model: Model) => cutIntoCharts(model.mesh, model.parts).charts.length;
const layoutOf = (model: Model) => findLayout(unwrap(model, 256));

test('a flat sheet is one chart, with its lengths kept', async () => {
  const model = await sheet(30, 30, (column, row) => [0.6 * column, row, 0.8 * column]);
  const { uvs } = cutIntoCharts(model.mesh, model.parts);
  expect(chartCountOf(model)).toBe(1);
  const sides = [0, 1, 2].map((at) =>
    Math.hypot(...[0, 1].map((axis) => uvs[2 * at + axis] - uvs[((2 * at + 2) % 6) + axis])),
  );
  expect(sides.toSorted((a, b) => a - b)).toEqual([1, 1, Math.SQRT2].map((side) => expect.closeTo(side, 4)));
});

test.each([24, 24.4])(
  'a spiral ramp of %f steps a turn, all of which faces up, does not lie on itself',
  async (steps) => {
    const ramp = await sheet(100, 2, (column, row) => {
      const angle = (2 * Math.PI * column) / steps;
      return [(4 + row) * Math.cos(angle), column / 20, (4 + row) * Math.sin(angle)];
    });
    expect(layoutOf(ramp)).toMatchObject({ warnings: [] });
    expect(chartCountOf(ramp)).toBeLessThan(20);
  },
);

test('faces that are there twice get two places', async () => {
  expect(layoutOf(await sheet(9, 9, flat, (corners) => [corners, corners]))).toMatchObject({ warnings: [] });
});

test('faces with no area spoil nothing', async () => {
  const pinched = await sheet(9, 9, (column, row) => [Math.max(column, 2), row, 0]);
  expect(layoutOf(pinched)).toMatchObject({ warnings: [] });
});

test('a ribbon that is thinner than a texel fits the map', async () => {
  const ribbon = await sheet(1, 1, (column, row) => [column, 400_000 * row, 0]);
  expect(layoutOf(ribbon)).toMatchObject({ warnings: [] });
});

test('a model with no area at all gets a set of zeros', async () => {
  const line = await sheet(3, 3, (column, row) => [column + row, 0, 0]);
  expect(new Set(unwrap(line, 256).mesh.uvSets[0])).toEqual(new Set([0]));
});

test('a crumpled sheet does not lie on itself', async () => {
  const shifts = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 3 * 81, maxLength: 3 * 81 });
  const isUnique = fc.asyncProperty(shifts, async (all) => {
    const shifted: Place = (column, row) =>
      flat(column, row).map((value, axis) => value + all[3 * (9 * row + column) + axis] / 12);
    expect(layoutOf(await sheet(8, 8, shifted))).toMatchObject({ warnings: [] });
  });
  await fc.assert(isUnique, { numRuns: 20 });
});
