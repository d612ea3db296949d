import type { ExportKind } from './commands.ts';
import type { Diagnostic } from './diagnostic.ts';
import type { Companion } from './formats/companions.ts';
import type { GpuFormat } from './images/gpu-size.ts';
import type { Level } from './model/levels.ts';
import type { BakedSlot, MapRef, Material, Slot } from './model/material.ts';
import type { Coat } from './paint/painting.ts';
import type { ModelSummary } from './checks/summary.ts';
import type { BakeKind } from './recipe/bake-settings.ts';
import type { ExportFormat } from './recipe/export-settings.ts';
import type { Recipe } from './recipe/recipe.ts';
import type { Settings } from './recipe/settings.ts';

/** A `copy` came through a browser, which tells no path: it is not watched, and nothing can be saved beside it. */
export type Origin = 'disk' | 'copy' | 'shape' | 'sample';

/** Pixels that the page can fetch from `blob/KEY`. A key never stands for other bytes. */
export interface ImageHandle {
  key: string;
  width: number;
  height: number;
  /** 4 for RGBA, 1 for grey. */
  channels: 1 | 4;
  hasAlpha: boolean;
  /** How an engine would hold its file. */
  gpuFormat?: GpuFormat;
  /** How many faces of a cube or slices of a volume lie in it, one below the other. */
  layers?: number;
  /** Set on the faces of an HDR skybox: each channel is then a linear half float, and not a byte. */
  isHalfFloat?: boolean;
  /** A checksum of the holes that its alpha cuts, so that repainting only the colours leaves a bake valid. */
  holes?: number;
  isAllHoles?: boolean;
  /** Known only for a map that may blend. */
  hasHalfTones?: boolean;
  /** Known only for normals. */
  hasGreenDown?: boolean;
}

export interface LoadedMap extends Omit<MapRef, 'embedded'> {
  /** Absent when the file is missing, or has never been readable. */
  image?: ImageHandle;
  isChosen: boolean;
  /** Set by the page, on a baked map to which the strength is applied as it is drawn. */
  awaitsStrength?: boolean;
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
  /** What its vertices and triangles take on an engine's GPU. A thumbnail's lacks it. */
  meshBytes?: number;
  materials: LoadedMaterial[];
  origin: Origin;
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
  /** Its file brings materials that draw it when no effect is picked. */
  hasOwnEffect: boolean;
  /** The last good state of its effect. */
  effect?: LoadedEffect;
}

/** The maps of the whole model, or of one material or tile. They have 8 bits, whatever will be written. */
export interface BakedSheet {
  /** Strength is not applied to AO, unless it holds the artist's too. */
  images: Partial<Record<BakeKind, ImageHandle>>;
  thumbnails: Partial<Record<BakeKind, ImageHandle>>;
  /** White where the high model was not found. */
  missed?: ImageHandle;
  uvSet: number;
  tile: [u: number, v: number];
  material?: number;
  hasAuthored?: boolean;
}

export interface Baked {
  sheets: BakedSheet[];
  /** The maps that go into the materials, as they do in an export. */
  slotted: BakedSlot[];
  /** The blob key of a `.bin` to draw in place of the scene's, when the bake gave the model UVs, tangents or colours. */
  geometry?: string;
  /** With AO in its vertices: the numbers of the materials that read their colours. */
  coloured?: number[];
  /** With a high model: how far it was looked for, and in what share of the texels in vain. */
  reach?: number;
  missedShare?: number;
}

export type LoadedCoat = Omit<Coat, 'mask' | 'base'> & { mask: ImageHandle; base?: ImageHandle };

/** A `Painting`, as a page draws it. */
export interface Painted {
  /** The blob key of a `.bin` to draw in place of the scene's or the bake's, when the paint changed the mesh. */
  geometry?: string;
  sources: number[];
  coats: (LoadedCoat | null)[];
}

/** A model as its export's file gives it, turned and scaled back to where the source is. */
export interface OptimizedLevel extends Pick<LoadedModel, 'geometry' | 'materials'> {
  triangles: number;
  drawCalls: number;
  /** For one that was simplified. */
  loss?: Pick<Level, 'error' | 'errorShare'>;
}

/** What an export of the model on show wrote, read back. */
export interface Optimized {
  format: ExportFormat;
  /** With their maps, and the export with all its levels. */
  diskBytes: { source: number; exported: number };
  /** Of all its levels. */
  meshBytes: number;
  levels: OptimizedLevel[];
}

/** What a listing's blob holds, as JSON. The stamp changes when the model's thumbnail may. */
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

export interface Progress {
  label: string;
  share?: number;
}

export interface ExportTarget {
  path: string;
  /** `earlier` is made from a save before the one that is now broken. */
  status: 'current' | 'outdated' | 'earlier' | 'missing';
}

/** All that the page needs. It is sent whole, so a page that connects late or reloads loses nothing. */
export interface WorkspaceState {
  /** Rises with every change. */
  serial: number;
  /** Rises whenever there is new file content to draw. */
  revision: number;
  model?: LoadedModel;
  objects?: SceneObject[];
  /** The recipe's high model, once the user has asked to see it. */
  high?: LoadedModel;
  /** A file beside the model that is named like its high model. */
  offeredHigh?: string;
  /** The paths of the effects that come with Drydock. */
  gallery: string[];
  /** Absent for the plain grey. */
  skybox?: ImageHandle[];
  baked?: Baked;
  /** The map that the user has asked to see alone. Of those that no material takes, a page fetches only this. */
  shownMap?: BakeKind;
  /** The recipe asks for a bake, and no finished one fits its files and settings as they are now. */
  isBakeOutdated?: boolean;
  /** What the recipe's regions and dirt make of the model and its bake. */
  painted?: Painted;
  /** The `from` of each region that matches nothing. */
  unmatched?: string[];
  /** The masks that have just been saved, while they can take the place of the regions. */
  savedMasks?: string[];
  /** Until the final paint is there. While it `isAwaited`, even `painted` is of other files, and a page draws nothing new. */
  painting?: { isAwaited: boolean; progress?: Progress };
  /** The last good one. It is made only while the Optimized view is on. */
  optimized?: Optimized;
  optimizing?: Progress;
  /** Why `optimized`, if there is one, is not of the files and the recipe as they are, with nothing under way. */
  optimizingEnd?: 'failed' | 'cancelled';
  /** A blob from `locateTJunctions`, while they are to be marked. */
  junctions?: { key: string };
  /** Of the model on show. */
  recipe: Recipe;
  /** The recipe's, with how the user is looking. */
  settings: Settings;
  canUndo?: boolean;
  canRedo?: boolean;
  /** The models that have unsaved edits. */
  unsaved: string[];
  /** The files in use that came through a browser. */
  copies: string[];
  /** It has a folder for each drop, whose name is no concern of the user's. */
  copiesFolder?: string;
  targets?: ExportTarget[];
  diagnostics: Diagnostic[];
  /** Counts the actions that have failed, since two may fail alike. */
  failures: number;
  /** The files that the last action would not replace, and that `overwrite` will. */
  refused?: string[];
  refusedExport?: ExportKind;
  /** The models of the open folder, or those opened together. */
  listing?: { folder: string; key: string };
  recent: string[];
  opening?: string;
  loading?: Loading;
  /** A folder that takes a while to look through, and how many of its files have been seen. */
  searching?: { folder: string; files: number };
  /** The model last asked for, when it could not be read and the one before is still on show. */
  failed?: AskedFiles;
  baking?: Progress;
  exporting?: Progress;
  notice?: string;
  reload?: Reload;
  hasNativeDialogs: boolean;
}

export interface PictureRequest {
  width: number;
  height: number;
  isTransparent?: boolean;
  /** A grid of the model in its liveries and at several levels of dirt, in place of one picture. */
  isLiverySheet?: boolean;
  /** It may be one of a series, so the framing holds the whole clip. */
  fitsClip?: boolean;
  /** So many pictures from all round the model, in place of one. */
  turntable?: { frames: number; format: 'png' | 'webp' };
}
