import fc from 'fast-check';
import {
  DEFAULT_RECIPE,
  withMaps,
  withObject,
  withSettings,
  withTuning,
  type Recipe,
} from '../../core/recipe/recipe.ts';

type Edit = (recipe: Recipe) => Recipe;

// Few names, so that edits meet. The odd ones are those that an object or a path could trip over.
const name = fc.constantFrom('hull', '2', 'é ☃', 'a.b', 'constructor');
const file = fc.constantFrom(
  '/art/ships/space',
  '/art/fx/é toon.fx',
  '/art/ships/sample:x',
  '/apps/drydock/assets/a.fx',
);
const colour = fc.tuple(fc.nat(2000), fc.nat(255), fc.nat(255));
const object = fc.nat(2);

function editOf<Values extends unknown[]>(
  values: { [At in keyof Values]: fc.Arbitrary<Values[At]> },
  change: (recipe: Recipe, ...values: Values) => Recipe,
): fc.Arbitrary<Edit> {
  return fc
    .tuple<Values>(...values)
    .map((picked) => Object.assign((recipe: Recipe) => change(recipe, ...picked), { picked }));
}

/** Each kind of thing that the window can do to a recipe. */
export const edits = fc.oneof(
  editOf([colour, fc.boolean()], (recipe, primary, ao) => withSettings(recipe, { primary, ao })),
  editOf([file], (recipe, skybox) => withSettings(recipe, { skybox })),
  editOf([name, colour, fc.boolean()], (recipe, named, primary, isKept) => {
    const { liveries } = recipe.settings;
    const livery = { name: named, primary, secondary: primary, dirt: 0, dirtColor: primary };
    const at = liveries.findIndex((each) => each.name === named);
    return withSettings(recipe, {
      liveries: liveries.toSpliced(at < 0 ? liveries.length : at, 1, ...(isKept ? [livery] : [])),
    });
  }),
  editOf([file, fc.option(name, { nil: undefined })], (recipe, path, material) =>
    withMaps(recipe, [{ slot: 'misc', file: path, material }]),
  ),
  editOf([name, file], (recipe, asked, path) => ({ ...recipe, links: { ...recipe.links, [asked]: path } })),
  editOf([name], (recipe, stem) => ({ ...recipe, exports: { glb: `/game/${stem}.glb` } })),
  editOf([file], (recipe, model) => withObject(recipe, recipe.objects.length, { model, position: [1, 2, 3] })),
  editOf([object], (recipe, at) => ({ ...recipe, objects: recipe.objects.toSpliced(at + 1, 1) })),
  editOf([object, fc.option(file, { nil: undefined })], (recipe, at, effect) =>
    withObject(recipe, at % recipe.objects.length, { effect }),
  ),
  editOf([object, name], (recipe, at, effect) => withTuning(recipe, at % recipe.objects.length, { effect })),
  editOf([object, name, colour, file], (recipe, at, named, value, path) =>
    withTuning(recipe, at % recipe.objects.length, { values: { [named]: value }, textures: { [named]: path } }),
  ),
);

export const recipes = fc
  .array(edits, { maxLength: 20, size: 'max' })
  .map((list) => list.reduce((recipe, edit) => edit(recipe), DEFAULT_RECIPE));
