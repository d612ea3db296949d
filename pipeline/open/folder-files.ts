import type { Diagnostic } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { ancestorsOf, basename, dirname, join } from '../../core/files/paths.ts';
import { LIMITS } from '../../core/limits.ts';
import { getOrInsert } from '../../core/memoize.ts';
import type { FolderFile } from '../../core/recipe/folder-form.ts';
import { layOver } from '../../core/recipe/layers.ts';
import { DEFAULT_RECIPE } from '../../core/recipe/recipe.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import { statOf } from '../files/disk-files.ts';
import { SAMPLES_FOLDER } from '../files/places.ts';
import type { Input } from './input.ts';

const NAME = 'drydock.json';
/** The mode of a folder such as /tmp: all users may write in it, and each owns their files. */
const OPEN_TO_ALL = 0o1002;

export interface FolderDefaults {
  settings: RecipeSettings;
  warnings: Diagnostic[];
}

const STOCK: FolderDefaults = { settings: DEFAULT_RECIPE.settings, warnings: [] };

export const isFolderFile = (path: string): boolean => basename(path) === NAME;

/** Each place from which a file may get defaults. */
export const folderFilesAbove = (path: string): string[] => ancestorsOf(path).map((folder) => join(folder, NAME));

/** Finds what the `drydock.json` files above a model give it. A batch shares one, and so looks once in each folder. */
export class FolderFiles {
  private readonly known = new Map<string, Promise<FolderDefaults>>();

  constructor(private readonly files: FileSource) {}

  /** A sample, a dropped copy and a shape belong to no project. */
  async defaultsFor({ origin, path }: Input): Promise<FolderDefaults> {
    return origin === 'disk' ? this.defaultsIn(dirname(path)) : STOCK;
  }

  private defaultsIn(folder: string): Promise<FolderDefaults> {
    return getOrInsert(this.known, folder, async () => {
      const file = join(folder, NAME);
      const own = this.files.exists(file) ? await this.read(file) : undefined;
      const parent = own?.isRoot ? undefined : this.parentOf(folder);
      const above = parent === undefined ? STOCK : await this.defaultsIn(parent);
      if (!own) return above;
      return { settings: layOver(above.settings, own.settings), warnings: [...above.warnings, ...own.warnings] };
    });
  }

  /** What lies above the home folder, or in a folder that all users share, may be someone else's. */
  private parentOf(folder: string): string | undefined {
    const parent = folder === this.files.home ? undefined : ancestorsOf(folder).at(0);
    return parent && ((statOf(parent)?.mode ?? 0) & OPEN_TO_ALL) !== OPEN_TO_ALL ? parent : undefined;
  }

  private async read(file: string): Promise<FolderFile> {
    const { parseFolderFile } = await import('../../core/recipe/folder-form.ts');
    const { isTrusted } = await import('../files/trusted-hosts.ts');
    return parseFolderFile(this.files.read(file, LIMITS.textBytes), { file, samples: SAMPLES_FOLDER, isTrusted });
  }
}
