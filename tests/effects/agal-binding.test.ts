import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseFormula } from '../../core/effects/agal/binding/formula.ts';
import { attributesOf, openAgal, passOf, PLACED, sourcesOf } from '../support/agal.ts';
import '../support/seeded.ts';

const effectOf = (...lines: string[]) => openAgal(lines.join('\n')).effect;
const sources = (...lines: string[]) => sourcesOf(effectOf(...lines));

describe('the matrices on the way to op', () => {
  const two = 'm44 vt0, va0, vc8\nm44 op, vt0, vc0';
  test.each([
    [PLACED, { vc0: 'worldViewProjection' }],
    [`// vc0 = projection\n${PLACED}`, { vc0: 'worldViewProjection' }],
    ['dp4 op.x, va0, vc2\ndp4 op.y, va0, vc3\ndp4 op.z, vc4, va0\ndp4 op.w, va0, vc5', { vc2: 'worldViewProjection' }],
    [two, { vc8: 'world', vc0: 'viewProjection' }],
    [`// vc8-vc11: modelView\n${two}`, { vc8: 'worldView', vc0: 'projection' }],
    ['m44 vt0, va0, vc0\nm44 vt0, vt0, vc4\nm44 op, vt0, vc8', { vc0: 'world', vc4: 'view', vc8: 'projection' }],
  ])('%s', (vertex, transforms) => {
    const expected = Object.entries(transforms).map(([name, transform]) => [name, { transform }]);
    expect(sources(vertex, 'mov oc, fc0')).toMatchObject(Object.fromEntries(expected));
  });

  test('with none, programs that read a texture cover the picture, and others are given the model projected', () => {
    expect(passOf(effectOf('mov op, va0', 'mov v0, va1', 'tex oc, v0, fs0')).draws).toBe('screen');
    expect(sources('mov op, va0', 'mov oc, fc0').vertexTransform).toEqual({ transform: 'worldViewProjection' });
  });
});

test('attributes are known by their use, whatever their numbers', () => {
  const effect = effectOf(
    'm44 op, va3, vc0\nmov v0, va0\nm33 v1.xyz, va1, vc4\nmov v1.w, va3\nmul v2, va2, vc7',
    'tex ft0, v2, fs0\nnrm ft1.xyz, v1\ndp3 ft1, ft1, fc0\nmul ft0, ft0, ft1\nmul oc, ft0, v0',
  );
  expect(attributesOf(effect)).toEqual({ va0: 'color', va1: 'normal', va2: 'uv', va3: 'position' });
  expect(sourcesOf(effect)).toMatchObject({
    vc4: { transform: 'world' },
    vc7: [1, 1, 1, 1],
    'fc0.toLight': { scene: 'toLight' },
  });
});

test('a constant of which nothing is said has a control, and leaves the picture as it is', () => {
  const effect = effectOf(PLACED, 'mov v0, va1', 'tex ft0, v0, fs0', 'mul ft0, ft0, fc0', 'add oc, ft0, fc1');
  expect(effect.parameters.slice(1, 3)).toMatchObject([
    { name: 'fc0', source: [1, 1, 1, 1], control: { widget: 'colour' } },
    { name: 'fc1', source: [0, 0, 0, 0], control: { widget: 'colour' } },
  ]);
});

test('unknown constants share out the taps of a blur, and move no vertex', () => {
  expect(
    sources(
      'mul vt0, va1, vc4.x\nadd vt0, vt0, va0\nm44 op, vt0, vc0\nmov v0, va2\nadd v1, va2, vc5',
      'tex ft0, v0, fs0\ntex ft1, v1, fs0\nadd ft0, ft0, ft1\nmul oc, ft0, fc0.x',
    ),
  ).toMatchObject({ vc4: [0, 0, 0, 1], fc0: [0.5, 0, 0, 1] });
});

test('comments give numbers, and distances that follow the model', () => {
  const [near, far] = ['vc4.fogNear', 'vc4.fogFar'].map((parameter) => ({ parameter, lane: 0 }));
  expect(
    sources(
      '// vc4 = (fogNear, 1 / (fogFar - fogNear), 2 * 3, time)\n// fc0: tint [0.5, 0.25, -1, 1]\n// fc1.y = 7',
      `${PLACED}\nmov v0, vc4\nmul ft0, v0, fc0\nmul oc, ft0, fc1.y`,
    ),
  ).toMatchObject({
    'vc4.fogNear': { scene: 'nearSide' },
    'vc4.fogFar': { scene: 'farSide' },
    vc4: { lanes: [near, ['/', 1, ['-', far, near]], 6, { parameter: 'vc4.time', lane: 0 }] },
    fc0: [0.5, 0.25, -1, 1],
    fc1: [0, 7, 0, 1],
  });
});

test('a formula has the value that JavaScript gives it', () => {
  const digit = fc.integer({ min: 1, max: 9 });
  fc.assert(
    fc.property(digit, digit, digit, digit, (a, b, c, d) => {
      const value = parseFormula(`${a} - ${b} - -c / (${d} + 1) * 2`, () => c);
      expect(value).toBeCloseTo(a - b - (-c / (d + 1)) * 2);
    }),
  );
});

describe('stated bindings', () => {
  const program = `${PLACED}\nmov v0, va1\nadd v1, va2, vc4\ntex ft0, v0, fs0\nmul ft0, ft0, v1\nmul oc, ft0, fc0`;

  test('overrule the guesses', () => {
    const effect = effectOf(
      '// @bind vc0 viewProjection inverse\n// @bind va1 uv1\n// @bind va2 = 1, 2, 3, 4\n// @bind vc4 [5, 6, 7, 8]',
      '// @bind fc0 lightColor\n// @bind fs0 normal\n// @blend one one-minus-source-alpha\n// @cull front',
      program,
    );
    expect(attributesOf(effect)).toEqual({ va0: 'position', va1: 'uv1' });
    expect(sourcesOf(effect)).toEqual({
      vc0: { transform: 'viewProjection', inverse: true, transposed: false },
      va2: [1, 2, 3, 4],
      vc4: [5, 6, 7, 8],
      fc0: { scene: 'lightColour' },
      fs0: 'normal',
    });
    expect(passOf(effect).state).toMatchObject({
      cull: 'front',
      blend: { source: 'one', destination: 'one-minus-source-alpha' },
    });
  });

  test('are checked', () => {
    expect(openAgal(`// @bind va1 uvs\n// @bind fc9 time\n// @bind vc1 time\n${program}`).problems).toEqual([
      expect.stringContaining('1:1 error: "uvs" is not one of position, normal'),
      '/a.agal:2:1 warning: fc9 is bound, but never read',
      '/a.agal:3:1 error: vc1 is a row of the matrix vc0, which is bound as a whole',
    ]);
  });
});
