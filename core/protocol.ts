import type { Diagnostic } from './diagnostic.ts';
import type { Companion } from './formats/companions.ts';
import type { MapTarget } from './maps/map-choice.ts';
import type { Saving } from './maps/packing.ts';
import type { MapRef, Material, Slot } from './model/material.ts';
import type { ModelSummary } from './model/summary.ts';
import type { Settings } from './recipe/settings.ts';

/** Pixels that the page can fetch from `blob/KEY`. A key never stands for other bytes. */
export interface ImageHandle {
  key: string;
  width: number;
  height: number;
  /** 4 for RGBA, 1 for grey. */
  channels: 1 | 4;
  hasAlpha: boolean;
  /** How many faces of a cube or slices of a volume lie in it, one below the other. */
  layers?: number;
  /** Set on the faces of an HDR skybox: each channel is then a linear half float, and not a byte. */
  isHalfFloat?: boolean;
  /** A checksum of the holes that its alpha cuts, so that repainting only the colours leaves a bake valid. */
  holes?: number;
  isAllHoles?: boolean;
}

export interface LoadedMap extends Omit<MapRef, 'embedded'> {
  /** Absent when the file is missing, or has never been readable. */
  image?: ImageHandle;
  isChosen: boolean;
  /** Set by the page, on the map of a bake that has not been exported. */
  isBaked?: boolean;
}

export interface LoadedMaterial extends Omit<Material, 'maps'> {
  maps: Partial<Record<Slot, LoadedMap>>;
}

/** What a model asked for when it was last read, even if that failed. */
export interface AskedFiles {
  path: string;
  companions: Companion[];
  /** Where files were looked for. Empty when none is missing. */
  searched: string[];
}

/** The last good state of the open model. */
export interface LoadedModel extends AskedFiles {
  /** Stays through reloads, and changes when another model opens. */
  id: number;
  /** The blob key of a `.bin`, whose materials are replaced by those here. */
  geometry: string;
  summary: ModelSummary;
  materials: LoadedMaterial[];
  /** Dropped into a browser, which tells no path: it cannot be watched, and nothing can be saved beside it. */
  isUpload: boolean;
}

export interface LoadedEffect {
  /** The blob key of its Effect, as JSON. */
  key: string;
  file: string;
  /** Of all the effects in that file. */
  names: string[];
  /** What the user has set that the effect, as it now is, lacks. */
  strays: { kind: 'value' | 'texture' | 'technique' | 'choice'; name: string }[];
  /** The texture parameters that have files of their own. A cube's faces and a list's frames share a name. */
  textures: { name: string; path: string; isChosen: boolean; image?: ImageHandle }[];
}

export interface SceneObject {
  path: string;
  /** Absent for the first, which is the open model. */
  model?: LoadedModel;
  effectFile?: string;
  /** The last good state of that file. */
  effect?: LoadedEffect;
}

export interface BakedOcclusion {
  /** One for the whole model, or one for each material. Strength is not applied. */
  maps: { image: ImageHandle; uvSet: number; material?: number }[];
  /** The blob key of a `.bin` to draw in place of the scene's, when the bake needed a new UV set. */
  geometry?: string;
  /** The model, a mask or a bake setting has changed since. */
  isStale: boolean;
}

/** The scene's materials, with the bake, drawn from the fewest textures. */
export interface PackedMaps extends Saving {
  materials: LoadedMaterial[];
}

/** What a listing's blob holds, as JSON. The stamp changes when the file does. */
export type ListedModels = [path: string, stamp: string][];

export interface Reload {
  /** The names of the files that were read again. */
  files: string[];
  /** When the save was noticed, and when its result was ready, by `Date.now()`. */
  noticedAt: number;
  readyAt: number;
}

/** What an opening or a reload that takes a while is busy with. */
export interface Loading {
  file: string;
  step: 'Reading' | 'Preparing' | 'Decoding maps';
  share?: number;
}

/** All that the page needs. It is sent whole, so a page that connects late or reloads loses nothing. */
export interface WorkspaceState {
  /** Rises whenever there is new file content to draw. */
  revision: number;
  model?: LoadedModel;
  /** Empty while the open model stands alone, with no effect. */
  objects?: SceneObject[];
  /** The paths of the effects that come with Drydock. */
  gallery?: string[];
  /** Absent for the plain grey. */
  skybox?: ImageHandle[];
  occlusion?: BakedOcclusion;
  /** These two are worked out only while a setting asks for them. The second is a blob from `locateTJunctions`. */
  packed?: PackedMaps;
  junctions?: { key: string };
  settings: Settings;
  /** Rises when the settings change for another reason than the page's own asking. */
  settingsEpoch: number;
  hasUnsavedChanges: boolean;
  diagnostics: Diagnostic[];
  /** The models of the open folder, or those opened together. */
  listing?: { folder: string; key: string };
  recent: string[];
  opening?: string;
  loading?: Loading;
  /** A folder that takes a while to look through, and how many of its files have been seen. */
  searching?: { folder: string; files: number };
  /** The model last asked for, when it could not be read and the one before is still on show. */
  failed?: AskedFiles;
  job?: { label: 'Unwrapping' | 'Baking' | 'Exporting'; share?: number };
  notice?: { text: string; download?: { key: string; name: string } };
  reload?: Reload;
  hasNativeDialogs: boolean;
}

/** What files are picked or dropped for. `maps` is a folder in which to look for the maps that are missing. */
export type Destination =
  'open' | 'folder' | 'maps' | 'skybox' | 'effect' | 'object' | MapTarget | { relink: string } | { texture: string };

/** The page can name only paths that the state has already shown it. */
export type Command =
  | { type: 'set'; settings: Partial<Settings> }
  | { type: 'open'; path: string }
  | { type: 'pick'; destination: Destination }
  | { type: 'reset-map'; target: MapTarget }
  | { type: 'reset-texture'; name: string }
  | { type: 'remove-effect' | 'export-effect' | 'remove-object' | 'open-slot-machine' }
  | { type: 'open-sample' | 'reload' | 'save' | 'bake' | 'discard-bake' | 'export' | 'export-folder' | 'cancel' };

/** What the Electron preload puts on `window.drydockShell`. */
export interface ShellBridge {
  /** Resolves to false when the files have no path on disk. */
  drop(files: unknown[], destination: Destination): Promise<boolean>;
}

export interface PictureRequest {
  width: number;
  height: number;
  isTransparent?: boolean;
  /** A grid of the model in its liveries and at several levels of dirt, in place of one picture. */
  isLiverySheet?: boolean;
}
