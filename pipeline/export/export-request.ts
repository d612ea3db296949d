import { stemOf } from '../../core/files/paths.ts';
import type { Model } from '../../core/model/model.ts';
import type { ExportSettings } from '../../core/recipe/export-settings.ts';
import type { Guard } from '../files/write-output.ts';

export const packedMapName = (output: string, at: number): string => `${stemOf(output)}.pack.${at}.png`;
export const flippedMapName = (output: string, at: number): string => `${stemOf(output)}.flipped.${at}.png`;
export const derivedMapName = (output: string, at: number): string => `${stemOf(output)}.map.${at}.png`;

export const NOT_PACKED = 'the maps are not packed, because glTF gives each its own channels';

export interface ExportRequest extends Omit<Guard, 'flush'> {
  /** With its maps found and its tangents made. */
  model: Model;
  /** Its extension gives the format. */
  output: string;
  /** Whether the user named the output outright. The maps beside it never are. */
  isNamed?: boolean;
  /** Each has its mark. */
  occlusion: { png: Uint8Array; uvSet: number; material?: number }[];
  settings: ExportSettings & { flipGreen?: boolean };
}

export interface ExportResult {
  /** The output, then the maps beside it. */
  written: string[];
  embeddedMaps: number;
  /** What the output lacks. */
  warnings: string[];
  /** What the repair and the packing did, in whole sentences. */
  notes: string[];
}

/** What an exporter makes of a model. */
export interface Exported extends Omit<ExportResult, 'written'> {
  bytes: Uint8Array;
  /** With their marks. */
  beside: Map<string, Uint8Array>;
}
