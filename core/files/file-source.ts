import type { Limit } from '../limits.ts';

export interface FolderEntry {
  name: string;
  isFolder: boolean;
}

/** All that a loader may know of the disk. Paths are absolute, with forward slashes. */
export interface FileSource {
  /** Throws an InputError when the file is missing or over the limit. */
  read(path: string, limit: Limit): Uint8Array;
  exists(path: string): boolean;
  /** Empty when the folder is missing. */
  list(folder: string): readonly FolderEntry[];
  /** With every link followed. */
  realPath(path: string): string;
  /** The user's home folder, which is too wide to search. */
  home: string;
}
