import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../core/diagnostic.ts';
import { ancestorsOf } from '../../core/files/paths.ts';
import { statOf } from './disk-files.ts';
import { temporaryPathIn } from './leftovers.ts';
import { describeSystemError } from './system-error.ts';
import { Will } from './will.ts';
import { asOneWrite } from './write-gate.ts';

export type Output = [path: string, data: Uint8Array | string];

interface WriteOptions {
  /** Waits for the disk, which is worth it only for what cannot be made again. */
  flush?: boolean;
}

const will = new Will();

/** Makes the folder if need be. Whatever goes wrong, the old file stays whole. */
export function writeOutput(path: string, data: Output[1], options?: WriteOptions): Promise<void> {
  return writeOutputs([[path, data]], options);
}

/** Files that belong together. None is replaced until all are on the disk, and then they are in the order given. */
export async function writeOutputs(outputs: Iterable<Output>, options?: WriteOptions): Promise<void> {
  writeOutputsSync(outputs, options);
  // A signal that came meanwhile is heard only when the event loop turns.
  await new Promise(setImmediate);
}

export function writeOutputsSync(outputs: Iterable<Output>, { flush = false }: WriteOptions = {}): void {
  asOneWrite(() => {
    const drafts: { path: string; target: string; draft: string }[] = [];
    try {
      for (const [path, data] of outputs) {
        blaming(path, () => {
          const old = statOf(path);
          // Renaming over a device or a pipe would destroy it.
          if (old?.isFile() === false) throw new Error('this is not a file');
          if (!old) mkdirSync(dirname(path), { recursive: true });
          const target = old ? realpathSync.native(path) : path;
          const draft = temporaryPathIn(dirname(target));
          drafts.push({ path, target, draft });
          will.add([['rm', '-f', '--', draft]], [['mv', '-f', '--', draft, target]]);
          writeFileSync(draft, data, { flag: 'wx', flush });
          if (old) chmodSync(draft, old.mode);
        });
      }
      // Once one file of a set is new, the others must follow.
      will.commit();
      for (const { path, target, draft } of drafts) blaming(path, () => renameSync(draft, target));
    } catch (error) {
      for (const { draft } of drafts) if (statOf(draft)) rmSync(draft);
      throw error;
    } finally {
      will.revoke();
    }
  });
}

function blaming(path: string, step: () => void): void {
  try {
    step();
  } catch (error) {
    const obstacle = ancestorsOf(path).find((folder) => statOf(folder)?.isFile());
    const reason = obstacle === undefined ? describeSystemError(error) : `${obstacle} is a file, not a folder`;
    throw new InputError(`cannot write it: ${reason}`, { file: path });
  }
}

/** By identity, so that links and letter case do not hide it. */
export function isSameFile(first: string, second: string): boolean {
  const [a, b] = [statOf(first), statOf(second)];
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}
