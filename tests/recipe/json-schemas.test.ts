import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { orUndefined } from '../../core/or-undefined.ts';
import { parseFolderFile } from '../../core/recipe/folder-form.ts';
import { formatRecipe, parseRecipe } from '../../core/recipe/saved-form.ts';
import { RECIPE_SETTINGS } from '../../core/recipe/settings.ts';
import { JSON_SCHEMAS } from '../../scripts/json-schemas.ts';
import { REPOSITORY } from '../support/cli.ts';

const ajv = new Ajv({ code: { optimize: false } });
const [isFolderFile, isRecipe] = Object.values(JSON_SCHEMAS).map((schema) => ajv.compile(schema));
const PLACES = { file: '/art/drydock.json', samples: '/assets' };
const read = (path: string) => readFileSync(`${REPOSITORY}/${path}`, 'utf8');
const faultsOf = (validate: typeof isRecipe, text: string) => (validate(JSON.parse(text)) ? [] : validate.errors);

test('released recipes are valid, as they are and as they are saved again', () => {
  const frozen = readdirSync(`${REPOSITORY}/tests/recipe/frozen`).map((name) => `tests/recipe/frozen/${name}`);
  for (const text of [...frozen, 'assets/models/slot-machine/slot-machine.obj.drydock.json'].map(read)) {
    expect(faultsOf(isRecipe, text)).toEqual([]);
    const saved = parseRecipe(Buffer.from(text), PLACES);
    expect(faultsOf(isRecipe, formatRecipe(saved.recipe, PLACES, saved))).toEqual([]);
  }
});

test("the manual's settings files are valid, and Drydock reads them without a word", () => {
  const pages = readdirSync(`${REPOSITORY}/docs`).filter((name) => name.endsWith('.md'));
  const blocks = pages.flatMap((page) => [...read(`docs/${page}`).matchAll(/```json\n(\{[^`]*"settings"[^`]*)```/g)]);
  expect(blocks.length).toBeGreaterThan(2);
  for (const [, text] of blocks) {
    const [validate, parse] = text.includes('"version"') ? [isRecipe, parseRecipe] : [isFolderFile, parseFolderFile];
    expect([faultsOf(validate, text), parse(Buffer.from(text), PLACES).warnings]).toEqual([[], []]);
  }
});

const NUMBERS = [-361, -1, 0, 0.5, 1, 3, 8, 9, 16, 100, 4096, 16_384, 1e5, 1e12];
const WORDS = [
  '',
  'none',
  'auto',
  'inf',
  'x',
  '50%',
  '64MB',
  '1.5 GB',
  '64 megs',
  'png',
  'glb',
  'material:Hull',
  '1,2,3~9',
];
const LISTS = [
  [],
  ['ao'],
  ['t-junction'],
  ['tee'],
  [1, 2, 3],
  [1, 2],
  [1, 91],
  [[1, 2, 3]],
  [{ team: 'none', from: 'object:a' }],
];
const VALUES = [...NUMBERS, ...WORDS, ...LISTS, [{ name: 'Red' }], true, null, {}];

test.each([...Object.keys(RECIPE_SETTINGS), 'primaryFrom', 'removedLiveries'])(
  'the schema and Drydock agree on %s',
  (name) => {
    // That levels must fall is more than a schema can say.
    const values = name === 'lods' ? VALUES.filter((value) => !/\d,\d/.test(JSON.stringify(value))) : VALUES;
    const disputed = values.filter((value) => {
      const file = { settings: { [name]: value } };
      return (
        isFolderFile(file) !== Boolean(orUndefined(() => parseFolderFile(Buffer.from(JSON.stringify(file)), PLACES)))
      );
    });
    expect(disputed).toEqual([]);
  },
);

test.each([
  [isFolderFile, { settings: { maxTriangels: 5 } }],
  [isFolderFile, { maxTriangles: 5 }],
  [isFolderFile, { exports: { glb: 'a.glb' } }],
  [isFolderFile, { root: 'yes' }],
  [isRecipe, { settings: {} }],
  [isRecipe, { version: 3 }],
  [isRecipe, { version: 1, exports: { glb: 'a.exe' } }],
  [isRecipe, { version: 1, maps: [{ slot: 'shiny', file: 'a.png' }] }],
])('bad file %# is not valid', (validate, file) => expect(validate(file)).toBe(false));
