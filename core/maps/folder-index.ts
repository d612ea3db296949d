import { join } from 'pathe';
import type { FileSource, FolderEntry } from '../files/file-source.ts';
import { foldName } from './names.ts';

interface Listing {
  byFoldedName: Map<string, FolderEntry[]>;
  subfolders: string[];
}

interface Tree {
  folders: string[];
  listings: Listing[];
  /** The folders that have each folded name. */
  holders: Map<string, string[]>;
}

/** The first place of each folded name in a list. */
interface Places {
  byFoldedName: Map<string, number>;
  hasUndecoded: boolean;
}

/** A search for a missing map tries a hundred names in hundreds of folders, and a batch does so for each model. */
const LISTINGS = new WeakMap<readonly FolderEntry[], Listing>();
const TREES = new WeakMap<Listing, Tree>();
const PLACES = new WeakMap<string[], Places>();

/** Looks names up in folders as Windows would, whatever the disk does. Each folder is listed once. */
export class FolderIndex {
  private readonly files: FileSource;
  private readonly listings = new Map<string, Listing>();
  private lastTree?: Tree;

  constructor(files: FileSource) {
    this.files = files;
  }

  /** Every entry that the first name to fit could mean: more than one only when none is spelled exactly so. */
  matches(folder: string, names: string[], isFolder: boolean): string[] {
    const { byFoldedName } = this.listing(folder);
    const places = placesOf(names);
    for (const [folded, at] of candidates(places, byFoldedName)) {
      const alike = isUndecoded(folded) ? matchUndecoded(byFoldedName, folded) : byFoldedName.get(folded);
      const fitting = alike?.filter((entry) => entry.isFolder === isFolder).map((entry) => entry.name);
      if (fitting?.length)
        return (fitting.includes(names[at]) ? [names[at]] : fitting).map((name) => join(folder, name));
    }
    return [];
  }

  /** The files that answer to `names` anywhere in a tree of at most `most` folders. */
  matchesBelow(top: string, most: number, names: string[]): string[] {
    const { folders, holders } = this.tree(top, most);
    const { byFoldedName, hasUndecoded } = placesOf(names);
    const likely = hasUndecoded
      ? folders
      : new Set([...byFoldedName.keys()].flatMap((name) => holders.get(name) ?? []));
    return [...likely].flatMap((folder) => this.matches(folder, names, false));
  }

  /** These folders and those inside them, breadth first. */
  below(tops: string[], most: number): string[] {
    const folders = [...tops];
    for (let next = 0; next < folders.length && folders.length < most; next++) {
      for (const folder of this.subfolders(folders[next])) if (folders.length < most) folders.push(folder);
    }
    return folders;
  }

  descend(folder: string, names: string[]): string[] {
    if (names.length === 0) return [folder];
    const [name, ...rest] = names;
    if (!isUndecoded(name) && !this.listing(folder).byFoldedName.has(foldName(name))) return [];
    return this.matches(folder, [name], true).flatMap((inner) => this.descend(inner, rest));
  }

  subfolders(folder: string): string[] {
    return this.listing(folder).subfolders;
  }

  private tree(top: string, most: number): Tree {
    if (this.lastTree?.folders[0] === top) return this.lastTree;
    const folders = this.below([top], most);
    const listings = folders.map((folder) => this.listing(folder));
    let tree = TREES.get(listings[0]);
    if (!tree || listings.some((listing, at) => listing !== tree?.listings[at])) tree = indexTree(folders, listings);
    TREES.set(listings[0], tree);
    return (this.lastTree = tree);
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

function placesOf(names: string[]): Places {
  let places = PLACES.get(names);
  if (places) return places;
  places = { byFoldedName: new Map(), hasUndecoded: names.some(isUndecoded) };
  for (let at = 0; at < names.length; at++) {
    const folded = foldName(names[at]);
    if (!places.byFoldedName.has(folded)) places.byFoldedName.set(folded, at);
  }
  PLACES.set(names, places);
  return places;
}

/** The names worth trying, in order. Most folders hold fewer files than there are names. */
function candidates({ byFoldedName, hasUndecoded }: Places, listing: Map<string, unknown>): Iterable<[string, number]> {
  if (hasUndecoded || byFoldedName.size <= listing.size) return byFoldedName;
  const present: [string, number][] = [];
  for (const folded of listing.keys()) {
    const at = byFoldedName.get(folded);
    if (at !== undefined) present.push([folded, at]);
  }
  return present.sort((a, b) => a[1] - b[1]);
}

function indexTree(folders: string[], listings: Listing[]): Tree {
  const holders = new Map<string, string[]>();
  listings.forEach(({ byFoldedName }, at) => {
    for (const name of byFoldedName.keys()) holders.set(name, [...(holders.get(name) ?? []), folders[at]]);
  });
  return { folders, listings, holders };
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
