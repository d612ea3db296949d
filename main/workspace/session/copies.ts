import { createWriteStream, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../../core/diagnostic.ts';
import { dirname, join } from '../../../core/files/paths.ts';
import { filesOf } from '../../../core/recipe/recipe.ts';
import { DiskFiles } from '../../../pipeline/files/disk-files.ts';
import { isRunning } from '../../../pipeline/files/leftovers.ts';
import { describeSystemError } from '../../../pipeline/files/system-error.ts';
import { copiesFolder, inputOf } from '../../../pipeline/open/input.ts';
import { listEdited } from './recipes/unsaved-edits.ts';

/** Steps that lead elsewhere, or that Windows reads as a drive, a stream or a device. */
const ODD_STEP = process.platform === 'win32' ? /^[. ]*$|[:\0]|^(con|prn|aux|nul|(com|lpt)\d)(\.|$)/i : /^\.{0,2}$|\0/;

/** The files that are dropped into a browser, which tells no path. They last as long as this run, or an unsaved edit. */
export class Copies {
  /** The folders of the drops that are still arriving, by the page's name for each. */
  private readonly arriving = new Map<string, string>();

  /** A name may hold folders. When one file cannot be stored, its whole drop is forgotten. */
  async store(drop: string, name: string, content: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<void> {
    let folder = this.arriving.get(drop);
    try {
      mkdirSync(copiesFolder(), { recursive: true });
      folder ??= mkdtempSync(join(copiesFolder(), `drop-${process.pid}-`));
      this.arriving.set(drop, folder);
      if (name.split(/[\\/]/).some((step) => ODD_STEP.test(step))) throw new Error('this is not a usable name');
      const path = join(folder, name);
      await mkdir(dirname(path), { recursive: true });
      await pipeline(content, createWriteStream(path));
    } catch (error) {
      this.arriving.delete(drop);
      if (folder !== undefined) rmSync(folder, { recursive: true, force: true });
      throw new InputError(`cannot take a copy of it: ${describeSystemError(error)}`, { file: name });
    }
  }

  /** Ends a drop, and gives the files and folders at its top. */
  take(drop: string): string[] {
    const folder = this.arriving.get(drop);
    this.arriving.delete(drop);
    return folder === undefined ? [] : readdirSync(folder).map((name) => join(folder, name));
  }
}

/** Removes the drops that nothing needs: those of this run when it ends, and those of runs that were killed. */
export function sweepCopies({ isEnding }: { isEnding: boolean }): void {
  const isOver = (pid: number): boolean => (pid === process.pid ? isEnding : !isRunning(pid));
  const over = new DiskFiles().list(copiesFolder()).filter(({ name }) => {
    const [, pid] = /^drop-(\d+)-/.exec(name) ?? [];
    return pid !== undefined && isOver(Number(pid));
  });
  if (over.length === 0) return;
  const named = [...listEdited()].flatMap(([model, recipe]) => [model, ...filesOf(recipe)]);
  const needed = new Set(named.map((path) => inputOf(path).root));
  for (const folder of over.map(({ name }) => join(copiesFolder(), name)))
    if (!needed.has(folder)) rmSync(folder, { recursive: true, force: true });
}
