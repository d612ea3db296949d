import { expect, test } from 'vitest';
import { planBake } from '../../core/bake/plan.ts';
import { unwrap } from '../../core/geometry/unwrap.ts';
import type { Model } from '../../core/model/model.ts';
import { buildShape } from '../../main/importers/shapes.ts';
import { openInMemory } from '../support/files.ts';
import { cornerNormals, cornerPositions, cornerUvs } from '../support/models.ts';

const withFirstSetOnly = (model: Model): Model => ({
  ...model,
  mesh: { ...model.mesh, uvSets: model.mesh.uvSets.slice(0, 1) },
});
const TEAPOT = withFirstSetOnly(buildShape('shape:teapot').model);

test('adds a unique set, and leaves every corner as it was', async () => {
  const unwrapped = await unwrap(TEAPOT, 512);
  expect(planBake(TEAPOT)).toEqual({ coverages: [{ uvSet: 1 }], unwrapReason: expect.stringContaining('overlapping') });
  expect(planBake(unwrapped)).toEqual({ coverages: [{ uvSet: 1 }] });
  for (const valuesOf of [cornerPositions, cornerNormals, cornerUvs])
    expect(valuesOf(unwrapped)).toEqual(valuesOf(TEAPOT));
});

test('no chart crosses a hard edge', async () => {
  const ridges = Array.from({ length: 20 }, (_, x) => `v ${x} ${(x % 2) / 2} 0\nv ${x} ${(x % 2) / 2} 30\n`);
  const faces = ridges.slice(1).map((_, x) => `f ${2 * x + 1} ${2 * x + 2} ${2 * x + 4} ${2 * x + 3}\n`);
  const { model } = await openInMemory({ '/a/b.obj': `${ridges.join('')}s off\n${faces.join('')}` });
  expect(new Set(cornerUvs(await unwrap(model, 256)).map(String)).size).toBe(4 * faces.length);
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
    const texels = cornerUvs(await unwrap(model, 256)).map((uv) => uv.map((value) => 256 * value));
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
