import { expect, test } from 'vitest';
import { skyNormalsOf } from '../../core/bake/sky-normals.ts';
import type { Vec3 } from '../../core/model/model.ts';
import { bakeWithMargin } from './baking.ts';
import { block, floor, modelOf, type Patch, quad, WHOLE_MAP } from './scenes.ts';
import { subtract, unit } from './vectors.ts';

const TURN = 2 * Math.PI;
const TORUS: Patch = {
  at: (s, t) => {
    const radius = 1 + 0.35 * Math.cos(TURN * t);
    return [radius * Math.sin(TURN * s), 0.35 * Math.sin(TURN * t), radius * Math.cos(TURN * s)];
  },
  steps: 32,
  chart: WHOLE_MAP,
};

const torusNormal = ([x, y, z]: Vec3): Vec3 => unit(subtract([x, y, z], unit([x, 0, z])));

function bent(degrees: number): Patch {
  const [cosine, sine] = [Math.cos((degrees * TURN) / 360), Math.sin((degrees * TURN) / 360)];
  const turn = ([x, y, z]: Vec3): Vec3 => [x, cosine * y - sine * z, sine * y + cosine * z];
  return { ...TORUS, normalAt: (point) => turn(torusNormal(point)) };
}

async function largestDifference(first: Patch[], second: Patch[]): Promise<number> {
  const settings = { size: 48, maxDistance: 2 };
  const { openness } = await bakeWithMargin(modelOf(second), settings);
  const map = await bakeWithMargin(modelOf(first), settings);
  return Math.max(...map.openness.map((open, at) => Math.abs(open - openness[at])));
}

test.each([60, 90, 120])(
  'a torus whose normals are turned by %i degrees bakes as a sound one does',
  async (degrees) => {
    expect(await largestDifference([bent(degrees)], [TORUS])).toBeLessThanOrEqual(6);
  },
);

test('a card with the normals of a sphere is baked on one side throughout', async () => {
  const roof = quad([0, 0.5, 0], [2, 0, 0], [0, 0, 2]);
  const card = { ...floor(), steps: 8 };
  const normalAt = ([x, , z]: Vec3): Vec3 => unit([x + 1, z - 1, 0.3]);
  expect(await largestDifference([{ ...card, normalAt }, roof], [card, roof])).toBeLessThanOrEqual(1);
});

test.each<[string, Patch[]]>([
  ['a torus', [TORUS]],
  ['a smooth cube', block([-1, -1, -1], [2, 2, 2]).map((side) => ({ ...side, normalAt: unit }))],
  ['a torus that is wound backwards', [{ ...TORUS, at: (s, t) => TORUS.at(t, s), normalAt: torusNormal }]],
])('%s keeps its normals', (_, patches) => {
  const { mesh } = modelOf(patches);
  expect(skyNormalsOf(mesh)).toBe(mesh.normals);
});

test('triangles that are wound backwards among others leave the normals as they are', () => {
  const { mesh } = modelOf([TORUS]);
  for (let at = 0; at < 900; at += 3) mesh.indices.subarray(at, at + 3).reverse();
  expect(skyNormalsOf(mesh)).toBe(mesh.normals);
});
