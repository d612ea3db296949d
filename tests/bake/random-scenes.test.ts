import { expect, test } from 'vitest';
import { bakeRaw, expectWithinLimits, rootMeanSquare } from './baking.ts';
import { bruteForce, coveredSpots } from './brute-force.ts';
import { modelOf, randomScene } from './scenes.ts';

interface Case {
  seed: number;
  size: number;
  minDistance: number;
  maxDistance: number;
}

const TEXELS_JUDGED = 700;

/** Bakes by brute force once, and returns a function that gives the fast bake's errors at a number of rays. */
function judgeOf({ seed, ...settings }: Case): (rays?: number) => Promise<number[]> {
  const model = modelOf(randomScene(seed));
  const covered = coveredSpots(model.mesh, settings.size);
  const spots = covered.filter((_, index) => index % Math.ceil(covered.length / TEXELS_JUDGED) === 0);
  const exact = bruteForce(model.mesh, spots, settings.minDistance, settings.maxDistance);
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
