import { stemOf } from '../../core/files/paths.ts';
import type { Image } from '../../core/images/image.ts';
import type { BakedSlot } from '../../core/model/material.ts';
import type { BakeKind } from '../../core/recipe/bake-settings.ts';
import type { Level } from '../../core/model/levels.ts';
import type { Liveries } from '../../core/model/livery.ts';
import type { Painting } from '../../core/paint/painting.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import type { Model } from '../../core/model/model.ts';
import type { Guard } from '../files/write-output.ts';

export const packedMapName = (output: string, at: number): string => `${stemOf(output)}.pack.${at}.png`;
export const flippedMapName = (output: string, at: number): string => `${stemOf(output)}.flipped.${at}.png`;
export const derivedMapName = (output: string, at: number): string => `${stemOf(output)}.map.${at}.png`;
export const paintMapName = (output: string, at: number): string => `${stemOf(output)}.paint.${at}.png`;
export const shrunkMapName = (output: string, at: number, extension: string): string =>
  `${stemOf(output)}.shrunk.${at}.${extension}`;

export const NOT_PACKED = 'the maps are not packed, because glTF gives each its own channels';

export interface BakedImage {
  kind: BakeKind;
  /** Without one, it goes beside the output. */
  slot?: BakedSlot;
  /** With its mark. */
  png: Uint8Array;
  uvSet: number;
  material?: number;
  /** Of a map that all share: the ones that take it, where that is not all. */
  materials?: number[];
  udim?: number;
}

export const bakedMapFor = <Map extends BakedImage>(maps: Map[], slot: BakedSlot, material?: number): Map | undefined =>
  maps.find(
    (map) =>
      map.slot === slot && (map.material ?? material) === material && (map.materials?.includes(material ?? -1) ?? true),
  );

/** `ship.ao.png`, or `ship.ao.2.png` for material 2 alone. None can be taken for an artist's `hull_ao` or `hull.normal`. */
export function bakedMapName(output: string, { kind, material, udim }: BakedImage): string {
  const isUsual = kind === 'normal' || kind === 'diffuse';
  return [stemOf(output), kind, material ?? udim ?? [], isUsual ? 'baked' : [], 'png'].flat().join('.');
}

/** The materials of its model have the baked maps, and the coats. */
export interface Painted extends Painting {
  /** The model that was painted. */
  before: Model;
  /** Those of the coats, without marks, and the pixels of each. */
  pngs: Map<Uint8Array, Image>;
}

export interface ExportRequest extends Omit<Guard, 'flush'> {
  /** With its maps found and its tangents made. */
  model: Model;
  /** Its extension gives the format. */
  output: string;
  /** Whether the user named the output outright. The maps beside it never are. */
  isNamed?: boolean;
  /** For a trial: the folder that the output is meant for, from which a `.bin` names the model's own maps. */
  meantFor?: string;
  baked: BakedImage[];
  /** With it, this is what is written. */
  painted?: Painted;
  settings: RecipeSettings;
}

export function liveriesOf({ primary, secondary, dirt, dirtColor, liveries }: RecipeSettings): Liveries {
  return { livery: { primary, secondary, dirt, dirtColor }, liveries };
}

export interface ExportResult {
  /** The output, then the maps beside it. */
  written: string[];
  embeddedMaps: number;
  /** With `lods`. Their errors count from the first, and only those of a `.bin` name their files. */
  levels?: (Omit<Level, 'file'> & Partial<Level>)[];
  /** What the output lacks. */
  warnings: string[];
  /** What the repair and the packing did, in whole sentences. */
  notes: string[];
}

/** What an exporter makes of a model. */
export interface Exported extends Omit<ExportResult, 'written'> {
  bytes: Uint8Array;
  /** With their marks. */
  beside?: Map<string, Uint8Array>;
}
