import { expect, test } from 'vitest';
import { bakeMasked, bakeRaw, expectWithinLimits, rootMeanSquare } from '../bake/baking.ts';
import { bruteForce, coveredSpots, type Spot } from '../bake/brute-force.ts';
import { maskableModelOf, maskOf, modelOf, randomScene, TWO_SIDED } from '../bake/scenes.ts';

interface Case {
  seed: number;
  size: number;
  minDistance: number;
  maxDistance: number;
}

const TEXELS_JUDGED = 700;

function sampleOf(covered: Spot[]): Spot[] {
  return covered.filter((_, index) => index % Math.ceil(covered.length / TEXELS_JUDGED) === 0);
}

/** Bakes by brute force once, and returns a function that gives the fast bake's errors at a number of rays. */
function judgeOf({ seed, ...settings }: Case): (rays?: number) => Promise<number[]> {
  const model = modelOf(randomScene(seed));
  const spots = sampleOf(coveredSpots(model.mesh, settings.size));
  const exact = bruteForce({ model, raw: true }, spots, settings.minDistance, settings.maxDistance);
  return async (rays) => {
    const { openness } = await bakeRaw(model, rays ? { ...settings, rays } : settings);
    return spots.map(({ texel }, index) => openness[texel] / 255 - exact[index]);
  };
}

test.each<Case>([
  { seed: 1, size: 256, minDistance: 0, maxDistance: 0.6 },
  { seed: 2, size: 256, minDistance: 0, maxDistance: 20 },
  { seed: 3, size: 256, minDistance: 0, maxDistance: 0.12 },
  { seed: 4, size: 256, minDistance: 0.2, maxDistance: 1.5 },
  { seed: 5, size: 37, minDistance: 0, maxDistance: 2 },
  { seed: 6, size: 129, minDistance: 0.02, maxDistance: 20 },
  { seed: 7, size: 601, minDistance: 0, maxDistance: 1 },
])('seed $seed at size $size, from $minDistance to $maxDistance, agrees with brute force', async (scene) => {
  expectWithinLimits(await judgeOf(scene)());
});

test('more rays give less error', async () => {
  const errorsAt = judgeOf({ seed: 8, size: 200, minDistance: 0, maxDistance: 2 });
  let previous = Infinity;
  for (const rays of [8, 32, 128, 512, 2048]) {
    const error = rootMeanSquare(await errorsAt(rays));
    expect(error, `${rays} rays`).toBeLessThan(0.8 * previous);
    previous = error;
  }
});

/** Everything is two-sided, so nothing is inside. */
test.each([
  { seed: 9, repeats: 1, maxDistance: 1 },
  { seed: 10, repeats: 3, maxDistance: 20 },
  { seed: 11, repeats: 40, maxDistance: 1.5 },
])(
  'seed $seed with a mask that repeats $repeats times agrees with brute force',
  async ({ seed, repeats, maxDistance }) => {
    const model = maskableModelOf(randomScene(seed).map((patch) => ({ ...patch, material: TWO_SIDED })));
    const masks = [[], [maskOf(['##..#', '#...#', '.###.'], [repeats, 0.3, 0.1, -0.2, repeats, 0.4])]];
    const spots = sampleOf(coveredSpots(model.mesh, 256));
    const exact = bruteForce({ model, masks }, spots, 0, maxDistance);
    const { openness } = await bakeMasked(model, masks, { size: 256, maxDistance });
    expectWithinLimits(spots.map(({ texel }, index) => openness[texel] / 255 - exact[index]));
  },
);
