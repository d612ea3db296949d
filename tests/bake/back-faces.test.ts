import { expect, test } from 'vitest';
import { bakeRaw } from './baking.ts';
import { block, floor, modelOf, quad } from './scenes.ts';

test('a sheet just above a floor shades it alike with its back and with its front', async () => {
  const [front, back] = await Promise.all(
    [quad([0.5, 0.05, 0.5], [1, 0, 0], [0, 0, 1]), quad([0.5, 0.05, 0.5], [0, 0, 1], [1, 0, 0])].map((sheet) =>
      bakeRaw(modelOf([floor(), { ...sheet, steps: 20 }]), { size: 60 }),
    ),
  );
  expect(back.openness[30 * 60 + 30]).toBeLessThan(20);
  expect(Math.max(...back.openness.map((open, at) => Math.abs(open - front.openness[at])))).toBeLessThanOrEqual(3);
});

test('a post that covers one texel in the middle of a cell shuts it in', async () => {
  const post = block([0.51, -0.1, 0.51], [0.08, 0.3, 0.08]);
  expect((await bakeRaw(modelOf([floor(), ...post]), { size: 20, maxDistance: 'inf' })).openness[5 * 20 + 5]).toBe(0);
});
