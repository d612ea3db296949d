import type { MapTarget } from './maps/map-choice.ts';
import type { BAKE_FILES } from './recipe/bake-settings.ts';
import type { Patch } from './recipe/patch.ts';
import type { ViewSettings } from './recipe/settings.ts';

// What the page asks of the workspace, and the answers. protocol.ts has the state that it is told.

export const EXPORTS = ['export', 'export-folder', 'export-effect', 'export-maps', 'export-masks'] as const;
export type ExportKind = (typeof EXPORTS)[number];

export type BakeFile = (typeof BAKE_FILES)[number];

/**
 * What files are picked or dropped for. `maps` is a folder in which to look for the maps that are missing, `original`
 * is the file that a copy was made from, and an export takes the place to write.
 */
export type Destination =
  | 'open'
  | 'folder'
  | 'maps'
  | 'skybox'
  | 'effect'
  | 'object'
  | BakeFile
  | ExportKind
  | MapTarget
  | { relink: string }
  | { texture: string }
  | { original: string };

export const PLAIN_COMMANDS = [
  ...EXPORTS,
  'overwrite',
  'open-sample',
  'open-slot-machine',
  'reload',
  'undo',
  'redo',
  'save',
  'save-all',
  'revert',
  'revert-all',
  'restore-sample',
  'use-saved-masks',
  'bake',
  'cancel',
] as const;

export type Command =
  | { type: 'view'; settings: Partial<ViewSettings> }
  /** Edits of one gesture, such as a drag, are undone together. A patch cannot bring in a new file. */
  | { type: 'edit'; model: string; patch: Patch; gesture?: string }
  /** For a path that the state has shown. */
  | { type: 'open'; path: string }
  /** Asks in a native dialog. Without those, the page asks in its own picker, and tells what was `picked`. */
  | { type: 'pick'; destination: Destination }
  | { type: 'picked'; destination: Destination; paths: string[] }
  /** The values that the page has guessed, by the key of each effect that has some. */
  | { type: 'guessed'; byEffect: Record<string, Record<string, number[]>> }
  | { type: (typeof PLAIN_COMMANDS)[number] };

export interface Download {
  key: string;
  name: string;
}

export interface Answer {
  /** Of the first state that has all that the command did. */
  serial: number;
  download?: Download;
}

/** A folder as the page's picker shows it. */
export interface FolderView {
  folder: string;
  entries: { name: string; isFolder: boolean }[];
  /** The home folder, and the drives. */
  places: string[];
  /** The file that the path named, or the one to suggest. */
  name?: string;
  problem?: string;
}

/** What the Electron preload puts on `window.drydockShell`. */
export interface ShellBridge {
  /** Resolves to false when the files have no path on disk. */
  drop(files: unknown[], destination: Destination): Promise<boolean>;
}
