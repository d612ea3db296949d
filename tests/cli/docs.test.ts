// `tests/long/examples.test.ts` runs the commands that the manual gives.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Slugger from 'github-slugger';
import { expect, test } from 'vitest';
import { parseRecipe } from '../../core/recipe/saved-form.ts';
import { version } from '../../package.json';
import { REPOSITORY } from '../support/cli.ts';
import { COMMANDS, examplesOf, PAGES, tokensOf } from './manual.ts';

test("each command's help has an example of it", () => {
  const lacking = COMMANDS.filter((command) => !examplesOf(command).some((line) => line.includes(command.name())));
  expect(lacking.map((command) => command.name())).toEqual([]);
});

test('the manual names every flag', () => {
  const manual = PAGES.map((page) => readFileSync(join(REPOSITORY, page), 'utf8')).join();
  const flags = COMMANDS.flatMap(({ options }) => options).flatMap(({ hidden, long }) => (hidden ? [] : [long!]));
  expect(flags.filter((flag) => !manual.includes(flag))).toEqual([]);
});

function anchorsOf(page: string) {
  const slugger = new Slugger();
  return tokensOf(page, 'heading').map(({ text }) => slugger.slug(text));
}

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const links = tokensOf(page, 'link', 'image').map(({ href }) => href);
  const broken = links.filter((href) => {
    if (/^https?:/.test(href)) return false;
    const [path, anchor] = decodeURI(href).split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(REPOSITORY, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test.each(PAGES)('the source files that %s names are there', (page) => {
  const paths = tokensOf(page, 'codespan', 'code').flatMap(
    ({ text }) =>
      text.match(/(?<![\w./:-])(assets|bench|core|main|pipeline|renderer|runtime|scripts|tests)\/[\w./-]*/g) ?? [],
  );
  // Vitest takes a test by the start of its name.
  const isThere = (path: string) => ['', '.test.ts'].some((ending) => existsSync(join(REPOSITORY, path + ending)));
  expect(paths.filter((path) => !path.includes('NAME') && !isThere(path))).toEqual([]);
});

test('the recipe in the manual means what the manual says', () => {
  const [{ text }] = tokensOf('docs/recipe.md', 'code');
  const { recipe, warnings } = parseRecipe(Buffer.from(text), {
    file: '/art/ship.ase.drydock.json',
    samples: '/assets',
  });
  expect(warnings).toEqual([]);
  expect(recipe).toMatchObject({
    settings: { ao: true, skybox: '/sky/dawn_0.tga' },
    exports: { bin: '/build/ship.bin' },
    objects: [
      {
        effect: '/assets/effects/fog.agal',
        effects: {
          '/assets/effects/fog.agal': { tunings: { '': { values: { fc0: [1, 0.5, 0] } } } },
          '/art/toon.fx': { tunings: { '': { technique: 'Flat' } } },
        },
      },
    ],
  });
});

test('the changelog and the install page are of this version', () => {
  expect(tokensOf('CHANGELOG.md', 'heading')[1].text).toBe(version);
  expect(tokensOf('docs/install.md', 'code')[0].text).toContain(`drydock-${version}.tgz`);
});
