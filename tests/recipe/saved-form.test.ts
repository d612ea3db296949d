import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { typedToLinear } from '../../core/model/colour.ts';
import { diff } from '../../core/recipe/patch.ts';
import { DEFAULT_RECIPE, tuningOf, withObject, withSettings } from '../../core/recipe/recipe.ts';
import { formatRecipe, parseRecipe } from '../../core/recipe/saved-form.ts';
import { refusal } from '../support/files.ts';
import { recipes } from './edits.ts';

const PLACES = { file: '/art/ships/ship.ase.drydock.json', samples: '/apps/drydock/assets' };
const parse = (text: string, places = PLACES) => parseRecipe(new TextEncoder().encode(text), places);

/** As 0.2.1 wrote it, with all that it could store. It must open, whole, in every later release. */
const VERSION_1 = readFileSync(`${import.meta.dirname}/frozen/version-1.drydock.json`, 'utf8');

test('version 1 opens whole, with paths from its own folder', () => {
  const { tuning, ...settings } = JSON.parse(VERSION_1).settings;
  const { recipe, warnings } = parse(VERSION_1);
  expect(warnings).toEqual([]);
  expect(recipe.settings).toMatchObject({ ...settings, skybox: '/art/sky/dawn_0.tga', ao: true, exportOnSave: false });
  expect(recipe.maps).toEqual([
    { slot: 'ao', file: '/art/ships/ao.png' },
    { slot: 'misc', file: '/art/ships/maps/team.png', material: 'hull', occurrence: 1 },
  ]);
  expect(recipe.links).toEqual({ 'C:\\old\\ship.mtl': '/art/ships/new.mtl' });
  expect(recipe.objects.map(({ model, effect }) => [model, effect])).toEqual([
    [undefined, '/art/fx/hull.material'],
    ['shape:sphere', undefined],
    ['/art/ships/tug.obj', '/art/fx/toon.fx'],
  ]);
  expect(recipe.objects.map(tuningOf)).toEqual(
    tuning.with(0, { ...tuning[0], textures: { noise: '/art/fx/noise.png' } }),
  );
});

test('saving it again keeps all that it said, where it said it', () => {
  expect(JSON.parse(formatRecipe(parse(VERSION_1).recipe, PLACES, parse(VERSION_1)))).toMatchObject(
    JSON.parse(VERSION_1),
  );
});

test('a BOM, CRLF and backslashes change nothing', () => {
  const fromWindows = VERSION_1.replaceAll('\n', '\r\n').replaceAll(/(?<!Hull)\//g, '\\\\');
  expect(parse(`\uFEFF${fromWindows}`)).toEqual(parse(VERSION_1));
});

test.each([
  ['"dirt": 0.5', '"dirt": 7', '"dirt" must be a number from 0 to 1'],
  ['"version": 1', '"version": 99', '"version"'],
  ['"rays": 64,', '"rays": 64 5,', 'not valid JSON'],
  ['"misc"', '"gloss"', '"slot"'],
  ['"links"', '"exports": { "bin": "ship.ase" }, "links"', '"exports"'],
])('%s changed to %s is an error on its line', async (good, bad, message) => {
  const line = VERSION_1.split('\n').findIndex((each) => each.includes(good)) + 1;
  const error = await refusal(Promise.resolve(VERSION_1.replace(good, bad)).then(parse));
  expect(error).toMatchObject({ file: PLACES.file, line, message: expect.stringContaining(message) });
});

test('what is saved comes back', () => {
  fc.assert(
    fc.property(recipes, (recipe) => {
      expect(diff(recipe, parse(formatRecipe(recipe, PLACES)).recipe)).toEqual([]);
    }),
  );
});

test('a sample goes by its name, wherever the model or the installation moves', () => {
  const text = formatRecipe(withObject(DEFAULT_RECIPE, 0, { effect: `${PLACES.samples}/effects/toon.fx` }), PLACES);
  const { recipe } = parse(text, { file: '/deeper/still/ship.ase.drydock.json', samples: '/opt/assets' });
  expect(recipe.objects[0].effect).toBe('/opt/assets/effects/toon.fx');
});

test("another machine's share is opened only if the recipe lies on that machine, or the user has picked there", async () => {
  const recipe = {
    ...withSettings(DEFAULT_RECIPE, { skybox: '//nas/sky/a_0.png' }),
    exports: { bin: '//nas/game/a.bin' },
  };
  for (const places of [
    { ...PLACES, file: '//NAS/art/a.ase.drydock.json' },
    { ...PLACES, file: 'C:/art/a.ase.drydock.json', isTrusted: (host: string) => host === 'nas' },
  ])
    expect(diff(recipe, parse(formatRecipe(recipe, places), places).recipe)).toEqual([]);
  expect((await refusal(Promise.resolve(formatRecipe(recipe, PLACES)).then(parse))).message).toContain('network path');
  expect(parse(formatRecipe({ ...DEFAULT_RECIPE, exports: recipe.exports }, PLACES)).recipe.exports).toEqual({});
});

test('saving keeps what a later release wrote', () => {
  const { recipe, unknown } = parse('{ "version": 1, "settings": { "shadows": true }, "masks": [1] }');
  const saved = JSON.parse(formatRecipe(withSettings(recipe, { dirt: 1 }), PLACES, { unknown }));
  expect(saved).toMatchObject({ settings: { shadows: true, dirt: 1 }, masks: [1] });
});

test('a typed colour above 255 is brighter in proportion', () => {
  expect(typedToLinear([510, 0, 510])).toEqual([2, 0, 2]);
  expect(typedToLinear([188, 0, 0])[0]).toBeCloseTo(0.5029, 4);
});

test('endless nesting is refused by its limit', () => {
  expect(() => parse('['.repeat(100_000))).toThrow('256 levels of nesting');
});
