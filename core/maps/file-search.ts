import type { FileSource } from '../files/file-source.ts';
import { ancestorsOf, dirname, isInside, join } from '../files/paths.ts';
import { FolderIndex } from './folder-index.ts';

const MOST_ANCESTORS = 6;
const MOST_TAIL_FOLDERS = 16;
/** Bounds a search of subfolders, each of which is then watched. */
export const MOST_NEARBY_FOLDERS = 64;

/** Where a search starts, and how far it may go. */
export interface SearchScope {
  /** The model or effect that names other files. */
  file: string;
  files: FileSource;
  /** From `--root`, or a browser's drop. No search leaves it. */
  root?: string;
  /** The folder that the user opened. It is searched last, and fences nothing. */
  folder?: string;
}

/**
 * The search that widens from a file outwards, for its maps, libraries, shaders and scripts. A stored path is only ever
 * matched against listings, so a drive letter or a network path in it is never opened.
 */
export class FileSearch {
  readonly index: FolderIndex;
  /** Where a stored path may start, nearest first. */
  readonly bases: string[];
  /** The folder that the user has named, in one way or the other. */
  readonly named?: string;
  private readonly files: FileSource;
  /** For each base, the folders under it that are under no nearer one. */
  private readonly rings: string[][] = [];

  constructor({ file, files, root, folder }: SearchScope) {
    this.files = files;
    this.index = new FolderIndex(files);
    this.named = root ?? folder;
    this.bases = [...new Set([root, this.named].flatMap((top) => searchBases(file, files.home, top)))];
  }

  /** Where a path starts as it is written in the file `from`, if the search may go there. */
  startOf(from: string, ups: number): string[] {
    const start = join(dirname(from), '../'.repeat(ups), '.');
    return this.baseOf(start) === undefined ? [] : [start];
  }

  /** Where `folders` lead from each start, then ever shorter tails of them, down to the last folder alone. */
  *along(folders: string[], starts: () => Iterable<string>): Generator<string> {
    for (let kept = Math.min(folders.length, MOST_TAIL_FOLDERS); kept > 0; kept--)
      for (const start of starts()) yield* this.index.descend(start, folders.slice(-kept));
  }

  /** For each base in turn, the files under it that no nearer base had: those with one of these names, or of a kind. */
  *outwards(wanted: string[] | RegExp): Generator<string[]> {
    const { index } = this;
    for (const at of this.bases.keys()) {
      const folders = (this.rings[at] ??= this.ringUnder(this.bases[at]));
      const paths = folders.flatMap((folder) =>
        Array.isArray(wanted)
          ? index.matches(folder, wanted, false)
          : index.filesIn(folder).filter((path) => wanted.test(path)),
      );
      yield paths.filter((path) => this.allows(path));
    }
  }

  /** False for a link that leaves both the fence, which is its nearest base unless given, and the folder that the user has named. */
  allows(path: string, fence = this.baseOf(path)): boolean {
    const real = this.files.realPath(path);
    return [fence, this.named].some((top) => top !== undefined && isInside(this.files.realPath(top), real));
  }

  private baseOf(path: string): string | undefined {
    return this.bases.find((base) => isInside(base, path));
  }

  private ringUnder(base: string): string[] {
    const known = new Set(this.rings.flat());
    // A download that lies in the home folder is no reason to search all of that.
    const isShallow = base !== this.named && isInside(base, this.files.home);
    return (isShallow ? [base] : this.index.below([base])).filter((folder) => !known.has(folder));
  }
}

/** The folders from which a file's stored paths may start, nearest first. */
export function searchBases(file: string, home: string, root?: string): string[] {
  const [folder, ...above] = ancestorsOf(file);
  if (root === undefined)
    return [folder, ...above.slice(0, MOST_ANCESTORS - 1).filter((base) => !isTooWide(base, home))];
  return isInside(root, folder) ? [folder, ...above.filter((base) => isInside(root, base))] : [folder, root];
}

export function isTooWide(folder: string, home: string): boolean {
  return isInside(folder, home) || [folder, '.'].includes(dirname(folder));
}
