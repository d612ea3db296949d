import { mkdirSync, readdirSync, readlinkSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { crc32 } from 'node:zlib';
import { join } from '../../core/files/paths.ts';
import { orUndefined } from '../../core/or-undefined.ts';
import { statOf } from './disk-files.ts';
import { patiently } from './locks.ts';

// A process that is killed outright cannot clean up. So each temporary name says which process owns it, and a later
// run removes those whose owner is gone.

/** No person would give a file such a name. */
const TEMPORARY_NAME = /^\.drydock-([\da-f]{8})-(\d+)-[\da-f]{12}\.tmp$/;
/** Whether a process of another machine still runs cannot be asked, so its files get this long. */
const FOREIGN_LIFE_MS = 24 * 3600_000;

const sweptFolders = new Set<string>();
let machine: string | undefined;

const inHex = (number: number, digits: number): string => number.toString(16).padStart(digits, '0');

/** A new path in the folder, for a file or folder that must not outlast this process. */
export function temporaryPathIn(folder: string): string {
  sweep(folder);
  return join(
    folder,
    `.drydock-${thisMachine()}-${process.pid}-${inHex(Math.floor(Math.random() * 16 ** 12), 12)}.tmp`,
  );
}

/** A folder in the system's temporary folder that only this user can read. The caller removes it. */
export function makeTemporaryFolder(): string {
  const folder = temporaryPathIn(tmpdir());
  mkdirSync(folder, { mode: 0o700 });
  return folder;
}

/**
 * A browser's processes hold their files for a moment after they are killed, and on Windows Node 24's own retries do not
 * wait. What stays even so is swept by a later run.
 */
export function removeTemporaryFolder(folder: string): void {
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  orUndefined(() => patiently(remove, () => true));
}

/** Removes what killed processes left in the folder, the first time that it is asked. Beside outputs, that is never a folder. */
export function sweep(folder: string): void {
  if (sweptFolders.has(folder)) return;
  sweptFolders.add(folder);
  for (const name of orUndefined(() => readdirSync(folder)) ?? []) {
    if (isAbandoned(folder, name)) orUndefined(() => rmSync(join(folder, name), { recursive: folder === tmpdir() }));
  }
}

function isAbandoned(folder: string, name: string): boolean {
  const [, owner, pid] = TEMPORARY_NAME.exec(name) ?? [];
  if (owner === undefined) return false;
  if (owner === thisMachine()) return !isRunning(Number(pid));
  return Date.now() - (statOf(join(folder, name))?.mtimeMs ?? Infinity) > FOREIGN_LIFE_MS;
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** A container has process numbers of its own, so it counts as a machine. */
function thisMachine(): string {
  machine ??= inHex(crc32(`${hostname()} ${orUndefined(() => readlinkSync('/proc/self/ns/pid'))}`), 8);
  return machine;
}
