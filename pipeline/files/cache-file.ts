import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { orUndefined } from '../../core/or-undefined.ts';
import { version } from '../../package.json';
import { stampOf, statOf } from './disk-files.ts';
import { installedPath } from './installation.ts';
import { cachePath } from './places.ts';
import { writeOutputsSync } from './write-output.ts';

// What is in the user's cache can be made again, so failing to read or write it is no error.

/** It tells two builds of one version apart. */
const programStamp = (): string => `${version} ${stampOf(statOf(installedPath('dist/cli.js')))}`;

/** Nothing, if another build wrote it. */
export function readCached<Value>(name: string): Value | undefined {
  const [stamp, value] = orUndefined(() => deserialize(readFileSync(cachePath(name))) as [string, Value]) ?? [];
  return stamp === programStamp() ? value : undefined;
}

/** Says whether it was written. */
export function writeCached(name: string, value: unknown): boolean {
  try {
    writeOutputsSync([{ path: cachePath(name), data: serialize([programStamp(), value]), isNamed: true }]);
    return true;
  } catch {
    return false;
  }
}
