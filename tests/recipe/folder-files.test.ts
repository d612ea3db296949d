import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diff } from '../../core/recipe/patch.ts';
import { DEFAULT_RECIPE, withSettings } from '../../core/recipe/recipe.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import { OpenRecipe } from '../../main/workspace/session/recipes/open-recipe.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { SAMPLES_FOLDER } from '../../pipeline/files/places.ts';
import { convert } from '../../pipeline/index.ts';
import { FolderFiles } from '../../pipeline/open/folder-files.ts';
import { inputOf } from '../../pipeline/open/input.ts';
import { recipeFor } from '../../pipeline/open/open-input.ts';
import { readRecipe } from '../../pipeline/open/recipe-file.ts';
import { squareAse } from '../support/ase.ts';
import { memoryFiles, refusal, tempFolder, writeFiles, type Contents } from '../support/files.ts';
import { machineWith } from '../workspace/faulty.ts';

const json = (settings: object, more = {}) => JSON.stringify({ version: 1, ...more, settings }, null, 2);
const read = (files: Contents, flags = {}, model = '/game/art/a.ase') =>
  recipeFor(inputOf(model), flags, memoryFiles(files));
const settingsOf = async (...what: Parameters<typeof read>) => (await read(...what)).recipe.settings;
const livery = (name: string, dirt: number) => ({
  name,
  primary: [1, 2, 3],
  secondary: [4, 5, 6],
  dirt,
  dirtColor: [7, 8, 9],
});

test('the nearer file overrules the farther, the recipe both, and a flag all', async () => {
  const files = {
    '/game/drydock.json': json({
      rays: 1,
      size: 1,
      margin: 1,
      scale: 2,
      skybox: 'sky/dawn.hdr',
      ignore: ['t-junction'],
    }),
    '/game/art/drydock.json': json({ size: 2, margin: 2, scale: 3, liveries: [livery('Red', 0), livery('Blue', 0)] }),
    '/game/art/a.ase.drydock.json': json({
      margin: 3,
      scale: 4,
      liveries: [livery('Red', 1)],
      ignore: ['missing-map'],
    }),
  };
  expect(await settingsOf(files, { settings: { scale: 5 } })).toMatchObject({
    rays: 1,
    size: 2,
    margin: 3,
    scale: 5,
    skybox: '/game/sky/dawn.hdr',
    liveries: [livery('Red', 1), livery('Blue', 0)],
    ignore: ['t-junction', 'missing-map'],
  });
});

test('the search stops at a root, at home, and below a folder that all users share', async () => {
  const far = json({ rays: 1 });
  const { rays } = DEFAULT_RECIPE.settings;
  expect((await settingsOf({ '/drydock.json': far })).rays).toBe(1);
  expect((await settingsOf({ '/drydock.json': '{', '/game/drydock.json': '{"root": true}' })).rays).toBe(rays);
  expect((await settingsOf({ '/home/artist/drydock.json': far }, {}, '/home/artist/x/a.ase')).rays).toBe(1);
  expect((await settingsOf({ '/home/drydock.json': far }, {}, '/home/artist/x/a.ase')).rays).toBe(rays);
  const folder = tempFolder({ 'drydock.json': far, 'art/a.ase': squareAse() });
  chmodSync(folder, 0o1777);
  expect((await readRecipe(inputOf(`${folder}/art/a.ase`), new DiskFiles())).recipe.settings.rays).toBe(rays);
});

test.each([
  { origin: 'sample', path: `${SAMPLES_FOLDER}/models/a.ase` },
  { origin: 'copy', path: '/copies/1/a.ase' },
] as const)('a $origin gets no defaults', async (input) => {
  const files = memoryFiles({ [input.path.replace('a.ase', 'drydock.json')]: json({ rays: 1 }) });
  expect((await readRecipe(input, files)).recipe).toEqual(DEFAULT_RECIPE);
});

test('a batch looks once in each folder', async () => {
  const asked: string[] = [];
  const folders = new FolderFiles({ ...memoryFiles({}), exists: (path) => asked.push(path) < 0 });
  for (const name of ['a/1', 'a/2', 'b/1', 'b/2']) await folders.defaultsFor(inputOf(`/game/${name}.ase`));
  expect(asked).toEqual(['/game/a/', '/game/', '/', '/game/b/'].map((folder) => `${folder}drydock.json`));
});

test.each([
  [json({ size: 8, maxTriangles: '5k' }), 5, /"maxTriangles" must be a whole number/],
  [json({ ignore: ['t-junctoin'] }), 4, /Did you mean "t-junction"/],
  [json({ size: 8, skybox: '//stranger/share/sky.hdr' }), 5, /network path/],
  ['{\n"settings": {\n"size" 8}}', 3, /not valid JSON/],
  ['[]', 1, /must hold an object/],
])('fault %# names the file and the line', async (text, line, message) => {
  const fault = await refusal(read({ '/game/drydock.json': text }));
  expect(fault).toMatchObject({ file: '/game/drydock.json', line, message: expect.stringMatching(message) });
});

test('what belongs elsewhere is ignored with a warning, and redirects no export', async () => {
  const text = json({ maxTriangels: 1 }, { exports: { bin: '/x.bin' }, maxDrawCalls: 1 });
  const { recipe, warnings } = await read({ '/game/drydock.json': text });
  expect(recipe).toEqual(DEFAULT_RECIPE);
  expect(warnings.map(({ message }) => message).join('\n')).toMatch(
    /own recipe.*\n.*inside "settings"\n.*"maxTriangles"\?$/,
  );
});

async function saveWith(files: Contents, change: Partial<RecipeSettings>) {
  const folder = tempFolder({ 'art/a.ase': squareAse(), ...files });
  const open = new OpenRecipe(inputOf(`${folder}/art/a.ase`), {});
  await open.refresh();
  open.edit(diff(open.recipe, withSettings(open.recipe, change)));
  const before = open.recipe;
  const {
    settings: { tuning: _, ...settings },
    ...sections
  } = JSON.parse(readFileSync(await open.save(), 'utf8'));
  expect(diff(before, open.recipe)).toEqual([]);
  return { settings, sections };
}

test("Save writes what the user decided, even Drydock's own default, and nothing of the folder's", async () => {
  const defaults = { size: 2048, rays: 8, skybox: 'sky.hdr', liveries: [livery('Red', 0)], ignore: ['t-junction'] };
  const recipe = json({ rays: 8, ignore: ['missing-map'] }, { $schema: 'recipe.schema.json' });
  const files = { 'drydock.json': json(defaults), 'art/a.ase.drydock.json': recipe };
  const { settings, sections } = await saveWith(files, { size: 1024, dirt: 1, liveries: [] });
  expect(settings).toEqual({ size: 1024, dirt: 1, rays: 8, removedLiveries: ['Red'], ignore: ['missing-map'] });
  expect(sections.$schema).toBe('recipe.schema.json');
});

test('Bake on save, against the folder, does not come to mean a bake', async () => {
  const { settings } = await saveWith({ 'drydock.json': json({ bakeOnSave: false }) }, { bakeOnSave: true });
  expect(settings).toEqual({ bakeOnSave: true, ao: false });
});

test('a released recipe keeps all that it says, under any folder', async () => {
  const released = readFileSync(`${import.meta.dirname}/frozen/version-1.drydock.json`, 'utf8');
  const files = { '/game/art/a.ase.drydock.json': released };
  const under = await settingsOf({ ...files, '/game/drydock.json': json({ scale: 77, dirt: 0.77, maxTriangles: 77 }) });
  expect(under).toEqual({ ...(await settingsOf(files)), maxTriangles: 77 });
});

test('convert follows the file, lists it in a depfile, and does not write over it', async () => {
  const folder = tempFolder({ 'art/meshes/a.ase': squareAse(), 'art/meshes/drydock.json': '{}' });
  const run = (depfile = 'a.d') => convert(`${folder}/art`, `${folder}/out`, { depfile: `${folder}/${depfile}` });
  await run();
  expect(await run()).toMatchObject({ converted: [], upToDate: [{}] });
  writeFiles(folder, { 'drydock.json': json({ scale: 2 }) });
  expect(await run()).toMatchObject({ converted: [{}], upToDate: [] });
  expect(readFileSync(`${folder}/a.d`, 'utf8')).toContain(`${folder}/drydock.json`);
  await expect(run('drydock.json')).rejects.toThrow('would overwrite this input');
});

test('the window follows a parent folder as its file comes, changes, breaks and goes', async () => {
  const { folder, open } = machineWith({ 'art/ships/a.ase': squareAse() });
  const { stateWhen } = await open('art/ships/a.ase');
  for (const maxTriangles of [10, 20]) {
    writeFiles(folder, { 'drydock.json': json({ maxTriangles }) });
    await stateWhen(({ settings }) => settings.maxTriangles === maxTriangles);
  }
  writeFiles(folder, { 'drydock.json': '{' });
  const broken = await stateWhen(({ diagnostics }) => diagnostics.length > 0);
  expect(broken).toMatchObject({ settings: { maxTriangles: 20 }, diagnostics: [{ file: `${folder}/drydock.json` }] });
  rmSync(`${folder}/drydock.json`);
  const gone = await stateWhen(
    ({ settings, diagnostics }) => settings.maxTriangles === 'none' && diagnostics.length === 0,
  );
  expect(gone.unsaved).toEqual([]);
});
