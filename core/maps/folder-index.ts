import { join } from 'pathe';
import type { FileSource, FolderEntry } from '../files/file-source.ts';
import { foldName } from './names.ts';

interface Listing {
  byFoldedName: Map<string, FolderEntry[]>;
  subfolders: string[];
}

/** A search for a missing map tries a hundred names in hundreds of folders, and a batch does so for each model. */
const LISTINGS = new WeakMap<readonly FolderEntry[], Listing>();
const FOLDED_NAMES = new WeakMap<string[], { folded: string; isUndecoded: boolean }[]>();

/** Looks names up in folders as Windows would, whatever the disk does. Each folder is listed once. */
export class FolderIndex {
  private readonly files: FileSource;
  private readonly listings = new Map<string, Listing>();

  constructor(files: FileSource) {
    this.files = files;
  }

  /** Every entry that the first name to fit could mean: more than one only when none is spelled exactly so. */
  matches(folder: string, names: string[], isFolder: boolean): string[] {
    const { byFoldedName } = this.listing(folder);
    const foldedNames = foldAll(names);
    for (let at = 0; at < names.length; at++) {
      const { folded, isUndecoded } = foldedNames[at];
      const alike = isUndecoded ? matchUndecoded(byFoldedName, folded) : byFoldedName.get(folded);
      const fitting = alike?.filter((entry) => entry.isFolder === isFolder).map((entry) => entry.name);
      if (fitting?.length)
        return (fitting.includes(names[at]) ? [names[at]] : fitting).map((name) => join(folder, name));
    }
    return [];
  }

  descend(folder: string, names: string[]): string[] {
    return names.reduce((folders, name) => folders.flatMap((parent) => this.matches(parent, [name], true)), [folder]);
  }

  subfolders(folder: string): string[] {
    return this.listing(folder).subfolders;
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

function foldAll(names: string[]): { folded: string; isUndecoded: boolean }[] {
  let all = FOLDED_NAMES.get(names);
  if (!all)
    FOLDED_NAMES.set(
      names,
      (all = names.map((name) => ({ folded: foldName(name), isUndecoded: name.includes('\uFFFD') }))),
    );
  return all;
}

function indexEntries(folder: string, entries: readonly FolderEntry[]): Listing {
  const byFoldedName = new Map<string, FolderEntry[]>();
  for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const folded = foldName(entry.name);
    byFoldedName.set(folded, [...(byFoldedName.get(folded) ?? []), entry]);
  }
  const folders = [...byFoldedName.values()].flat().filter(({ name, isFolder }) => isFolder && !name.startsWith('.'));
  return { byFoldedName, subfolders: folders.map(({ name }) => join(folder, name)) };
}

/** A file in a Windows code page has U+FFFD where its accents were, which may stand for any run of them. */
function matchUndecoded(listing: Map<string, FolderEntry[]>, name: string): FolderEntry[] {
  const blurred = (text: string): string => text.replace(/\P{ASCII}+/gu, '\uFFFD');
  return [...listing].filter(([folded]) => blurred(folded) === blurred(name)).flatMap(([, entries]) => entries);
}
