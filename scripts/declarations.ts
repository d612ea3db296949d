// Writes the declarations of the library's entries, and of just the files that those name.

import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import manifest from '../package.json' with { type: 'json' };

const FOLDER = resolve('dist/types');
const ENTRIES = Object.values(manifest.exports).flatMap((entry) => (typeof entry === 'string' ? [] : entry.types));

const tsc = (...args: string[]): string =>
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...args], { encoding: 'utf8' });

tsc('--project', 'tsconfig.library.json');
const named = tsc('--ignoreConfig', '--listFilesOnly', ...ENTRIES).split(/\r?\n/);
const kept = new Set(named.map((path) => resolve(path)));
for (const entry of readdirSync(FOLDER, { recursive: true, withFileTypes: true })) {
  const path = join(entry.parentPath, entry.name);
  if (entry.isFile() && !kept.has(path)) rmSync(path);
}
// The folder above is CommonJS.
writeFileSync(join(FOLDER, 'package.json'), '{ "type": "module" }\n');
