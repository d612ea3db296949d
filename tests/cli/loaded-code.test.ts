import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import Module from 'node:module';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { CLI, drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';

const FILES = {
  'a.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n',
  'a.stl':
    'solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n',
};

/** By the names of the bundle's chunks, and of the libraries that are left out of it. */
const AREAS = {
  obj: /^chunk-read-obj/,
  stl: /^chunk-read-stl/,
  otherReaders: /^chunk-(ase|glb|read-(?!obj|stl))/,
  binExport: /^chunk-bin-export/,
  effects: /^chunk-(open-effect|translate|preprocess|lower|bytecode)/,
  baking: /^chunk-(bake|unwrap)/,
  libraries: /^chunk-three|node_modules/,
};

/** V8's coverage lists each script that ran. */
async function scriptsLoadedBy(args: string[]) {
  const [folder, coverage] = [tempFolder(FILES), tempFolder()];
  expect((await drydock(args, folder, { NODE_V8_COVERAGE: coverage })).status).toBe(0);
  return readdirSync(coverage)
    .flatMap((name) => JSON.parse(readFileSync(join(coverage, name), 'utf8')).result as { url: string }[])
    .filter(({ url }) => url.startsWith('file:'))
    .map(({ url }) => fileURLToPath(url));
}

test.each([
  ['info a.obj', ['obj']],
  ['info a.stl', ['stl']],
  ['convert a.obj -o a.bin', ['obj', 'binExport']],
])('%s loads only the code that it needs', async (command, needed) => {
  const scripts = await scriptsLoadedBy(command.split(' '));
  const names = scripts.map((script) => relative(dirname(CLI), script));
  const loaded = Object.entries(AREAS).filter(([, area]) => names.some((name) => area.test(name)));
  expect(loaded.map(([name]) => name)).toEqual(needed);
  // Names alone would miss what the bundler merges into a shared chunk.
  expect(scripts.reduce((sum, script) => sum + statSync(script).size, 0)).toBeLessThan(450_000);
});

test("a Node that has a compile cache keeps it in the user's cache folder", async () => {
  const cache = tempFolder();
  expect((await drydock(['info', 'shape:cube'], cache, { XDG_CACHE_HOME: cache })).status).toBe(0);
  expect(existsSync(`${cache}/drydock/compiled`)).toBe('enableCompileCache' in Module);
});

test('the entry loads next to nothing before it turns the compile cache on', () => {
  const [early] = readFileSync(CLI, 'utf8').split('/compiled');
  const chunks = Array.from(early.matchAll(/chunk-[\w-]+\.js/g), ([name]) => join(dirname(CLI), name));
  expect(chunks.reduce((sum, chunk) => sum + statSync(chunk).size, 0)).toBeLessThan(10_000);
});
