import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { promisify } from 'node:util';
import { REPOSITORY } from '../support/cli.ts';
import { tempFolder, type Contents } from '../support/files.ts';

/** The code of docs/library.md. */
export const EXAMPLES = [...readFileSync(`${REPOSITORY}/docs/library.md`, 'utf8').matchAll(/^```js\n(.*?)^```/gms)].map(
  ([, code]) => code,
);

/** A user's project, with this checkout's build for its `drydock`. */
export function projectWith(contents: Contents) {
  const folder = tempFolder({ 'package.json': '{ "type": "module" }', ...contents });
  mkdirSync(`${folder}/node_modules`);
  symlinkSync(REPOSITORY, `${folder}/node_modules/drydock`);
  symlinkSync(`${REPOSITORY}/node_modules/three`, `${folder}/node_modules/three`);
  return folder;
}

/** Rejects unless the program ends by itself, with status 0. */
export const runModule = (cwd: string, code: string) =>
  promisify(execFile)(process.execPath, ['--input-type=module', '--eval', code], { cwd, timeout: 50_000 });
