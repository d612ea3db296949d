import { Matrix4, PerspectiveCamera, Vector4 } from 'three';
import { expect, test } from 'vitest';
import { valueAt } from '../../core/effects/drivers.ts';
import { TIME, type Effect, type Formula, type Source } from '../../core/effects/effect.ts';
import { timedParameters } from '../../core/effects/timing.ts';
import { transformFor } from '../../core/effects/transforms.ts';
import { evaluate, listFor, type Surroundings } from '../../core/effects/values.ts';
import { OPENGL } from '../../core/shaders/conventions.ts';

const rounded = (values: Iterable<number>) => Array.from(values, (value) => Math.round(value * 1e4) / 1e4 + 0);

test.each([
  ['sine', [2, 4, 6, 4, 2]],
  ['triangle', [2, 4, 6, 4, 2]],
  ['square', [2, 2, 6, 6, 2]],
  ['saw', [2, 3, 4, 5, 2]],
] as const)('a %s wave swings between its two values', (wave, expected) => {
  expect(rounded([0, 1, 2, 3, 4].flatMap((time) => valueAt({ wave, period: 4, from: [2], to: [6] }, time)))).toEqual(
    expected,
  );
});

test('timed values blend, step and hold', () => {
  const keys = [
    [3, 9],
    [1, 0],
    [2, 4],
    [2, 9],
  ].map(([time, value]) => ({ time, value: [value] }));
  expect([0, 1.5, 2, 7].flatMap((time) => valueAt({ keys }, time))).toEqual([0, 2, 9, 9]);
});

/** An object 1 to the right, seen from 2 along +Z, with the near plane at 2 and the far one at 10. */
const MATRICES = {
  world: new Matrix4().makeTranslation(1, 0, 0).elements,
  view: new Matrix4().makeTranslation(0, 0, -2).elements,
  projection: new PerspectiveCamera(90, 1, 2, 10).projectionMatrix.elements,
};
const originBy = (rows: number[]) => rounded(new Vector4().applyMatrix4(new Matrix4().fromArray(rows).transpose()));

test('each convention changes only what it names', () => {
  const at = (transform: 'worldView' | 'worldViewProjection', conventions = {}) =>
    originBy(transformFor({ transform }, MATRICES, { ...OPENGL, ...conventions }));
  expect([at('worldView'), at('worldViewProjection')]).toEqual([
    [1, 0, -2, 1],
    [1, 0, -2, 2],
  ]);
  expect(at('worldViewProjection', { hasZeroToOneDepth: true })).toEqual([1, 0, 0, 2]);
  expect([at('worldView', { isLeftHanded: true }), at('worldViewProjection', { isLeftHanded: true })]).toEqual([
    [1, 0, 2, 1],
    [1, 0, -2, 2],
  ]);
});

test('a transform is listed row by row, and can be inverted and transposed', () => {
  expect(transformFor({ transform: 'world', inverse: true }, MATRICES, OPENGL)[3]).toBe(-1);
  expect(transformFor({ transform: 'world', transposed: true }, MATRICES, OPENGL)[12]).toBe(1);
});

test('a smaller matrix takes the top left of a transform, in the order that its uniform needs', () => {
  const counting = Array.from({ length: 16 }, (_, at) => at);
  const uniform = { name: 'm', type: 'float', rows: 2, columns: 2 } as const;
  expect([listFor(uniform, counting), listFor({ ...uniform, listsRows: true }, counting)]).toEqual([
    [0, 4, 1, 5],
    [0, 1, 4, 5],
  ]);
  expect(listFor({ ...uniform, rows: 1, columns: 4, count: 4 }, counting)).toEqual(counting);
});

test('formulas, spaces, and which parameters follow time', () => {
  const lanes: Formula[] = [
    ['fmod', -7, TIME],
    ['fract', -0.25],
    ['cos', ['*', Math.PI, TIME]],
    ['<', 1, TIME],
  ];
  const sources: Record<string, Source> = {
    moving: { lanes },
    follower: { lanes: [{ parameter: 'moving', lane: 1 }] },
    eye: { scene: 'cameraPosition', space: 'object' },
    driven: [1],
  };
  const parameters = Object.entries(sources).map(([name, source]) => ({ kind: 'numbers', name, size: 4, source }));
  const effect = { conventions: OPENGL, parameters } as Effect;
  const scene = { time: [3], cameraPosition: [0, 0, 2, 1] } as Surroundings['scene'];
  const values = evaluate(effect, { matrices: MATRICES, scene });
  expect([values.get('moving'), values.get('eye')]).toEqual([
    [-1, 0.75, -1, 1],
    [-1, 0, 2, 1],
  ]);
  expect(timedParameters(effect, { driven: { keys: [{ time: 0, value: [1] }] } })).toEqual([
    'moving',
    'follower',
    'driven',
  ]);
});
