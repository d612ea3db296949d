import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { threadId } from 'node:worker_threads';
import { InputError } from '../../core/diagnostic.ts';
import { statOf } from './disk-files.ts';
import { describeSystemError } from './system-error.ts';

/**
 * Makes the folder if need be. Whatever goes wrong, the old file stays whole. `flush` waits for the disk, which is worth
 * it only for what cannot be made again.
 */
export async function writeOutput(path: string, data: Uint8Array | string, { flush = false } = {}): Promise<void> {
  const old = statOf(path);
  // Renaming over a device or a pipe would destroy it.
  if (old?.isFile() === false) throw new InputError('cannot write it: this is not a file', { file: path });
  try {
    mkdirSync(dirname(path), { recursive: true });
    replace(old ? realpathSync.native(path) : path, old, data, flush);
  } catch (error) {
    const isBlocked = statOf(dirname(path))?.isFile();
    const reason = isBlocked ? `${dirname(path)} is a file, not a folder` : describeSystemError(error);
    throw new InputError(`cannot write it: ${reason}`, { file: path });
  }
}

function replace(path: string, old: Stats | undefined, data: Uint8Array | string, flush: boolean): void {
  const draft = `${dirname(path)}/.drydock-${process.pid}-${threadId}-${Math.random().toString(36).slice(2)}`;
  try {
    writeFileSync(draft, data, { flag: 'wx', flush });
    if (old) chmodSync(draft, old.mode);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** By identity, so that links and letter case do not hide it. */
export function isSameFile(first: string, second: string): boolean {
  const [a, b] = [statOf(first), statOf(second)];
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}
