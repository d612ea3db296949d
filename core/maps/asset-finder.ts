import { dirname, normalize } from 'pathe';
import type { FileSource } from '../files/file-source.ts';
import { ancestorsOf, isInside } from '../files/paths.ts';
import { FolderIndex } from './folder-index.ts';

const MOST_ANCESTORS = 6;
/** Bounds a search of subfolders, each of which is then watched. */
const MOST_NEARBY_FOLDERS = 64;
const MOST_ROOT_FOLDERS = 512;
const TEXTURE_FOLDER = /\/(textures?|tex|maps?|images?|img|bitmaps?|materials?|skins?)$/i;

/** `found` is set when exactly one file answers; otherwise `doubt` may say why none was taken. */
export interface Finding {
  found?: string;
  doubt?: string;
}

/** Names to try in a folder, in rounds. A round is tried everywhere before the next. */
export type Spellings = (name: string) => string[][];

/**
 * Finds the files that a model names. A stored path is only ever matched against listings of folders near the model,
 * so a drive letter or a network path in it is never opened.
 */
export class AssetFinder {
  /** The asset root: the one given, or the farthest ancestor that a stored path has fitted so far. */
  root: string;
  readonly files: FileSource;
  private readonly index: FolderIndex;
  private readonly folder: string;
  readonly givenRoot?: string;
  readonly openedFolder?: string;
  /** Takes over where this finds nothing. */
  private readonly wider?: AssetFinder;
  /** Where a stored path may start, nearest first. */
  private readonly bases: string[];
  /** The model's folder and those above it. */
  private readonly ancestors: string[];
  private nearbyFolders?: string[];

  /** `root` fences the search. `openedFolder` only widens it, after all that the model would find alone. */
  constructor(files: FileSource, model: string, root?: string, openedFolder?: string) {
    this.openedFolder = openedFolder;
    if (root === undefined && openedFolder !== undefined) this.wider = new AssetFinder(files, model, openedFolder);
    this.files = files;
    this.index = new FolderIndex(files);
    this.folder = dirname(model);
    this.givenRoot = root;
    this.root = root ?? this.folder;
    this.ancestors = ancestorsOf(model);
    this.bases = searchBases(model, files.home, root);
  }

  find(asked: string, spellings: Spellings): Finding {
    const finding = this.search(asked, spellings);
    return finding.found || !this.wider ? finding : { ...finding, ...this.wider.find(asked, spellings) };
  }

  private search(asked: string, spellings: Spellings): Finding {
    const steps = normalize(asked.trim())
      .split('/')
      .filter((step) => !/^(\.?|[a-z]:)$/i.test(step));
    const rounds = spellings(steps.pop() ?? '');
    const searches = [
      () => this.alongPath(steps),
      () => (this.nearbyFolders ??= this.nearby()),
      // Without a folder to confirm it, a name further up is a match only when the model wrote just that name.
      () =>
        steps.every((step) => step === '..') ? this.bases : this.bases.filter((base) => isInside(this.root, base)),
    ];
    for (const search of searches) {
      const folders = search();
      for (const names of rounds) {
        for (const folder of folders) {
          const matches = this.index.matches(folder, names, false);
          if (matches.length > 0) return this.accept(matches);
        }
      }
    }
    const { givenRoot } = this;
    if (givenRoot === undefined) return {};
    const everywhere = rounds.map((names) => this.index.matchesBelow(givenRoot, MOST_ROOT_FOLDERS, names));
    return this.accept(everywhere.find((matches) => matches.length > 0) ?? []);
  }

  /** The first of `names` in the folder of a file that is already in use. */
  beside(file: string, names: string[]): string | undefined {
    const [match] = this.index.matches(dirname(file), names, false);
    return match && isInside(dirname(this.files.realPath(file)), this.files.realPath(match)) ? match : undefined;
  }

  /** The path as written, then its folders from every base, dropping them one by one from the left. */
  private alongPath(steps: string[]): string[] {
    const down = steps.filter((step) => step !== '..');
    const start = this.ancestors.at(steps.length - down.length);
    const asWritten = start !== undefined && this.bases.includes(start) ? this.index.descend(start, down) : [];
    const tails = down.slice(-32).map((_, dropped, kept) => kept.slice(dropped));
    return [...asWritten, ...tails.flatMap((tail) => this.bases.flatMap((base) => this.index.descend(base, tail)))];
  }

  /** The model's folder, the texture folders in and beside it, then its other subfolders. */
  private nearby(): string[] {
    const own = this.bases.filter((base) => base === this.folder || base === dirname(this.folder));
    const textureFolders = own
      .flatMap((base) => this.index.subfolders(base))
      .filter((path) => TEXTURE_FOLDER.test(path));
    const searchable = own.includes(this.folder) && !isTooWide(this.folder, this.files.home);
    return [
      ...own.filter((base) => base === this.folder),
      ...this.index.below(textureFolders, MOST_NEARBY_FOLDERS),
      ...(searchable ? this.index.subfolders(this.folder).slice(0, MOST_NEARBY_FOLDERS) : []),
    ];
  }

  private accept(matches: string[]): Finding {
    if (matches.length > 1) return { doubt: `it could be ${matches.slice(0, 4).join(' or ')}` };
    if (matches.length === 0) return {};
    const [found] = matches;
    const root =
      [this.root, ...this.bases].find((base) => isInside(base, found) && isInside(base, this.root)) ?? this.root;
    if (!isInside(this.files.realPath(root), this.files.realPath(found))) {
      return { doubt: `${found} is a link that leaves ${root}; a wider --root would allow it` };
    }
    this.root = root;
    return { found };
  }
}

/** The folders from which a model's stored paths may start, nearest first. */
export function searchBases(model: string, home: string, root?: string, opened?: string): string[] {
  if (root === undefined && opened !== undefined)
    return [...new Set([...searchBases(model, home), ...searchBases(model, home, opened)])];
  const [folder, ...above] = ancestorsOf(model);
  if (root === undefined)
    return [folder, ...above.slice(0, MOST_ANCESTORS - 1).filter((base) => !isTooWide(base, home))];
  return isInside(root, folder) ? [folder, ...above.filter((base) => isInside(root, base))] : [folder, root];
}

function isTooWide(folder: string, home: string): boolean {
  return isInside(folder, home) || [folder, '.'].includes(dirname(folder)) || /^([a-z]:)?\/?$/i.test(folder);
}
