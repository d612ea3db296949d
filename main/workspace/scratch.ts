import { mkdtempSync, rmSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, normalize, relative } from 'pathe';
import { InputError } from '../../core/diagnostic.ts';
import { isInside } from '../../core/files/paths.ts';
import { enforceLimit, LIMITS } from '../../core/limits.ts';

/** A private folder for files that have no path of their own: a browser's drops, and its downloads. */
export class Scratch {
  folder?: string;

  holds(path: string): boolean {
    return this.folder !== undefined && isInside(this.folder, path);
  }

  /** The folder of the one drop that a file came with. */
  dropOf(path: string): string | undefined {
    return this.folder && this.holds(path) ? join(this.folder, relative(this.folder, path).split('/')[0]) : undefined;
  }

  newFolder(): string {
    this.folder ??= normalize(mkdtempSync(join(tmpdir(), 'drydock-')));
    return normalize(mkdtempSync(join(this.folder, 'drop-')));
  }

  /** A name may hold folders. Returns the files and folders at the top, as they were dropped. */
  async store(files: File[]): Promise<string[]> {
    const folder = this.newFolder();
    const tops = new Set<string>();
    for (const file of files) {
      const path = join(folder, file.name);
      if (path === folder || !isInside(folder, path))
        throw new InputError('this is not a usable name', { file: file.name });
      enforceLimit(LIMITS.binaryBytes, file.size, { file: file.name });
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, new Uint8Array(await file.arrayBuffer()));
      tops.add(join(folder, relative(folder, path).split('/')[0]));
    }
    return [...tops];
  }

  remove(): void {
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }
}
