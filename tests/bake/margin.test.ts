import { expect, test } from 'vitest';
import type { Model } from '../../core/model/model.ts';
import { bakeRaw, bakeWithMargin } from './baking.ts';
import { coveredSpots } from './brute-force.ts';
import { box, type Chart, floor, modelOf, quad, randomScene } from './scenes.ts';

const SIZE = 64;
const SETTINGS = { size: SIZE, maxDistance: 'inf' } as const;

const inTexels = (...chart: Chart): Chart => chart.map((texels) => texels / SIZE) as Chart;

/** One chart bakes black, inside a box, and one white, above it. */
function blackAndWhite(black: Chart, white: Chart): Model {
  const shell = box(
    [-1, -1, -1],
    [
      [4, 0, 0],
      [0, 2, 0],
      [0, 0, 4],
    ],
  );
  return modelOf([floor(black), quad([0, 2, 2], [2, 0, 0], [0, 0, -2], white), ...shell]);
}

const rowOf = (openness: Uint8Array, row: number): number[] => [...openness.subarray(row * SIZE, (row + 1) * SIZE)];
const run = (length: number, value: number): number[] => Array.from({ length }, () => value);

test('a gutter is shared between the charts on its two sides', async () => {
  const { openness } = await bakeWithMargin(blackAndWhite(inTexels(4, 8, 16, 48), inTexels(30, 8, 24, 48)), SETTINGS);
  for (const row of [0, 32, 63]) expect(rowOf(openness, row), `row ${row}`).toEqual([...run(25, 0), ...run(39, 255)]);
});

test('a raw bake leaves the gutters alone', async () => {
  const { openness } = await bakeRaw(blackAndWhite(inTexels(4, 8, 16, 48), inTexels(30, 8, 24, 48)), SETTINGS);
  expect(rowOf(openness, 32)).toEqual([...run(30, 0), ...run(24, 255), ...run(10, 0)]);
});

test.each([1, 5, 64, 99])('no mipmap of a lone white chart has anything else in it, at size %i', async (size) => {
  const { openness } = await bakeWithMargin(modelOf([floor([0.4, 0.4, 0.2, 0.2])]), { size, margin: 2 });
  expect(new Set(openness)).toEqual(new Set([255]));
});

test('a chart too thin to hold the centre of a texel still gets its own value', async () => {
  const model = blackAndWhite(inTexels(40.1, 8, 0.2, 48), inTexels(4, 8, 33, 48));
  const row = rowOf((await bakeWithMargin(model, SETTINGS)).openness, 32);
  expect([row[36], row[40]]).toEqual([255, 0]);
});

test('the margin changes no covered texel', async () => {
  const model = modelOf(randomScene(21));
  const texels = coveredSpots(model.mesh, 128).map(({ texel }) => texel);
  const bare = await bakeWithMargin(model, { size: 128, margin: 0 });
  const filled = await bakeWithMargin(model, { size: 128 });
  expect(texels.map((texel) => filled.openness[texel])).toEqual(texels.map((texel) => bare.openness[texel]));
});
