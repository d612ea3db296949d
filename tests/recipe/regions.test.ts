import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { overrule } from '../../core/recipe/overrule.ts';
import { applyPatch, diff } from '../../core/recipe/patch.ts';
import { DEFAULT_RECIPE, withSettings, type Recipe } from '../../core/recipe/recipe.ts';
import { selectorsIn } from '../../core/recipe/region-flags.ts';
import { formatRecipe, parseRecipe } from '../../core/recipe/saved-form.ts';
import { OpenRecipe } from '../../main/workspace/session/recipes/open-recipe.ts';
import { inputOf } from '../../pipeline/open/input.ts';
import { refusal, tempFolder } from '../support/files.ts';

/** Each is a team and what it is from, with a space between. */
function recipeOf(...regions: string[]): Recipe {
  const split = regions.map((each) => each.split(' ') as ['primary', string]);
  return withSettings(DEFAULT_RECIPE, { regions: split.map(([team, from]) => ({ team, from })) });
}
const listed = ({ settings }: Recipe) => settings.regions.map(({ team, from }) => `${team} ${from}`);
const PLACES = { file: '/art/tank.glb.drydock.json', samples: '/assets' };
const parse = async (text: string) => parseRecipe(Buffer.from(text), PLACES);

describe('flags', () => {
  test('go broad before narrow, and what is unpainted last', () => {
    const regions = { none: ['material:Glass'], primary: ['1,2,3', 'material:Hull'], secondary: ['object:Gun'] };
    expect(listed(overrule(DEFAULT_RECIPE, { regions }))).toEqual([
      'primary material:Hull',
      'secondary object:Gun',
      'primary 1,2,3',
      'none material:Glass',
    ]);
  });

  test("replace their own team's saved regions, and go under the narrower ones of the others", () => {
    const saved = recipeOf('secondary material:Trim', 'primary 9,9,9', 'none object:Gun');
    expect(listed(overrule(saved, { regions: { primary: ['material:Hull'] } }))).toEqual([
      'secondary material:Trim',
      'primary material:Hull',
      'none object:Gun',
    ]);
    expect(listed(overrule(saved, { settings: { regions: [] }, regions: { none: ['1,2,3'] } }))).toEqual([
      'none 1,2,3',
    ]);
  });

  test('take text, a colour or a list of either', () => {
    const given = ['1, 2, 3', [1, 2, 3], [[1, 2, 3], 'Object:a,b'], [], [1, 2], 'Hull', [null], 7];
    expect(given.map(selectorsIn)).toEqual([['1,2,3'], ['1,2,3'], ['1,2,3', 'object:a,b'], [], ...Array(4)]);
  });
});

describe('the saved form', () => {
  test('keeps the order, and takes the words of the flags', async () => {
    const recipe = recipeOf('none object:Gun', 'primary 1,2,3~10');
    expect(listed((await parse(formatRecipe(recipe, PLACES))).recipe)).toEqual(listed(recipe));
    const byHand = await parse('{"version":1,"settings":{"primaryFrom":[1,2,3],"secondaryFrom":["material:Trim"]}}');
    expect([listed(byHand.recipe), byHand.warnings]).toEqual([['secondary material:Trim', 'primary 1,2,3'], []]);
  });

  test.each([
    '"regions":[{"team":"primary","from":"1,2,3"},\n{"team":"third","from":"1,2,3"}]',
    '"regions":[{"team":"primary","from":"1,2,3"},\n{"team":"none","from":"Hull"}]',
    '"regions":[\nnull]',
    '\n"primaryFrom":"Hull"',
  ])('refuses %j at its line', async (text) => {
    expect(await refusal(parse(`{"version":1,"settings":{${text}}}`))).toMatchObject({
      line: 2,
      message: expect.stringContaining('material:NAME'),
    });
  });
});

describe('patches', () => {
  const names = fc.shuffledSubarray(['object:a', 'object:b', 'object:c', '1,2,3', '1,2,3']);
  const lists = names.map((list) => recipeOf(...list.map((from, at) => `${at % 2 ? 'none' : 'primary'} ${from}`)));

  test('turn any list into any other, also one after another', () => {
    fc.assert(
      fc.property(lists, lists, lists, (first, second, third) => {
        expect(listed(applyPatch(first, diff(first, second)))).toEqual(listed(second));
        expect(listed(applyPatch(first, [...diff(first, second), ...diff(second, third)]))).toEqual(listed(third));
      }),
    );
  });

  test('of two tabs that each add a region both hold', () => {
    const [base, mine, theirs] = [[], ['none object:b'], ['none object:c']].map((added) =>
      recipeOf('primary object:a', ...added),
    );
    expect(listed(applyPatch(theirs, diff(base, mine)))).toEqual([
      'primary object:a',
      'none object:b',
      'none object:c',
    ]);
  });

  test("keep the order of a flag's regions through edits, undo and redo", async () => {
    const model = `${tempFolder({ 'a.obj': '' })}/a.obj`;
    const open = new OpenRecipe(inputOf(model), { regions: { primary: ['object:a', 'object:b'] } });
    await open.refresh();
    const [a, b, c] = ['primary object:a', 'primary object:b', 'none object:c'];
    const steps = [
      [a, b],
      [a, b, c],
      [b, c, a],
      [c, a],
    ];
    for (const step of steps.slice(1)) open.edit(diff(open.recipe, recipeOf(...step)));
    for (const step of steps.toReversed()) {
      expect(listed(open.recipe)).toEqual(step);
      open.undo();
    }
    for (const step of steps) {
      expect(listed(open.recipe)).toEqual(step);
      open.redo();
    }
  });
});
