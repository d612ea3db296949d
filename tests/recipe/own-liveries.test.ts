import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Liveries } from '../../core/model/livery.ts';
import { diff } from '../../core/recipe/patch.ts';
import { DEFAULT_RECIPE, withSettings } from '../../core/recipe/recipe.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import { OpenRecipe } from '../../main/workspace/session/recipes/open-recipe.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { convert } from '../../pipeline/index.ts';
import { inputOf } from '../../pipeline/open/input.ts';
import { recipeFor } from '../../pipeline/open/open-input.ts';
import { texturedSquareAse } from '../support/ase.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';

const jobOf = (shade: number): Liveries['livery'] => ({
  primary: [shade, 0, 0],
  secondary: [0, shade, 0],
  dirt: shade / 100,
  dirtColor: [0, 0, shade],
});
const named = (name: string, shade: number) => ({ name, ...jobOf(shade) });

/** Exports a ship in the paint job of that shade, with two liveries of the next shades. */
function shipyard(format: string) {
  const image = solidPng(255, 0, 0);
  const folder = tempFolder({ 'a.ase': texturedSquareAse('hull.png'), 'hull.png': image, 'hull_misc.png': image });
  const painted = `${folder}/out/painted.${format}`;
  async function exportIn(shade: number) {
    const settings = { ...jobOf(shade), liveries: [named('Red', shade + 1), named('Blue', shade + 2)] };
    writeFiles(folder, { 'a.ase.drydock.json': JSON.stringify({ version: 1, settings }) });
    await convert(`${folder}/a.ase`, painted);
  }
  return { folder, painted, exportIn };
}

const settingsOf = async (path: string, flags = {}) =>
  (await recipeFor(inputOf(path), flags, new DiskFiles())).recipe.settings;

test.each(['bin', 'glb'])('a painted .%s opens in its own liveries, and keeps them when converted', async (format) => {
  const { folder, painted, exportIn } = shipyard(format);
  await exportIn(10);
  const own = { ...jobOf(10), liveries: [named('Red', 11), named('Blue', 12)] };
  expect(await settingsOf(painted)).toMatchObject(own);
  expect(await settingsOf(painted, { livery: 'Red', settings: { dirt: 1 } })).toMatchObject({ ...jobOf(11), dirt: 1 });
  expect(await settingsOf(painted, { settings: { variant: 'Blue' } })).toMatchObject({ ...jobOf(12), variant: 'none' });
  await convert(painted, `${folder}/again.glb`);
  expect(await settingsOf(`${folder}/again.glb`)).toMatchObject(own);
});

test.each(['bin', 'glb'])(
  "the recipe of a painted .%s holds the user's choices, and follows the rest",
  async (format) => {
    const { folder, painted, exportIn } = shipyard(format);
    await exportIn(10);
    const open = new OpenRecipe(inputOf(painted), {});
    const edit = (change: Partial<RecipeSettings>) => open.edit(diff(open.recipe, withSettings(open.recipe, change)));
    await open.refresh();
    const { primary } = DEFAULT_RECIPE.settings;
    edit({ primary, liveries: [named('Blue', 12), named('Mine', 50)] });
    await open.save();
    edit({ dirt: DEFAULT_RECIPE.settings.dirt });

    await exportIn(20);
    const saved = { ...jobOf(20), primary, liveries: [named('Blue', 22), named('Mine', 50)] };
    expect(await settingsOf(painted)).toMatchObject(saved);
    const shown = { ...saved, dirt: DEFAULT_RECIPE.settings.dirt };
    expect((await open.current()).settings).toMatchObject(shown);
    // The last good picture stays in its colours.
    writeFiles(folder, { [`out/painted.${format}`]: readFileSync(painted).subarray(0, 100) });
    expect((await open.current()).settings).toMatchObject(shown);
  },
);
