import type { Asset } from '../asset/asset.ts';
import type { Diagnostic, Place } from '../diagnostic.ts';
import type { Pieces } from '../files/file-source.ts';
import { basename } from '../files/paths.ts';
import type { Limit } from '../limits.ts';
import type { SearchScope } from '../maps/file-search.ts';
import { NO_MATERIAL, type Material, type Slot } from '../model/material.ts';
import type { Model } from '../model/model.ts';
import type { Links } from './companions.ts';

/** `missing` ends the message about a file that was not found. */
export type CompanionFile = { file: string; bytes: Uint8Array } | { missing: string };

/** What a caller may ask of the reading. */
export interface ReadOptions {
  links?: Links;
  /** Set where the model is only described, so that stored tangents need not be unpacked. */
  skipsTangents?: boolean;
  /** The material variant to read, where the file has one of this name. */
  variant?: string;
  /** The level of detail to read, where a glTF has such. By default, the first. */
  level?: number;
  /** For a bake: each place of a mesh gets a mesh of its own. Of the readers, only glTF's sees to that. */
  separatesMeshes?: boolean;
  /** A painted glTF is read as any viewer shows it, and not as the plain colours and the mask that it was made of. */
  keepsPaint?: boolean;
  /** A text that is read in pieces may then be as long as a binary file: ten million triangles take 800 MB. */
  isDense?: boolean;
}

/** Its scope is for a format whose names are global across a tree. */
export interface ReadContext extends SearchScope, ReadOptions {
  /**
   * Finds and reads a file that the model names, such as a material library or a buffer, under the first of
   * `names` that the asset root holds. The limit is that of a text file unless one is given.
   */
  readCompanion: (asked: string, names: string[], limit?: Limit) => CompanionFile;
  /** Finds such a file, for an export that will read it. */
  findCompanion: (asked: string, names: string[]) => void;
  /** Unpacks zlib data of at most `size` bytes, or throws. The host's own is the fastest. */
  inflate: (packed: Uint8Array, size: number) => Uint8Array;
  report: (diagnostic: Diagnostic) => void;
  /** A warning about the whole file. It is reported once, however often it is given. */
  warn: (message: string, rule?: Diagnostic['rule']) => void;
  /** Says where a map was named, for the warning if it turns out to be missing. */
  noteMap: (asked: string, place: Place) => void;
}

/** A format that holds one flat mesh gives that. Its maps have not been looked for yet. */
export type Contents = Asset | Model;

/** Reads a whole file, or throws an InputError. */
export type ModelReader = (bytes: Uint8Array, context: ReadContext) => Contents | Promise<Contents>;

/** For a format whose files are too large to hold whole. */
export type PieceReader = (bytes: Pieces, context: ReadContext) => Contents | Promise<Contents>;

/** Exporters copy the diffuse map into the ambient slot, so only its name tells an occlusion map there. */
export function ambientSlot(path: string): Slot | undefined {
  return /(^|[^a-z])(ao|occ)([^a-z]|$)|occlusion/i.test(basename(path)) ? 'ao' : undefined;
}

/** For a material on coloured vertices. Beside a diffuse map, the colours are more often masks than paint. */
export function showVertexColours(material: Material, alphas?: Float32Array): void {
  if (material.maps.diffuse) return;
  material.usesVertexColours = true;
  // A solid material stays so: as a mask, their alpha would cut it away.
  if (alphas && material.alphaMode === 'mask' && !material.maps.opacity) material.alphaMode = 'opaque';
  if (material.name !== NO_MATERIAL) return;
  material.diffuse = [1, 1, 1];
  // With no material to say otherwise, their alpha is opacity.
  if (alphas) material.alphaMode = 'blend';
}

/** What exporters write where a material has no image. */
export function isPlaceholderPath(path: string): boolean {
  return /^(none|null|\(null\)|[\\/.]*(\.\w{3})?)$/i.test(path.trim());
}

/** Exporters put the diffuse map in the opacity slot to stand for its own alpha. Whichever is the opacity may blend. */
export function withNamedOpacity({ opacity, ...others }: Material['maps'], mayBlend = true): Material['maps'] {
  if (!opacity) return others;
  const isOwnAlpha = opacity.asked === others.diffuse?.asked && /^(rgba|aaa1)$/.test(opacity.swizzle);
  if (mayBlend) ((isOwnAlpha && others.diffuse) || opacity).mayBlend = true;
  return isOwnAlpha ? others : { ...others, opacity };
}
