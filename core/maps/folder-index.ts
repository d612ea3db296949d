import { join } from 'pathe';
import type { FileSource, FolderEntry } from '../files/file-source.ts';
import { foldName } from './names.ts';

/** Looks names up in folders as Windows would, whatever the disk does. Each folder is listed once. */
export class FolderIndex {
  private readonly files: FileSource;
  private readonly listings = new Map<string, Map<string, FolderEntry[]>>();

  constructor(files: FileSource) {
    this.files = files;
  }

  /** Every entry that the name could mean: more than one only when none is spelled exactly so. */
  matches(folder: string, name: string, isFolder: boolean): string[] {
    const listing = this.listing(folder);
    const folded = foldName(name);
    const alike = folded.includes('\uFFFD') ? matchUndecoded(listing, folded) : (listing.get(folded) ?? []);
    const names = alike.filter((entry) => entry.isFolder === isFolder).map((entry) => entry.name);
    return (names.includes(name) ? [name] : names).map((match) => join(folder, match));
  }

  descend(folder: string, names: string[]): string[] {
    return names.reduce((folders, name) => folders.flatMap((parent) => this.matches(parent, name, true)), [folder]);
  }

  subfolders(folder: string): string[] {
    const entries = [...this.listing(folder).values()].flat();
    return entries
      .filter((entry) => entry.isFolder && !entry.name.startsWith('.'))
      .map(({ name }) => join(folder, name));
  }

  private listing(folder: string): Map<string, FolderEntry[]> {
    let listing = this.listings.get(folder);
    if (listing) return listing;
    this.listings.set(folder, (listing = new Map<string, FolderEntry[]>()));
    for (const entry of this.files.list(folder).toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const folded = foldName(entry.name);
      listing.set(folded, [...(listing.get(folded) ?? []), entry]);
    }
    return listing;
  }
}

/** A file in a Windows code page has U+FFFD where its accents were, which may stand for any run of them. */
function matchUndecoded(listing: Map<string, FolderEntry[]>, name: string): FolderEntry[] {
  const blurred = (text: string): string => text.replace(/\P{ASCII}+/gu, '\uFFFD');
  return [...listing].filter(([folded]) => blurred(folded) === blurred(name)).flatMap(([, entries]) => entries);
}
