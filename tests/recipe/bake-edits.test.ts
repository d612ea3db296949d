import { expect, test } from 'vitest';
import { withBakeFile, withKind } from '../../core/recipe/bake-edits.ts';
import { DEFAULT_RECIPE } from '../../core/recipe/recipe.ts';

test('a first high model adds the normal map to whatever is ticked, and a second leaves the ticks alone', () => {
  const first = withBakeFile(withKind(DEFAULT_RECIPE, 'diffuse', true), 'high', '/a_high.obj');
  expect(first.settings.kinds).toEqual(['ao', 'normal', 'diffuse']);
  const second = withBakeFile(withKind(first, 'normal', false), 'high', '/b_high.obj');
  expect(second.settings.kinds).toEqual(['ao', 'diffuse']);
});
