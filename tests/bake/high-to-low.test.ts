import { expect, test } from 'vitest';
import { BAKE_KINDS, type BakeKind } from '../../core/bake/kinds.ts';
import type { BakeSubject } from '../../core/bake/subject.ts';
import { withTangents } from '../../core/geometry/tangents.ts';
import { createMapRef, createMaterial } from '../../core/model/material.ts';
import type { Model, Vec3 } from '../../core/model/model.ts';
import { BAKE_KIND_NAMES, type BakeSettings } from '../../core/recipe/bake-settings.ts';
import { type BakeResult, startBaker } from '../../pipeline/bake/baker.ts';
import { oneOffBaker, settingsWith } from './baking.ts';
import { block, floor, modelOf, moved, type Patch, quad, unwrapped } from './scenes.ts';
import { unit } from './vectors.ts';

const SIZE = 64;
const FLOOR_DIAGONAL = Math.sqrt(8);

async function lowOf(patches: Patch[]): Promise<Model> {
  const model = modelOf(patches);
  const materials = model.materials.map((material) => ({ ...material, maps: { normal: createMapRef('') } }));
  return withTangents({ ...model, materials });
}

function bake(subject: BakeSubject, changes: Partial<BakeSettings> = {}, threads = 1): Promise<BakeResult> {
  return oneOffBaker(threads).bake(
    { kinds: BAKE_KIND_NAMES, bits: 16, ...subject },
    settingsWith({ size: SIZE, ...changes }),
  );
}

function valueAt({ maps, size }: BakeResult, kind: BakeKind, column: number, row: number): number[] {
  const { channels } = BAKE_KINDS[kind];
  const first = (row * size + column) * channels;
  return Array.from(maps[kind]!.subarray(first, first + channels), (value) => value / 65535);
}

function expectNear(actual: number[], expected: number[], within = 0.001): void {
  const error = Math.max(...expected.map((value, at) => Math.abs(value - actual[at])));
  expect(error, `${actual.join()} against ${expected.join()}`).toBeLessThan(within);
}

const packed = (direction: number[]): number[] => unit(direction as Vec3).map((value) => 0.5 + value / 2);
const sheet = (y: number, left = 0, width = 2): Patch => quad([left, y, 2], [width, 0, 0], [0, 0, -2]);
const CUBE = block([-1, -1, -1], [2, 2, 2]);
const ball = (steps: number, radius = 1): Patch[] =>
  moved(CUBE, (point) => unit(point).map((value) => radius * value) as Vec3).map((patch) => ({
    ...patch,
    steps,
    normalAt: unit,
  }));

test('a slope over a floor gives its normal, height and place', async () => {
  const slope = moved([sheet(0)], ([x, , z]) => [x, 0.1 * (x - 1) + 0.2 * (z - 1), z]);
  const result = await bake({ model: await lowOf([floor()]), high: { model: modelOf(slope), reach: 0.5 } });
  const [x, z] = [40.5 / 32, 10.5 / 32];
  expectNear(valueAt(result, 'object-normal', 40, 10), packed([-0.1, 1, -0.2]));
  // Up the map is -z.
  for (const kind of ['normal', 'bent'] as const) expectNear(valueAt(result, kind, 40, 10), packed([-0.1, 0.2, 1]));
  expectNear(valueAt(result, 'height', 40, 10), [0.5 + 0.1 * (x - 1) + 0.2 * (z - 1)]);
  expectNear(valueAt(result, 'position', 40, 10), [x / 2, 0.5, z / 2]);
  expectNear(valueAt(result, 'curvature', 40, 10), [0.5]);
  expectNear(valueAt(result, 'ao', 40, 10), [1]);
  expect(result.missed).toBeUndefined();
});

test('a mirrored shell has red the other way, and the rest of the map is flat', async () => {
  const slope = moved([sheet(0)], ([x, , z]) => [x, 0.1 * (x - 1), z]);
  const result = await bake(
    { model: await lowOf([floor([0.5, 0, -0.5, 1])]), high: { model: modelOf(slope) } },
    { margin: 4 },
  );
  for (const column of [10, 35]) expectNear(valueAt(result, 'normal', column, 10), packed([0.1, 0, 1]));
  expectNear(valueAt(result, 'normal', 60, 10), packed([0, 0, 1]));
  expectNear(valueAt(result, 'object-normal', 60, 10), packed([-0.1, 1, 0]));
  expect(result.reach).toBeCloseTo(0.125, 2);
});

test('a ball has its curvature and its mean chord', async () => {
  const result = await bake({ model: await lowOf(unwrapped(ball(16))) }, { maxDistance: 4, size: 256 });
  expectNear(valueAt(result, 'curvature', 40, 210), [0.5 + 0.5 * Math.tanh(0.02 * Math.sqrt(12))]);
  expectNear(valueAt(result, 'thickness', 40, 210), [4 / 3 / 4], 0.005);
  expectNear(valueAt(result, 'normal', 40, 210), packed([0, 0, 1]));
});

test.each([1, -1])('a hard edge counts for curvature, with the sign %d', async (sign) => {
  const wall = quad([2, 0, 2], [0, -2 * sign, 0], [0, 0, -2]);
  const model = modelOf([floor(), wall]);
  model.parts[1].node = 0;
  const result = await bake({ model, receivers: [model.parts[0]], kinds: ['curvature'] }, { size: 256 });
  const away = 1 / 256 / (0.02 * Math.sqrt(12));
  const exact = (Math.PI / 4) * (3 / Math.PI) * (16 / 15) * (1 - away ** 2) ** 2.5;
  expectNear(valueAt(result, 'curvature', 255, 100), [0.5 + 0.5 * Math.tanh(sign * exact)], 0.005);
  expectNear(valueAt(result, 'curvature', 240, 100), [0.5]);
});

test('the bent normal leans away from a wall of the high model', async () => {
  const high = modelOf([sheet(0), quad([0, 0, 50], [0, 0, -100], [0, 50, 0])]);
  const result = await bake({ model: await lowOf([floor()]), high: { model: high } }, { maxDistance: 'inf' });
  expectNear(valueAt(result, 'ao', 3, 32), [0.5], 0.01);
  expectNear(valueAt(result, 'bent', 3, 32), packed([2 / Math.PI, 0, 1]), 0.01);
});

test('hard edges leave no gaps, and the bytes are the same on any number of threads', async () => {
  const model = await lowOf(unwrapped(CUBE));
  for (const part of model.parts) part.node = 0;
  const subject = { model, high: { model: modelOf(ball(12, 1.3)) } };
  const [alone, together] = [await bake(subject), await bake(subject, {}, 3)];
  expect(alone.missed).toBeUndefined();
  expect(alone.reach).toBeGreaterThan(0.4);
  for (const kind of BAKE_KIND_NAMES) expect(together.maps[kind]!.join() === alone.maps[kind]!.join(), kind).toBe(true);
});

test('the nearest surface that faces outwards wins, unless a cage or a group says otherwise', async () => {
  const model = await lowOf([floor()]);
  const downwards = quad([0, 0.01, 0], [2, 0, 0], [0, 0, 2]);
  const high = { model: modelOf([sheet(-0.1), sheet(0.3), downwards]), reach: 0.5 };
  const heightOf = async (more: object): Promise<number[]> =>
    valueAt(await bake({ model, high: { ...high, ...more }, kinds: ['height'] }), 'height', 9, 9);
  expectNear(await heightOf({}), [0.4]);
  expectNear(await heightOf({ cage: model.mesh.positions.map((value, at) => (at % 3 === 1 ? 0.4 : value)) }), [0.8]);
  expectNear(await heightOf({ groups: { low: [1], high: [0, 1, 0] } }), [0.8]);
});

test.each([0, -0.05])('a rivet that starts at %d hides the plate under it', async (bottom) => {
  const high = modelOf([sheet(0), ...block([0.5, bottom, 0.5], [1, 0.1 - bottom, 1])]);
  const result = await bake({ model: await lowOf([floor()]), high: { model: high, reach: 0.5 }, kinds: ['height'] });
  expectNear(valueAt(result, 'height', 30, 33), [0.6]);
});

test('materials get their colours, blended in a texel that an edge halves', async () => {
  const edge = 20.5 / 32;
  const high = modelOf([sheet(0, 0, edge), { ...sheet(0, edge, 2 - edge), chart: [0, 0, 1, 1], material: 1 }]);
  high.materials = [createMaterial('red', { diffuse: [1, 0.2, 0] }), createMaterial('mapped')];
  const pixels = Uint8Array.of(0, 51, 255, 255, 0, 0, 0, 255);
  const colours = [undefined, { ...createMapRef('', { wrap: ['clamp', 'clamp'] }), width: 1, height: 2, pixels }];
  const result = await bake({ model: await lowOf([floor()]), high: { model: high }, colours });
  expectNear(valueAt(result, 'diffuse', 19, 5), [1, 0.2, 0]);
  expectNear(valueAt(result, 'diffuse', 20, 5), [0.7354, 0.2, 0.7354]);
  expectNear(valueAt(result, 'diffuse', 40, 60), [0, 0, 0]);
  const [left, middle, right] = [19, 20, 21].map((column) => valueAt(result, 'id', column, 5));
  expect(Math.hypot(...left.map((value, at) => value - right[at]))).toBeGreaterThan(0.3);
  expectNear(
    middle,
    left.map((value, at) => (value + right[at]) / 2),
  );
});

test('missed texels are reported and filled, and no overlap is an error', async () => {
  const model = await lowOf([floor()]);
  const result = await bake({ model, high: { model: modelOf([sheet(0.05, 0, 1.5)]) } });
  expect(result.missedShare).toBe(0.25);
  expect(result.warnings.join()).toContain('25% of the texels missed');
  expectNear(valueAt(result, 'normal', 60, 9), packed([0, 0, 1]));
  expectNear(valueAt(result, 'diffuse', 60, 9), [0.8, 0.8, 0.8]);
  await expect(bake({ model, high: { model: modelOf([sheet(FLOOR_DIAGONAL)]) } })).rejects.toThrow('does not overlap');
});

test('a later pass on the same tree gives what a bake of its own does', async () => {
  const subject = { model: await lowOf(unwrapped(ball(2))), high: { model: modelOf(ball(8)) }, kinds: BAKE_KIND_NAMES };
  const baker = startBaker(2);
  await baker.bake(subject, settingsWith({ size: 90, rays: 32 }));
  const later = await baker.bake(subject, settingsWith({}));
  baker.close();
  expect(later.maps).toEqual((await oneOffBaker(1).bake(subject, settingsWith({}))).maps);
});
