import { describe, expect, test } from 'vitest';
import type { Vec3 } from '../../core/model/model.ts';
import { bakeRaw, expectWithinLimits, type OcclusionMap } from './baking.ts';
import { box, floor, modelOf, moved, quad } from './scenes.ts';
import { add, axesAbout, scale, unit } from './vectors.ts';

const CEILING = quad([-9, 1, -9], [20, 0, 0], [0, 0, 20]);
const WALL_AT_X = quad([0, -4, -4], [0, 10, 0], [0, 0, 10]);
const WALL_AT_Z = quad([-4, -4, 0], [0, 10, 0], [10, 0, 0]);

/** `exact` is given the texel's place on the floor. */
function errorsOf({ size, openness }: OcclusionMap, exact: (x: number, z: number) => number): number[] {
  const along = (index: number): number => (2 * (index + 0.5)) / size;
  return Array.from(openness, (open, at) => open / 255 - exact(along(at % size), along(Math.floor(at / size))));
}

/** An endless wall hides a segment of the unit disc, onto which the hemisphere projects evenly. */
function besideWall(distance: number, reach: number): number {
  const share = Math.min(1, distance / reach);
  return 1 - (Math.acos(share) - share * Math.sqrt(1 - share * share)) / Math.PI;
}

test.each([1, 2, 3, 7, 33, 130])('an open plane is white at size %i', async (size) => {
  const { openness } = await bakeRaw(modelOf([floor()]), { size, maxDistance: 'inf' });
  expect(openness).toEqual(new Uint8Array(size * size).fill(255));
});

test.each([512, 1500])('the inside of a sealed box is black with %i rays', async (rays) => {
  const shell = box(
    [-0.1, -0.1, -0.1],
    [
      [2.2, 0, 0],
      [0, 1, 0],
      [0, 0, 2.2],
    ],
  );
  const { openness } = await bakeRaw(modelOf([floor(), ...shell]), { rays, size: 64, maxDistance: 'inf' });
  expect(new Set(openness)).toEqual(new Set([0]));
});

describe('a wall', () => {
  test('leaves half the sky at its foot', async () => {
    const { openness } = await bakeRaw(modelOf([floor(), WALL_AT_X]), { size: 256, maxDistance: 3 });
    expect(openness[128 * 256] / 255).toBeCloseTo(0.5, 1.7);
  });

  test('at u = 0 darkens the left columns', async () => {
    const map = await bakeRaw(modelOf([floor(), WALL_AT_X]), { size: 101, maxDistance: 1.5 });
    expectWithinLimits(errorsOf(map, (x) => besideWall(x, 1.5)));
  });

  test('at v = 1 darkens the top rows', async () => {
    const map = await bakeRaw(modelOf([floor(), WALL_AT_Z]), { size: 101, maxDistance: 1.5 });
    expectWithinLimits(errorsOf(map, (_, z) => besideWall(z, 1.5)));
  });

  test('does not occlude where it is nearer than the minimum distance', async () => {
    const map = await bakeRaw(modelOf([floor(), WALL_AT_X]), { size: 101, minDistance: 0.5, maxDistance: 1.5 });
    expectWithinLimits(errorsOf(map, (x) => besideWall(x, 1.5) + 1 - besideWall(x, 0.5)));
  });

  const axis = unit([1, 2, 3]);
  const [second, third] = axesAbout(axis);
  const turn = ([x, y, z]: Vec3): Vec3 => add(add(scale(axis, x), second, y), third, z);
  test.each<[string, number, Vec3]>([
    ['turned', 1, [0, 0, 0]],
    ['tiny', 1e-5, [0, 0, 0]],
    ['huge', 1e6, [0, 0, 0]],
    ['far from the origin', 1, [3000, -5000, 8000]],
  ])('casts the same shadow when the model is %s', async (_, factor, offset) => {
    const scene = moved([floor(), WALL_AT_X], (point) => add(offset, turn(point), factor));
    const map = await bakeRaw(modelOf(scene), { size: 64, maxDistance: 1.5 * factor });
    expectWithinLimits(errorsOf(map, (x) => besideWall(x, 1.5)));
  });
});

describe('a ceiling one unit up', () => {
  test.each([
    { minDistance: 0, maxDistance: 0.9, open: 1 },
    { minDistance: 0, maxDistance: 2, open: 1 / 2 ** 2 },
    { minDistance: 0.9, maxDistance: 2, open: 1 / 2 ** 2 },
    { minDistance: 1.25, maxDistance: 2, open: 1 / 2 ** 2 + 1 - 1 / 1.25 ** 2 },
  ])('leaves $open open from $minDistance to $maxDistance', async ({ open, ...distances }) => {
    const errors = errorsOf(await bakeRaw(modelOf([floor(), CEILING]), distances), () => open);
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.008);
  });

  test('takes a distance as a share of the diagonal', async () => {
    const reach = 0.1 * Math.hypot(20, 1, 20);
    const { openness } = await bakeRaw(modelOf([floor(), CEILING]), { maxDistance: '10%' });
    expect(openness[0] / 255).toBeCloseTo(1 / reach ** 2, 1.8);
  });
});

test('a minimum distance that is not below the maximum is refused', async () => {
  const bake = bakeRaw(modelOf([floor()]), { minDistance: 1, maxDistance: '10%' });
  await expect(bake).rejects.toThrow('the minimum distance (1) must be less than the maximum (10%)');
});

test('a thin slab that leans through the floor is black inside, wherever it stands in a cell', async () => {
  for (const x of [0.91, 0.95, 0.99, 1.03]) {
    // Its sides lean 30 degrees from the floor, and it crosses that from x to x + 0.04.
    const slab = box(
      [x - 0.52, -0.3, -0.5],
      [
        [0.04, 0, 0],
        [1.04, 0.6, 0],
        [0, 0, 3],
      ],
    );
    const { openness } = await bakeRaw(modelOf([floor(), ...slab]), { size: 128, maxDistance: 'inf' });
    const column = Math.floor(64 * (x + 0.02));
    expect(new Set(openness.filter((_, at) => at % 128 === column))).toEqual(new Set([0]));
  }
});
