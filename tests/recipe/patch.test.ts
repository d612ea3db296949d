import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupBy } from '../../core/group-by.ts';
import { applyPatch, diff } from '../../core/recipe/patch.ts';
import {
  DEFAULT_RECIPE,
  tuningOf,
  withObject,
  withSettings,
  withTuning,
  type Recipe,
} from '../../core/recipe/recipe.ts';
import { edits, recipes } from './edits.ts';

const shown = ({ objects, maps, ...others }: Recipe) => ({
  ...others,
  maps: new Set(maps),
  // A patch tells the objects of one model apart by their order alone.
  objects: groupBy(
    objects.map((object) => [object.model, object.effect, tuningOf(object)]),
    ([model]) => model,
  ),
});

test('a patch that has been sent gives the edited recipe, and its reverse the one before', () => {
  fc.assert(
    fc.property(recipes, edits, (before, edit) => {
      const after = edit(before);
      const patched = applyPatch(before, JSON.parse(JSON.stringify(diff(before, after))));
      expect([shown(patched), diff(patched, after)]).toEqual([shown(after), []]);
      expect(shown(applyPatch(patched, diff(after, before)))).toEqual(shown(before));
    }),
    { numRuns: 300 },
  );
});

test('two edits of one recipe both hold, down to one livery and one value of an effect', () => {
  const livery = (name: string) => ({ ...DEFAULT_RECIPE.settings, name });
  const base = withObject(DEFAULT_RECIPE, 0, { effect: '/toon.fx' });
  const [mine, theirs] = ['mine', 'theirs'].map((name, at) =>
    withTuning(withSettings(base, { liveries: [livery(name)] }), 0, { values: { [name]: [at] } }),
  );
  const merged = applyPatch(theirs, diff(base, mine));
  expect(merged.settings.liveries.map(({ name }) => name).sort()).toEqual(['mine', 'theirs']);
  expect(tuningOf(merged.objects[0]).values).toEqual({ mine: [0], theirs: [1] });
});

test('an edit stays with its object while others come and go, and one that is brought back has its place', () => {
  const scene = (...objects: Recipe['objects']) => ({ ...DEFAULT_RECIPE, objects: [{}, ...objects] });
  const [a, b, c] = ['/a.obj', '/b.obj', '/c.obj'].map((model) => ({ model }));
  const foggy = (object: object) => ({ ...object, effect: '/fog.agal' });
  const merge = (base: Recipe, mine: Recipe, theirs: Recipe) => applyPatch(theirs, diff(base, mine));
  expect(merge(scene(a, b), scene(a, foggy(b)), scene(b))).toEqual(scene(foggy(b)));
  expect(merge(scene(a, b), scene(foggy(a), b), scene(b))).toEqual(scene(b));
  expect(merge(scene(a), scene(a, b), scene(a, c))).toEqual(scene(a, b, c));
  expect(merge(scene(b), scene(a, b), scene(foggy(b)))).toEqual(scene(a, foggy(b)));
});
