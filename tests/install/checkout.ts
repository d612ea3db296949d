import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
import { REPOSITORY } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';

/** As in a user's terminal: nothing of the npm script that runs the tests, nor its tools on the PATH. */
export const USER_ENV: NodeJS.ProcessEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV|NODE_PATH)/.test(name))),
  PATH: process.env.PATH!.replace(/[^:]*node_modules[^:]*:/g, ''),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

/** What a checkout gathers in use, which no package may hold. */
export const LEFTOVERS = {
  'dist/chunk-stale.js': '',
  'assets/models/corvette/corvette.ao.png': '',
  'assets/models/corvette/corvette.bin': '',
};

/** Gives stdout, and rejects unless the status is 0. */
export async function run(cwd: string, [program, ...args]: string[], env: NodeJS.ProcessEnv = {}) {
  return (await promisify(execFile)(program, args, { cwd, env: { ...USER_ENV, ...env }, maxBuffer: 2 ** 26 })).stdout;
}

/** A folder outside the checkout, for one test file. Its name has a space, as users' folders do. */
export function useFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'drydock install-')));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The working tree as a repository of its own, so that building there disturbs nothing here. */
export async function copyCheckout(copy: string) {
  const listed = await run(REPOSITORY, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of listed.split('\0').filter((name) => name && name !== 'node_modules')) {
    if (existsSync(join(REPOSITORY, file))) cpSync(join(REPOSITORY, file), join(copy, file));
  }
  for (const line of ['init -q', 'add .', '-c user.name=Test -c user.email=test@example.com commit -q -m Copy'])
    await run(copy, ['git', ...line.split(' ')]);
  writeFiles(copy, LEFTOVERS);
}
