import type { Limit } from '../limits.ts';

export interface FolderEntry {
  name: string;
  isFolder: boolean;
}

/** The bytes of a file, which need not all be in memory. A Uint8Array is one. */
export interface Pieces {
  readonly length: number;
  /** What it gives may be overwritten by the next call. */
  subarray(start: number, end: number): Uint8Array;
}

/** All that a loader may know of the disk. Paths are absolute, with forward slashes. */
export interface FileSource {
  /** Throws an InputError when the file is missing or over the limit. */
  read(path: string, limit: Limit): Uint8Array;
  /** Like `read`, but for a reader that takes a piece at a time. */
  open?(path: string, limit: Limit): Pieces;
  exists(path: string): boolean;
  /** Empty when the folder is missing. */
  list(folder: string): readonly FolderEntry[];
  /** With every link followed. */
  realPath(path: string): string;
  /** The user's home folder, which is too wide to search. */
  home: string;
}
