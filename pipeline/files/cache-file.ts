import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { join } from '../../core/files/paths.ts';
import { orUndefined } from '../../core/or-undefined.ts';
import { version } from '../../package.json';
import { DiskFiles, stampOf, statOf } from './disk-files.ts';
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

/** Makes it the last that `trimCache` drops. */
export function touchCached(name: string): void {
  orUndefined(() => utimesSync(cachePath(name), new Date(), new Date()));
}

/** Drops the oldest files of a folder of the cache, until the rest take no more than `mostBytes`. */
export function trimCache(folder: string, mostBytes: number): void {
  const paths = new DiskFiles().list(cachePath(folder)).map(({ name }) => cachePath(join(folder, name)));
  const files = paths.map((path) => ({ path, stats: statOf(path) }));
  let bytes = 0;
  for (const { path, stats } of files.sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0)))
    if ((bytes += stats?.size ?? 0) > mostBytes) orUndefined(() => rmSync(path, { force: true }));
}
