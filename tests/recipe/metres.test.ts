import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { inEngineSpace } from '../../core/geometry/engine-space.ts';
import { diff } from '../../core/recipe/patch.ts';
import { withSettings } from '../../core/recipe/recipe.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import { OpenRecipe } from '../../main/workspace/session/recipes/open-recipe.ts';
import { editsPath } from '../../main/workspace/session/recipes/unsaved-edits.ts';
import { inputOf } from '../../pipeline/open/input.ts';
import { openInput } from '../../pipeline/open/open-input.ts';
import { asBinary, asText, asText6, mesh6, properties6, scene, scene6 } from '../support/fbx.ts';
import { memoryFiles, refusal, tempFolder, writeFiles } from '../support/files.ts';
import { cornerPositions } from '../support/models.ts';

const frozen = (name: string) => readFileSync(`${import.meta.dirname}/frozen/${name}.fbx.drydock.json`, 'utf8');
/** As 0.2.1 wrote it for a model in centimetres that was to be exported in metres. */
const OLD = frozen('centimetres');
const IN_CENTIMETRES = scene({}, [], [], { OriginalUnitScaleFactor: 100, UnitScaleFactor: 1 });
const FBX = asBinary(IN_CENTIMETRES);

const open = (model: string | Uint8Array, recipe: string, flags = {}, path = '/art/a.FBX') =>
  openInput(path, flags, memoryFiles({ [path]: model, [`${path}.drydock.json`]: recipe }));
const lengthsOf = ({ minDistance, maxDistance, scale }: RecipeSettings) => [minDistance, maxDistance, scale];

test.each([
  ['binary', FBX],
  ['text', IN_CENTIMETRES.map(asText).join('')],
  ['version 6', asText6(scene6([mesh6('a'), ['GlobalSettings', [], properties6({ UnitScaleFactor: 1 })]]))],
])('the lengths that 0.2.1 saved for a %s FBX mean what they did', async (_, fbx) => {
  const { model, recipe, diagnostics } = await open(fbx, OLD);
  expect(lengthsOf(recipe.settings)).toEqual([0.005, 0.3, 1]);
  expect(recipe.objects[1].position).toEqual([2, 0, -0.5]);
  expect(cornerPositions(inEngineSpace(model, recipe.settings))[1]).toEqual([0.01, 0, 0]);
  expect(diagnostics).toEqual([]);
});

test('a saved scale of 1 keeps the old size and says so, while none at all gives metres', async () => {
  const kept = await open(FBX, '{"version": 1, "settings": {\n"scale": 1, "maxDistance": "5%"}}');
  expect(lengthsOf(kept.recipe.settings)).toEqual([0, '5%', 100]);
  expect(kept.diagnostics).toMatchObject([{ line: 2, message: expect.stringContaining('counts as 100') }]);
  const { recipe } = await open(FBX, '{"version": 1, "settings": {"maxDistance": "inf"}}');
  expect(lengthsOf(recipe.settings)).toEqual([0, 'inf', 1]);
});

test('version 2, flags and other formats are taken as they are', async () => {
  const { recipe } = await open(FBX, frozen('version-2'));
  expect([...lengthsOf(recipe.settings), recipe.objects[0].position]).toEqual([0.005, 0.3, 100, [2, 0, -0.5]]);
  expect((await open(FBX, OLD, { settings: { scale: 2 } })).recipe.settings.scale).toBe(2);
  const obj = await open('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n', OLD, {}, '/art/a.obj');
  expect(lengthsOf(obj.recipe.settings)).toEqual([0.5, 30, 0.01]);
});

async function inWindow(path: string) {
  const opened = new OpenRecipe(inputOf(path), {});
  await opened.refresh();
  return opened;
}

test('the window writes nothing until Save, and then a version that 0.2.1 refuses', async () => {
  const path = `${tempFolder({ 'a.fbx': FBX, 'a.fbx.drydock.json': OLD })}/a.fbx`;
  const onDisk = () => readFileSync(`${path}.drydock.json`, 'utf8');
  const first = await inWindow(path);
  expect(first.isUnsaved).toBe(false);
  for (const change of [{ maxDistance: 0.4 }, { scale: 7 }])
    first.edit(diff(first.recipe, withSettings(first.recipe, change)));
  first.undo();

  const second = await inWindow(path);
  expect([...lengthsOf(second.recipe.settings), second.isUnsaved, onDisk()]).toEqual([0.005, 0.4, 1, true, OLD]);
  await second.save();
  expect(JSON.parse(onDisk())).toMatchObject({ version: 2, settings: { minDistance: 0.005, scale: 1 } });
  expect(lengthsOf((await inWindow(path)).recipe.settings)).toEqual([0.005, 0.4, 1]);
});

test('old settings and old unsaved edits wait for a model that can be read', async () => {
  const folder = tempFolder({ 'a.fbx': FBX.subarray(0, 60), 'a.fbx.drydock.json': OLD });
  const model = `${folder}/a.fbx`;
  mkdirSync(dirname(editsPath(model)), { recursive: true });
  const edited = OLD.replace('"maxDistance": 30', '"maxDistance": 80');
  writeFileSync(editsPath(model), JSON.stringify({ model, saved: OLD, edited }));
  const opened = await inWindow(model);
  expect(await refusal(opened.save())).toEqual({ file: model, message: expect.stringContaining('until it can') });

  writeFiles(folder, { 'a.fbx': FBX });
  await opened.refresh();
  expect([...lengthsOf(opened.recipe.settings), opened.diagnostics]).toEqual([0.005, 0.8, 1, []]);
});
