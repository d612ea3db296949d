import type { FileSource } from '../files/file-source.ts';
import { basename, dirname, isInside } from '../files/paths.ts';
import { FileSearch, isTooWide, MOST_NEARBY_FOLDERS, searchBases, type SearchScope } from './file-search.ts';
import { ownerOf, TEXTURE_FOLDER } from './owners.ts';
import { bestOf, parseStoredPath, sharedTail, type StoredPath } from './stored-path.ts';

/** `found` is set when exactly one file answers; otherwise `doubt` may say why none was taken. */
export interface Finding {
  found?: string;
  doubt?: string;
}

/** Names to try in a folder, in rounds. A round is tried everywhere before the next. */
export type Spellings = (name: string) => string[][];

/** Files that answer equally well. */
interface Candidates {
  matches: string[];
  /** The stored path leads to them, and not just the name. */
  isByPath?: boolean;
}

/** Finds the maps, libraries and buffers that a model names. */
export class AssetFinder {
  /** The asset root: the one given, or the farthest ancestor that a stored path has fitted so far. */
  root: string;
  readonly scope: SearchScope;
  private readonly search: FileSearch;
  /** The bases that it has without an opened folder. */
  private readonly ownBases: string[];
  private nearbyFolders?: string[];

  /** `root` fences the search. `openedFolder` only widens it, after all that the model would find alone. */
  constructor(files: FileSource, model: string, root?: string, openedFolder?: string) {
    this.scope = { file: model, files, root, folder: openedFolder };
    this.search = new FileSearch(this.scope);
    this.root = root ?? dirname(model);
    this.ownBases = searchBases(model, files.home, root);
  }

  /** `namedIn` is the file in which the path stands, if that is not the model. */
  find(asked: string, spellings: Spellings, namedIn?: string): Finding {
    const path = parseStoredPath(asked);
    let doubt: string | undefined;
    const mayTake = (file: string): boolean => {
      const owner = ownerOf(file, this.scope.file, this.search.index, namedIn);
      // A path that names the other model's folder means it.
      if (!owner || sharedTail(path, file) > file.split('/').length - owner.split('/').length) return true;
      doubt ??= `${file} is there, but lies with ${basename(owner)}`;
      return false;
    };
    for (const { matches, isByPath } of this.candidates(path, spellings(path.name))) {
      const free = isByPath ? matches : matches.filter(mayTake);
      if (free.length > 0) return this.accept(bestOf(free, (file) => sharedTail(path, file)));
    }
    return { doubt };
  }

  filesIn(folder: string): string[] {
    return this.search.index.filesIn(folder);
  }

  /** For a neighbour of a file that is already in use. */
  allowsBeside(file: string, neighbour: string): boolean {
    return this.search.allows(neighbour, dirname(this.scope.files.realPath(file)));
  }

  /** Where maps may lie that the model does not name: its folder, the subfolders that `isOwn`, and the texture folders. */
  setFolders(isOwn: (name: string) => boolean): string[] {
    const { index } = this.search;
    const [folder] = this.ownBases;
    const own = index.subfolders(folder).filter((path) => isOwn(basename(path)));
    return [folder, ...index.below([...own, ...this.textureFolders()], MOST_NEARBY_FOLDERS)];
  }

  /** Whether a file that the model does not name may be taken for it. The root then includes that file. */
  mayGuess(file: string): boolean {
    return !ownerOf(file, this.scope.file, this.search.index) && this.accept([file]).found !== undefined;
  }

  private *candidates(path: StoredPath, rounds: string[][]): Generator<Candidates> {
    const { search, ownBases } = this;
    const { index, named, bases } = search;
    function* within(folders: string[], isByPath?: boolean): Generator<Candidates> {
      for (const names of rounds)
        for (const folder of folders) yield { matches: index.matches(folder, names, false), isByPath };
    }
    yield* within(this.alongPath(path, ownBases), true);
    yield* within((this.nearbyFolders ??= this.nearby()));
    // Without a folder to confirm it, a name further up is a match only when the model wrote just that name.
    yield* within(path.folders.length === 0 ? ownBases : ownBases.filter((base) => isInside(this.root, base)));
    if (named === undefined) return;
    yield* within(this.alongPath(path, bases.slice(ownBases.length)), true);
    yield* within(bases.filter((base) => isInside(named, base)));
    for (const names of rounds) yield { matches: index.matchesBelow(named, names) };
  }

  private alongPath({ ups, folders }: StoredPath, bases: string[]): string[] {
    const { search } = this;
    const starts = search.startOf(this.scope.file, ups).filter((start) => bases.includes(start));
    return [...starts.flatMap((start) => search.index.descend(start, folders)), ...search.along(folders, () => bases)];
  }

  /** The model's folder, the texture folders in and beside it, then its other subfolders. */
  private nearby(): string[] {
    const { index } = this.search;
    const [folder] = this.ownBases;
    const others = isTooWide(folder, this.scope.files.home) ? [] : index.subfolders(folder);
    return [
      folder,
      ...index.below(this.textureFolders(), MOST_NEARBY_FOLDERS),
      ...others.slice(0, MOST_NEARBY_FOLDERS),
    ];
  }

  private textureFolders(): string[] {
    const [folder] = this.ownBases;
    return this.ownBases
      .filter((base) => base === folder || base === dirname(folder))
      .flatMap((base) => this.search.index.subfolders(base))
      .filter((path) => TEXTURE_FOLDER.test(path));
  }

  private accept(matches: string[]): Finding {
    if (matches.length > 1) return { doubt: `it could be ${matches.slice(0, 4).join(' or ')}` };
    const [found] = matches;
    const root = this.ownBases.find((base) => isInside(base, found) && isInside(base, this.root));
    if (!this.search.allows(found, root))
      return { doubt: `${found} is a link that leaves ${root ?? this.root}; a wider --root would allow it` };
    this.root = root ?? this.root;
    return { found };
  }
}

/** The end of a message about a file that is missing. */
export function notFound(asked: string, doubt?: string): string {
  return `"${asked}" was not found${doubt ? `: ${doubt}` : ''}`;
}
