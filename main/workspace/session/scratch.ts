import { createWriteStream, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { pipeline } from 'node:stream/promises';
import { dirname, join } from 'pathe';
import { InputError } from '../../../core/diagnostic.ts';
import { statOf } from '../../../pipeline/files/disk-files.ts';
import { DROP_PREFIX } from '../../../pipeline/files/drops.ts';
import { makeTemporaryFolder, sweep } from '../../../pipeline/files/leftovers.ts';
import { describeSystemError } from '../../../pipeline/files/system-error.ts';

/** Steps that lead elsewhere, or that Windows reads as a drive, a stream or a device. */
const ODD_STEP = process.platform === 'win32' ? /^[. ]*$|[:\0]|^(con|prn|aux|nul|(com|lpt)\d)(\.|$)/i : /^\.{0,2}$|\0/;

/** A private folder for files that have no path of their own: a browser's drops, and its downloads. */
export class Scratch {
  folder?: string;
  /** The folders of the drops that are still arriving, by the page's name for each. */
  private readonly arriving = new Map<string, string>();

  constructor() {
    sweep(tmpdir());
  }

  newFolder(): string {
    try {
      // The system may clear its temporary folder while a window stays open for weeks.
      if (this.folder === undefined || !statOf(this.folder)) this.folder = makeTemporaryFolder();
      return mkdtempSync(join(this.folder, DROP_PREFIX));
    } catch (error) {
      throw new InputError(`cannot make a temporary folder in it: ${describeSystemError(error)}`, { file: tmpdir() });
    }
  }

  /** A name may hold folders. When one file cannot be stored, its whole drop is forgotten. */
  async store(drop: string, name: string, content: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<void> {
    const folder = this.arriving.get(drop) ?? this.newFolder();
    this.arriving.set(drop, folder);
    try {
      if (name.split(/[\\/]/).some((step) => ODD_STEP.test(step))) throw new Error('this is not a usable name');
      const path = join(folder, name);
      await mkdir(dirname(path), { recursive: true });
      await pipeline(content, createWriteStream(path));
    } catch (error) {
      this.arriving.delete(drop);
      rmSync(folder, { recursive: true, force: true });
      throw new InputError(`cannot take a copy of it: ${describeSystemError(error)}`, { file: name });
    }
  }

  /** Ends a drop, and gives the files and folders at its top. */
  take(drop: string): string[] {
    const folder = this.arriving.get(drop);
    this.arriving.delete(drop);
    return folder === undefined ? [] : readdirSync(folder).map((name) => join(folder, name));
  }

  remove(): void {
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }
}
