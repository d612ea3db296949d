import type { FileSource, FolderEntry } from '../files/file-source.ts';
import { extensionOf, join } from '../files/paths.ts';
import { getOrInsert, memoizeWeakly } from '../memoize.ts';
import { anyImage, byFoldedName, foldName } from './names.ts';

/** Bounds the search of a whole tree, each folder of which is then watched. */
const MOST_TREE_FOLDERS = 512;

interface Listing {
  entries: readonly FolderEntry[];
  files: Map<string, string[]>;
  folders: Map<string, string[]>;
  subfolders: string[];
  paths?: string[];
}

interface Tree {
  /** What each folder held when the tree was made. */
  sources: { folder: string; entries: readonly FolderEntry[] }[];
  /** The folders that have each folded name. */
  holders: Map<string, string[]>;
}

/** A search for a missing map tries a dozen names in hundreds of folders, and a batch does so for each model. */
const LISTINGS = new WeakMap<readonly FolderEntry[], Listing>();
const TREES = new WeakMap<Listing, Tree>();
const foldAll = memoizeWeakly((names: string[]) => names.map(foldName));

/** Looks names up in folders as Windows would, whatever the disk does. Each folder is listed once. */
export class FolderIndex {
  private readonly listings = new Map<string, Listing>();
  private readonly trees = new Map<string, Tree>();

  constructor(private readonly files: FileSource) {}

  /** Every entry that the first name to fit could mean: more than one only when none is spelled exactly so. */
  matches(folder: string, names: string[], isFolder: boolean): string[] {
    const listing = this.listing(folder);
    const index = isFolder ? listing.folders : listing.files;
    const folded = foldAll(names);
    for (let at = 0; at < names.length; at++) {
      const alike = isUndecoded(folded[at]) ? matchUndecoded(index, folded[at]) : index.get(folded[at]);
      if (!alike?.length) continue;
      const exact = alike.find((name) => name === names[at] || isSpelledAs(name, names[at]));
      return (exact === undefined ? alike : [exact]).map((name) => join(folder, name));
    }
    return [];
  }

  /** The files that answer to `names` anywhere in a tree. */
  matchesBelow(top: string, names: string[]): string[] {
    const { sources, holders } = this.tree(top);
    const likely = names.some(isUndecoded)
      ? sources.map(({ folder }) => folder)
      : new Set(foldAll(names).flatMap((name) => holders.get(name) ?? []));
    return [...likely].flatMap((folder) => this.matches(folder, names, false));
  }

  /** These folders and those inside them, breadth first. */
  below(tops: string[], most = MOST_TREE_FOLDERS): string[] {
    const folders = [...tops];
    for (let next = 0; next < folders.length && folders.length < most; next++) {
      for (const folder of this.subfolders(folders[next])) if (folders.length < most) folders.push(folder);
    }
    return folders;
  }

  descend(folder: string, names: string[]): string[] {
    if (names.length === 0) return [folder];
    const [name] = names;
    if (!isUndecoded(name) && !this.listing(folder).folders.has(foldName(name))) return [];
    return this.matches(folder, [name], true).flatMap((inner) => this.descend(inner, names.slice(1)));
  }

  /** Sorted. */
  filesIn(folder: string): string[] {
    const listing = this.listing(folder);
    return (listing.paths ??= listing.entries
      .flatMap(({ name, isFolder }) => (isFolder ? [] : join(folder, name)))
      .sort());
  }

  subfolders(folder: string): string[] {
    return this.listing(folder).subfolders;
  }

  private tree(top: string): Tree {
    return getOrInsert(this.trees, top, () => {
      const known = TREES.get(this.listing(top));
      // Listing each folder again is also what puts it on this model's watch list.
      if (known?.sources.every(({ folder, entries }) => this.files.list(folder) === entries)) return known;
      const tree = this.indexTree(this.below([top]));
      TREES.set(this.listing(top), tree);
      return tree;
    });
  }

  private indexTree(folders: string[]): Tree {
    const holders = new Map<string, string[]>();
    for (const folder of folders) {
      for (const name of this.listing(folder).files.keys()) getOrInsert(holders, name, () => []).push(folder);
    }
    return { sources: folders.map((folder) => ({ folder, entries: this.listing(folder).entries })), holders };
  }

  private listing(folder: string): Listing {
    let listing = this.listings.get(folder);
    if (listing) return listing;
    const entries = this.files.list(folder);
    listing = LISTINGS.get(entries) ?? indexEntries(folder, entries);
    LISTINGS.set(entries, listing);
    this.listings.set(folder, listing);
    return listing;
  }
}

const isUndecoded = (name: string): boolean => name.includes('\uFFFD');

/** For `anyImage`: the stem as it was asked for, and the extension in lower case. */
function isSpelledAs(name: string, asked: string): boolean {
  const extension = `.${extensionOf(name)}`;
  return name.endsWith(extension) && anyImage(name.slice(0, -extension.length)) === asked;
}

function indexEntries(folder: string, entries: readonly FolderEntry[]): Listing {
  const namesOf = (isFolder: boolean): string[] =>
    entries
      .filter((entry) => entry.isFolder === isFolder)
      .map(({ name }) => name)
      .sort();
  const folders = namesOf(true);
  return {
    entries,
    files: byFoldedName(namesOf(false), String),
    folders: byFoldedName(folders, String),
    subfolders: folders.filter((name) => !name.startsWith('.')).map((name) => join(folder, name)),
  };
}

/** A file in a Windows code page has U+FFFD where its accents were, which may stand for any run of them. */
function matchUndecoded(index: Map<string, string[]>, name: string): string[] {
  const blurred = (text: string): string => text.replace(/\P{ASCII}+/gu, '\uFFFD');
  const wanted = blurred(name);
  return [...index].filter(([folded]) => blurred(folded) === wanted).flatMap(([, names]) => names);
}
