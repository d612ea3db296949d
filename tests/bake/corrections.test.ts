import { describe, expect, test } from 'vitest';
import type { Vec3 } from '../../core/model/model.ts';
import type { BakeSettings } from '../../core/recipe/bake-settings.ts';
import { bakeMasked, bakeRaw, bakeWithMargin, expectWithinLimits } from './baking.ts';
import {
  block,
  floor,
  maskableModelOf,
  maskOf,
  modelOf,
  moved,
  type Patch,
  quad,
  TWO_SIDED,
  unwrapped,
  WHOLE_MAP,
} from './scenes.ts';
import { add, axesAbout, scale, unit } from './vectors.ts';

const smooth = (patches: Patch[]): Patch[] => patches.map((patch) => ({ ...patch, normalAt: unit }));
const inverted = (patches: Patch[]): Patch[] => patches.map((patch) => ({ ...patch, at: (s, t) => patch.at(t, s) }));
const twoSided = (patches: Patch[]): Patch[] => patches.map((patch) => ({ ...patch, material: TWO_SIDED }));

function ring(turn: number, radius: number, y: number): Vec3 {
  return [radius * Math.sin(2 * Math.PI * turn), y, radius * Math.cos(2 * Math.PI * turn)];
}

function sphere(steps: number): Patch[] {
  return smooth([{ at: (s, t) => ring(s, Math.sin(Math.PI * t), -Math.cos(Math.PI * t)), steps, chart: WHOLE_MAP }]);
}

const CUBE = unwrapped(block([-1, -1, -1], [2, 2, 2]));

describe.each<[string, Patch[]]>([
  ['sphere of 3 segments', sphere(3)],
  ['sphere of 8 segments', sphere(8)],
  ['sphere of 90 segments', sphere(90)],
  ['smooth cube', smooth(CUBE)],
  ['cylinder', [{ at: (s, t) => ring(s, 1, 3 * t), steps: 7, chart: WHOLE_MAP }]],
  ['card whose normals lean', [{ ...floor(), normalAt: () => unit([3, 1, 0]) }]],
])('a lone %s', (_, patches) => {
  test.each<Partial<BakeSettings>>([
    { size: 9, maxDistance: 'inf' },
    { size: 70, rays: 1000 },
    { size: 200, maxDistance: 'inf' },
  ])('is white with %o', async (settings) => {
    expect(new Set((await bakeWithMargin(modelOf(patches), settings)).openness)).toEqual(new Set([255]));
  });
});

test('a raw bake leaves a coarse sphere shading itself', async () => {
  expect(Math.min(...(await bakeRaw(modelOf(sphere(8)), { maxDistance: 'inf' })).openness)).toBeLessThan(250);
});

test('a sealed box that faces inwards is black, and so is a smooth shape within it', async () => {
  const room = moved(inverted(CUBE), (point) => scale(point, 2));
  const { openness } = await bakeWithMargin(modelOf(unwrapped([...room, ...sphere(6)])), {
    size: 150,
    maxDistance: 'inf',
  });
  expect(new Set(openness)).toEqual(new Set([0]));
});

describe('a floor', () => {
  const SIZE = 200;
  const MIDDLE_ROW = (SIZE / 2) * SIZE;
  /** What stands on the floor covers these columns. */
  const [FIRST, LAST] = [50, 149];

  async function middleRows(others: Patch[], settings: Partial<BakeSettings>): Promise<Uint8Array[]> {
    const model = modelOf([floor(), ...others]);
    const maps = [
      await bakeWithMargin(model, { size: SIZE, ...settings }),
      await bakeRaw(model, { size: SIZE, ...settings }),
    ];
    return maps.map(({ openness }) => openness.subarray(MIDDLE_ROW, MIDDLE_ROW + SIZE));
  }

  const standing = block([0.5, 0, 0.5], [1, 1, 1]);
  test.each<[string, Patch[], Partial<BakeSettings>]>([
    ['stands on it', standing, { maxDistance: 'inf' }],
    ['is sunk into it', block([0.5, -0.3, 0.5], [1, 1, 1]), { maxDistance: 'inf' }],
    ['is wider than the maximum distance', block([0.5, 0, 0.5], [1, 0.1, 1]), { maxDistance: 0.3 }],
    ['has its walls through the centres of texels', block([0.505, 0, 0.505], [0.99, 1, 0.99]), { maxDistance: 'inf' }],
    ['holds part of another', [...standing, ...block([0.6, -0.2, 0.2], [0.3, 0.8, 0.7])], { maxDistance: 'inf' }],
    [
      'is wide, and holds others',
      [...block([0.5, 0, 0.5], [1, 0.2, 1]), ...block([0.56, -0.1, 0.6], [0.88, 0.15, 0.8])],
      { maxDistance: 0.3 },
    ],
    ['is baked with no margin', standing, { maxDistance: 'inf', margin: 0 }],
  ])('has its visible shade under a box that %s', async (_, others, settings) => {
    const [row, raw] = await middleRows(others, settings);
    expect(raw[FIRST + 2]).toBeLessThan(30);
    expect(Math.abs(row[FIRST - 1] - raw[FIRST - 1])).toBeLessThanOrEqual(2);
    for (const [inside, outside] of [
      [FIRST, FIRST - 1],
      [FIRST + 1, FIRST - 1],
      [LAST, LAST + 1],
    ]) {
      expect(Math.abs(row[inside] - row[outside]), `column ${inside}`).toBeLessThanOrEqual(4);
    }
    expect(Math.min(...row)).toBeGreaterThan(60);
  });

  test('has the same shade under a box when both are turned, scaled and moved', async () => {
    const axis = unit([1, 2, 3]);
    const [second, third] = axesAbout(axis);
    const place = ([x, y, z]: Vec3): Vec3 =>
      add(add(add([900, -400, 70], axis, 50 * x), second, 50 * y), third, 50 * z);
    const scene = [floor(), ...standing];
    const before = await bakeWithMargin(modelOf(scene), { size: SIZE, maxDistance: 1 });
    const after = await bakeWithMargin(modelOf(moved(scene, place)), { size: SIZE, maxDistance: 50 });
    expectWithinLimits(Array.from(after.openness, (open, at) => (open - before.openness[at]) / 255));
  });

  test('keeps its shadows when all of it is inside something wider than the maximum distance', async () => {
    const [row, raw] = await middleRows(block([-0.1, -1, -0.1], [2.2, 2, 2.2]), { maxDistance: 0.5 });
    expect([row[0] < 170, row[SIZE / 2]]).toEqual([true, 255]);
    expect(row).toEqual(raw);
  });

  test('keeps its shadow under a box of glass', async () => {
    const model = modelOf([floor(), ...standing]);
    model.materials[0].opacity = 0.5;
    expect((await bakeWithMargin(model, { size: SIZE, maxDistance: 'inf' })).openness[MIDDLE_ROW + SIZE / 2]).toBe(0);
  });

  const table = quad([0.5, 0.15, 1.5], [1, 0, 0], [0, 0, -1]);
  test.each<[string, Patch[]]>([
    ['a box that faces inwards', inverted(block([0.5, -0.1, 0.5], [1, 1, 1]))],
    ['a box of two-sided cards', twoSided(standing)],
    ['a box that hovers', block([0.5, 0.02, 0.5], [1, 1, 1])],
    ['the back of a sheet', [table]],
    [
      'the back of a sheet in a room',
      [table, ...inverted(block([-1, -1, -1], [4, 9, 4])).filter((_, side) => side !== 3)],
    ],
    ['a box that hides all of it', block([-1, -1, -1], [4, 2, 4])],
  ])('keeps its shadow under %s', async (_, others) => {
    const [row, raw] = await middleRows(others, { maxDistance: 'inf' });
    expect(row[SIZE / 2]).toBeLessThan(30);
    expect(Math.max(...row.map((open, column) => Math.abs(open - raw[column])))).toBeLessThanOrEqual(8);
  });
});

describe('a masked ceiling one unit up', () => {
  const SETTINGS = { maxDistance: 2 };
  /** A solid one hides this much. */
  const HIDDEN = 1 - 1 / 2 ** 2;
  const ceiling = quad([-9, 1, -9], [20, 0, 0], [0, 0, 20]);
  const model = maskableModelOf([floor(), ...twoSided([ceiling])]);
  const meanOf = (openness: Uint8Array): number =>
    openness.reduce((sum, open) => sum + open, 0) / openness.length / 255;
  const fine = (...rows: string[]): ReturnType<typeof maskOf> => maskOf(rows, [300, 0, 0, 0, 300, 0]);

  test.each([
    { name: 'no holes', masks: [fine('#')], solid: 1 },
    { name: 'only holes', masks: [fine('.')], solid: 0 },
    { name: 'a fine grille', masks: [fine('##', '#.')], solid: 3 / 4 },
    { name: 'two masks', masks: [maskOf(['#.']), maskOf(['#', '.'])], solid: 1 / 4 },
    { name: 'one mask twice', masks: [fine('#.'), fine('#.')], solid: 1 / 2 },
    { name: 'holes only beside it in the mask', masks: [maskOf(['###.'], [0.5, 0, 0.1, 0, 1, 0])], solid: 1 },
  ])('with $name hides its solid share', async ({ masks, solid }) => {
    const { openness } = await bakeMasked(model, [[], masks], SETTINGS);
    expect(meanOf(openness)).toBeCloseTo(1 - HIDDEN * solid, 2);
  });

  test('has the top row of its mask at v = 1', async () => {
    const { openness } = await bakeMasked(model, [[], [maskOf(['#.', '..'])]], { size: 2, maxDistance: 1.1 });
    expect([...openness].map((open) => open < 250)).toEqual([false, false, true, false]);
  });

  test('is shaded itself, holes and all', async () => {
    const card = maskableModelOf([...twoSided([floor()]), ceiling]);
    const { openness } = await bakeMasked(card, [[], [fine('#.')]], SETTINGS);
    expect(Math.max(...openness) / 255).toBeCloseTo(1 - HIDDEN, 1.7);
  });
});
