import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import Slugger from 'github-slugger';
import { marked, type Token } from 'marked';
import { parseArgsStringToArgv } from 'string-argv';
import { expect, onTestFinished, test } from 'vitest';
import { parseRecipe } from '../../core/recipe/saved-form.ts';
import { createProgram } from '../../main/cli/program.ts';
import { version } from '../../package.json';
import { provideAdapter } from '../bake/gpu-driver.ts';
import { CLI, drydock, REPOSITORY } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { startServer } from '../support/server.ts';
import { NAMED_FILES } from './named-files.ts';

const pagesIn = (folder: string) =>
  readdirSync(join(REPOSITORY, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));
const PAGES = [...pagesIn('.'), ...pagesIn('docs')];

function tokensOf<Type extends Token['type']>(page: string, ...types: Type[]) {
  const found: Token[] = [];
  void marked.walkTokens(marked.lexer(readFileSync(join(REPOSITORY, page), 'utf8')), (token) => void found.push(token));
  return found.filter((token): token is Extract<Token, { type: Type }> => types.includes(token.type as Type));
}

/** With the variables of a Make or Ninja rule filled in. */
function commandsIn(code: string) {
  const filled = code
    .replace(/\\\n\s*/g, '')
    .replace(/\$in\b|\$</g, 'art/ship.ase')
    .replace(/\$out\b|\$@/g, 'build/ship.glb');
  return [...filled.matchAll(/^\s*(?:command = |npx |\$ )?(drydock\b.*?)(?:\s+# .*)?$/gm)].map(([, line]) => line);
}

function examplesOf(command: Command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return commandsIn(help.split(/^Examples?:$/m)[1] ?? '');
}

const withDescendants = (command: Command): Command[] => [command, ...command.commands.flatMap(withDescendants)];
const COMMANDS = withDescendants(createProgram());
const LINES = new Set([
  ...PAGES.flatMap((page) => tokensOf(page, 'code')).flatMap(({ text }) => commandsIn(text)),
  ...COMMANDS.flatMap(examplesOf),
]);

/** Gives the problems of what the window shows. */
async function view(args: string[], folder: string) {
  const server = await startServer(args, folder);
  onTestFinished(server.stop);
  const { diagnostics } = await server.stateWhen(
    (state) =>
      state.diagnostics.length > 0 || (state.model && (state.objects?.[0]?.effect || !args.includes('--effect'))),
  );
  return diagnostics;
}

/** Gives what it has said by the time that it waits for changes. */
async function watch(args: string[], folder: string) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd: folder });
  const ended = once(child, 'close');
  let said = '';
  child.stderr.on('data', (text: Buffer) => {
    said += text.toString();
    if (said.includes('Watching')) child.kill();
  });
  await ended;
  return said;
}

test.each([...LINES])('%s', async (line) => {
  const folder = tempFolder(NAMED_FILES);
  if (line.includes('assets/')) cpSync(join(REPOSITORY, 'assets'), join(folder, 'assets'), { recursive: true });
  if (line.includes('--device gpu')) await provideAdapter();
  const args = parseArgsStringToArgv(line).slice(1);
  const isOther = (name: string) => name !== 'view' && COMMANDS[0].commands.some((each) => each.name() === name);

  if (args.includes('--watch')) {
    expect(await watch(args, folder)).toMatch(/^(?!.*(error|warning):).*Watching/s);
  } else if (isOther(args[0]) || args.some((arg) => /^(help|--help|--version|--self-test)$/.test(arg))) {
    const { status, stderr } = await drydock(args, folder);
    expect(status, stderr).toBe(0);
  } else {
    expect(await view(args[0] === 'view' ? args.slice(1) : args, folder)).toEqual([]);
  }
});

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
