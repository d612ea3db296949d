import { describe, expect, test } from 'vitest';
import { PassMean } from '../../core/bake/pass-mean.ts';
import { passesFor } from '../../core/bake/places.ts';
import type { Model } from '../../core/model/model.ts';
import { trianglesOf } from '../../core/model/parts.ts';
import { DEFAULT_RECIPE } from '../../core/recipe/recipe.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import { bakeModel, type BakedMap } from '../../pipeline/bake/bake-model.ts';
import { memoryFiles } from '../support/files.ts';
import { type Chart, floor, modelOf, moved, type Patch, quad } from './scenes.ts';

const LEFT: Chart = [0, 0, 0.5, 1];
const MIRRORED: Chart = [0.5, 0, -0.5, 1];
const RIGHT: Chart = [0.5, 0, 0.5, 1];

/** Floors in a row. One that is `under` has a roof so close that it is black, which has texels of its own. */
function row(...floors: { chart: Chart; under?: boolean; material?: number }[]): Model {
  const roof = (at: number): Patch => ({
    ...quad([-0.1, 0.003, 2.1], [2.2, 0, 0], [0, 0, -2.2], [0.9, at / 50, 0.01, 0.01]),
  });
  return modelOf(
    floors.flatMap(({ chart, under, material }, at) =>
      moved([{ ...floor(chart), material }, ...(under ? [{ ...roof(at), material }] : [])], ([x, y, z]) => [
        x + 3 * at,
        y,
        z,
      ]),
    ),
  );
}

function baked(model: Model, changes: Partial<RecipeSettings> = {}, keepsUvs = true) {
  const settings = { ...DEFAULT_RECIPE.settings, size: 16, rays: 32, ...changes };
  return bakeModel(model, settings, memoryFiles({}), { keepsUvs, raw: true, threads: 1, device: 'cpu' });
}

const shadeAt = ({ maps, size }: BakedMap, u: number): number => maps.ao![size * (size / 2) + Math.floor(u * size)];

describe('a texel is the mean of its surfaces', () => {
  test.each<[string, Chart]>([
    ['stacked', LEFT],
    ['mirrored', MIRRORED],
    ['moved by whole tiles', [2, -1, 0.5, 1]],
  ])('%s', async (_, chart) => {
    const { maps, warnings } = await baked(row({ chart: LEFT }, { chart, under: true }, { chart: [0.5, 0, 0.3, 1] }));
    expect(maps.map((map) => [shadeAt(map, 0.25), shadeAt(map, 0.6)])).toEqual([[128, 255]]);
    expect(warnings).toEqual([expect.stringMatching(/differ much in their ao on \d+.* objects "patch 0", "patch 1"/)]);
  });

  test('where they overlap in part', async () => {
    const model = row({ chart: LEFT }, { chart: [0.25, 0, 0.5, 1], under: true }, { chart: [0.25, 0, 0.25, 1] });
    const [map] = (await baked(model)).maps;
    expect([0.1, 0.4, 0.6].map((u) => shadeAt(map, u))).toEqual([255, 170, 0]);
  });

  test('of a fair sample of a deep stack, with no texel left out', async () => {
    const stack = Array.from({ length: 40 }, (_, at) => ({ chart: LEFT, under: at >= 20 }));
    const [map] = (await baked(row(...stack, { chart: [0.25, 0, 0.5, 1] }), { maxDistance: 1 })).maps;
    expect(Math.abs(shadeAt(map, 0.1) - 128)).toBeLessThanOrEqual(32);
    expect(shadeAt(map, 0.6)).toBe(255);
  });

  test('with normals of unit length, and the first id', async () => {
    const model = row({ chart: [0, 0, 1, 1] }, { chart: [0, 0, 1, 1] });
    const mean = new PassMean(model, await passesFor({ model, uvSet: 0, isFolded: true }), 1);
    mean.add({ normal: Uint16Array.of(65535, 32768, 32768), id: Uint8Array.of(9, 8, 7), height: Uint8Array.of(10) });
    mean.add({ normal: Uint16Array.of(32768, 32768, 65535), id: Uint8Array.of(1, 2, 3), height: Uint8Array.of(20) });
    const { normal = [], id, height } = mean.maps();
    expect([...normal].map((value) => (2 * value) / 65535 - 1)).toEqual(
      [Math.SQRT1_2, 0, Math.SQRT1_2].map((value): unknown => expect.closeTo(value, 3)),
    );
    expect([id, height]).toEqual([Uint8Array.of(9, 8, 7), Uint8Array.of(15)]);
  });
});

test('a model that may be unwrapped keeps its stacked shells only if they are alike', async () => {
  const alike = row({ chart: LEFT }, { chart: MIRRORED });
  expect(await baked(alike, {}, false)).toMatchObject({ unwrapReason: undefined, warnings: [], maps: [{ uvSet: 0 }] });
  const unlike = row({ chart: LEFT }, { chart: MIRRORED, under: true });
  expect((await baked(unlike, {}, false)).unwrapReason).toContain('differ much');
  expect((await baked(unlike, { bakeUvSet: '0' }, false)).unwrapReason).toBeUndefined();
  expect((await baked(alike, { eachPlace: true }, false)).maps[0].uvSet).toBe(1);
});

test('materials that overlap get a map each, or just the one that is named', async () => {
  const model = row({ chart: LEFT }, { chart: LEFT, under: true, material: 1 });
  const shades = async (changes = {}) =>
    (await baked(model, changes)).maps.map((map) => [map.material, shadeAt(map, 0.25)]);
  expect(await shades()).toEqual([
    [0, 255],
    [1, 0],
  ]);
  expect(await shades({ bakeMaterial: model.materials[1].name })).toEqual([[1, 0]]);
});

test('each UDIM tile gets a map', async () => {
  const { maps } = await baked(row({ chart: [2, 1, 0.5, 1] }, { chart: LEFT, under: true }), { udim: true });
  expect(maps.map((map) => [map.udim, shadeAt(map, 0.25)])).toEqual([
    [1001, 0],
    [1013, 255],
  ]);
});

test('the UV set can be chosen', async () => {
  const model = row({ chart: LEFT }, { chart: RIGHT });
  model.mesh.uvSets.push(row({ chart: RIGHT }, { chart: RIGHT }).mesh.uvSets[0]);
  for (const part of model.parts) part.uvSetMask = 0b11;
  const [map] = (await baked(model, { bakeUvSet: '1' })).maps;
  expect([map.uvSet, shadeAt(map, 0.25), shadeAt(map, 0.75)]).toEqual([1, 0, 255]);
});

test.each<[Chart, Partial<RecipeSettings>, RegExp]>([
  [[0, 0, 3, 1], {}, /tiled .* "convert --ao"/],
  [[0.5, 0.5, 0.01, 0.05], {}, /palette.* "convert --vertex"/],
  [[-1, 0, 1, 1], { udim: true }, /in no UDIM tile/],
  [LEFT, { bakeUvSet: '1' }, /no UV set 1: the model has 1/],
  [LEFT, { bakeMaterial: 'pain' }, /no material "pain".*paint/],
])('UVs at %j with %j are refused', async (chart, changes, message) => {
  await expect(baked(row({ chart }, { chart }), changes)).rejects.toThrow(message);
});

test('hundreds of cards on one image take 16 passes of two triangles each', async () => {
  const model = modelOf(Array.from({ length: 200 }, () => floor()));
  const { passes } = await passesFor({ model, uvSet: 0, isFolded: true });
  expect(passes.map((parts) => trianglesOf(parts).length)).toEqual(Array.from({ length: 16 }, () => 2));
});
