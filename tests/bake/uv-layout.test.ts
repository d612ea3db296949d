import { describe, expect, test } from 'vitest';
import { firstUniqueUvSet } from '../../core/bake/uv-layout.ts';
import type { Model } from '../../core/model/model.ts';
import { bakeRaw } from './baking.ts';
import { type Chart, floor, modelOf, moved } from './scenes.ts';

/** Floors one above another, a chart each. */
function storeys(...charts: Chart[]): Model {
  return modelOf(charts.flatMap((chart, level) => moved([floor(chart)], ([x, y, z]) => [x, y + 0.1 * level, z])));
}

const LEFT: Chart = [0, 0, 0.5, 1];
const RIGHT: Chart = [0.5, 0, 0.5, 1];

describe('refuses', () => {
  const withoutUvs = storeys(LEFT);
  withoutUvs.mesh.uvSets = [];
  const partlyMapped = storeys(LEFT, RIGHT);
  partlyMapped.parts[1].uvSetMask = 0;

  test.each<[string, Model, RegExp]>([
    [
      'stacked charts',
      storeys(LEFT, LEFT, RIGHT),
      /overlapping on 50% .* objects "patch 0", "patch 1" \(material "paint"\)/,
    ],
    ['a mirrored chart', storeys(LEFT, [0.5, 0, -0.5, 1]), /overlapping on 100%/],
    ['tiled UVs', storeys(LEFT, [0.5, 0, 3, 1]), /tiled .* object "patch 1" .* u runs from 0 to 3.5/],
    ['a model with no UVs', withoutUvs, /missing: the model has no UVs/],
    ['an object with no UVs', partlyMapped, /missing on object "patch 1"/],
    ['UVs that are all one point', storeys([0, 0, 0, 0]), /missing: no triangle has any area/],
  ])('%s', async (_, model, message) => {
    expect(firstUniqueUvSet(model)).toBeUndefined();
    await expect(bakeRaw(model)).rejects.toThrow(message);
    await expect(bakeRaw(model, { size: 1 })).rejects.toThrow(message);
  });
});

describe('only warns of', () => {
  test.each<[string, Model, RegExp]>([
    ['a few stray overlapping texels', storeys(LEFT, [0.498, 0, 0.5, 1]), /overlapping on 0.2%/],
    ['a slight overhang', storeys(LEFT, [0.5, 0, 0.505, 1]), /past the edge of the map/],
    ['a surface with no area on the map', storeys(LEFT, [0, 0, 0, 0]), /no area on 50% .* "patch 1"/],
  ])('%s', async (_, model, message) => {
    expect((await bakeRaw(model)).warnings).toEqual([expect.stringMatching(message)]);
  });
});

test('charts that share an edge do not overlap', async () => {
  expect((await bakeRaw(storeys(LEFT, RIGHT))).warnings).toEqual([]);
});

test('a layout that lies wholly in another tile bakes as if it were in the first', async () => {
  const shifted = await bakeRaw(storeys([2, -1, 0.5, 1], [2.5, -1, 0.5, 1]));
  expect(shifted).toEqual({ ...(await bakeRaw(storeys(LEFT, RIGHT))), tile: [2, -1] });
});

test('the first unique set is used', async () => {
  const unique = storeys(LEFT, RIGHT);
  const model = storeys(LEFT, LEFT);
  model.mesh.uvSets.push(unique.mesh.uvSets[0]);
  for (const part of model.parts) part.uvSetMask = 0b11;
  expect(firstUniqueUvSet(model)).toBe(1);
  expect(await bakeRaw(model)).toEqual({ ...(await bakeRaw(unique)), uvSet: 1 });
});
