import { expect, test } from 'vitest';
import { CAMERAS, VIEWS } from '../../core/settings/view-settings.ts';
import { closestName, didYouMean, noSuchName } from '../../core/suggest.ts';

test.each([
  ['tpo', CAMERAS, 'top'],
  ['FRONT', CAMERAS, 'front'],
  ['optimised', VIEWS, 'optimized'],
  ['wire', VIEWS, 'wireframe'],
  ['colours', VIEWS, 'colors'],
  ['hull', ['Fleet/Hull', 'Fleet/Glass'], 'Fleet/Hull'],
  ['fleet', ['Fleet/Hull', 'Fleet/Glass'], undefined],
  ['banana', VIEWS, undefined],
  ['x', ['y', 'z'], undefined],
])('%s is taken for the right name, or for none', (typed, names, meant) => {
  expect(closestName(typed, names)).toBe(meant);
});

test('a message lists the names, up to a point, and suggests one', () => {
  expect(noSuchName('clip', 'wlak', 'model', ['walk', 'run'])).toBe(
    'there is no clip "wlak": the model has "walk", "run". Did you mean "walk"?',
  );
  expect(noSuchName('clip', 'walk', 'model', [])).toBe('there is no clip "walk": the model has none');
  expect(noSuchName('clip', 'walk', 'model', Array(20).fill('a'))).toMatch(/"a" and 8 more$/);
  expect(didYouMean('banana', VIEWS)).toBe('');
});
