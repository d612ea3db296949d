// A software adapter traces a few hundred thousand rays a second, so the maps here are tiny.

import { beforeAll, expect, test } from 'vitest';
import type { BakeSubject } from '../../core/bake/subject.ts';
import type { BakeSettings } from '../../core/recipe/bake-settings.ts';
import { expectWithinLimits, oneOffBaker, settingsWith, withOpenness } from '../bake/baking.ts';
import { bruteForce, coveredSpots } from '../bake/brute-force.ts';
import { provideAdapter } from '../bake/gpu-driver.ts';
import {
  block,
  floor,
  maskableModelOf,
  maskOf,
  modelOf,
  quad,
  randomScene,
  TWO_SIDED,
  unwrapped,
} from '../bake/scenes.ts';
import { unit } from '../bake/vectors.ts';

beforeAll(provideAdapter);

async function bakeOnGpu(subject: BakeSubject, changes: Partial<BakeSettings>, threads: number = 1): Promise<number[]> {
  const { device, openness } = await oneOffBaker(threads)
    .bake(subject, settingsWith(changes), { device: 'gpu' })
    .then(withOpenness);
  expect(device).toBe('gpu');
  return Array.from(openness, (open) => open / 255);
}

test('an open plane is white in every tile, whole or not', async () => {
  const open = await bakeOnGpu({ model: modelOf([floor()]), raw: true }, { size: 515, rays: 1, maxDistance: 'inf' });
  expect(new Set(open)).toEqual(new Set([1]));
});

test('the inside of a sealed box is black', async () => {
  const model = modelOf([floor(), ...block([-0.1, -0.1, -0.1], [2.2, 1, 2.2])]);
  expect(new Set(await bakeOnGpu({ model, raw: true }, { size: 4, rays: 1500, maxDistance: 'inf' }))).toEqual(
    new Set([0]),
  );
});

test('a ceiling one unit up occludes only between the two distances', async () => {
  const model = modelOf([floor(), quad([-9, 1, -9], [20, 0, 0], [0, 0, 20])]);
  const open = await bakeOnGpu({ model, raw: true }, { size: 8, minDistance: 1.25, maxDistance: 2 });
  expectWithinLimits(open.map((value) => value - (1 / 2 ** 2 + 1 - 1 / 1.25 ** 2)));
});

test.each([
  { seed: 1, fineness: 1, minDistance: 0, maxDistance: 20 },
  { seed: 2, fineness: 1, minDistance: 0.2, maxDistance: 1.5 },
  { seed: 3, fineness: 2, minDistance: 0, maxDistance: 0.6 },
])('seed $seed from $minDistance to $maxDistance agrees with brute force', async ({ seed, fineness, ...range }) => {
  const model = modelOf(randomScene(seed).map((patch) => ({ ...patch, steps: patch.steps * fineness })));
  const spots = coveredSpots(model.mesh, 20);
  const exact = bruteForce({ model, raw: true }, spots, range.minDistance, range.maxDistance);
  const open = await bakeOnGpu({ model, raw: true }, { size: 20, ...range });
  expectWithinLimits(spots.map(({ texel }, index) => open[texel] - exact[index]));
});

test('any number of threads gives the same bytes', async () => {
  const subject = { model: modelOf(randomScene(4).map((patch) => ({ ...patch, steps: patch.steps * 10 }))) };
  const settings = { size: 40, rays: 16, maxDistance: 1 };
  const alone = await bakeOnGpu(subject, settings, 1);
  expect(new Set(alone).size).toBeGreaterThan(16);
  expect(await bakeOnGpu(subject, settings, 3)).toEqual(alone);
});

test('a lone smooth cube is white', async () => {
  const model = modelOf(unwrapped(block([-1, -1, -1], [2, 2, 2])).map((patch) => ({ ...patch, normalAt: unit })));
  expect(new Set(await bakeOnGpu({ model }, { size: 16, maxDistance: 'inf' }))).toEqual(new Set([1]));
});

test('a scene with two masks agrees with brute force', async () => {
  const model = maskableModelOf(randomScene(9).map((patch) => ({ ...patch, material: TWO_SIDED })));
  const masks = [[], [maskOf(['##..#', '#...#', '.###.'], [2, 0.3, 0.1, -0.2, 2, 0.4]), maskOf(['###', '#.#'])]];
  const spots = coveredSpots(model.mesh, 20);
  const exact = bruteForce({ model, masks }, spots, 0, 1.5);
  const open = await bakeOnGpu({ model, masks }, { size: 20, maxDistance: 1.5 });
  expectWithinLimits(spots.map(({ texel }, index) => open[texel] - exact[index]));
});

test('the floor under a box takes its visible shade, as on the CPU', async () => {
  const subject = { model: modelOf([floor(), ...block([0.5, -0.3, 0.5], [1, 1, 1])]) };
  const settings = { size: 20, maxDistance: 1 };
  const open = await bakeOnGpu(subject, settings, 2);
  expect(Math.min(...open)).toBeGreaterThan(0.4);
  const { openness } = await oneOffBaker(1).bake(subject, settingsWith(settings), { device: 'cpu' }).then(withOpenness);
  expectWithinLimits(open.map((value, texel) => value - openness[texel] / 255));
});
