import type { MapRef, UvTransform } from '../model/material.ts';
import type { Model, Part } from '../model/model.ts';
import type { Distance } from '../recipe/kinds.ts';
import type { BakeKind } from './kinds.ts';
import type { UvLayout } from './uv-layout.ts';

/** Where a material's map cuts holes. It repeats, as the map does. */
export interface AlphaMask {
  width: number;
  height: number;
  /** A byte for each texel, top row first: 1 where it is solid, 0 in a hole. */
  solid: Uint8Array;
  /** The UV set that it reads. */
  uv: number;
  transform: UvTransform;
}

/** What one map covers. */
export interface Coverage {
  /** The map is for this material alone. The others still cast shadows. */
  material?: number;
  /** Or for these alone. */
  materials?: number[];
  /** Without it, the first set that is unique. */
  uvSet?: number;
  /** The map is for this UDIM tile of that set alone. */
  udim?: number;
  /** Shells may be stacked, and those in other tiles count as lying in one. */
  isFolded?: boolean;
  /** A texel that lies in several places holds the largest of their values, and not the mean. */
  takesLargest?: boolean;
}

/** A material's base colour map. */
export interface ColourMap extends Pick<MapRef, 'uv' | 'transform' | 'wrap'> {
  width: number;
  height: number;
  /** Four sRGB bytes a texel, top row first. */
  pixels: Uint8Array;
}

/** Where the detail comes from. */
export interface HighModel {
  /** In the low model's space. */
  model: Model;
  /** A position for each vertex of the low model, pushed outwards. Rays start on it. */
  cage?: Float32Array;
  /** How far to look on either side of the low surface. Without it, it is found from the two models. */
  reach?: Distance;
  /** A number for each node of the two models. A texel takes detail only from its own group, and -1 goes with all. */
  groups?: { low: number[]; high: number[] };
  /** Each of the groups is shaded only by itself. */
  isEachAlone?: boolean;
  /** By material: its own normal map, with green up. The model then has tangents. */
  normals?: (ColourMap | undefined)[];
  /** The share of the texels that may miss it with no warning. */
  usualMisses?: number;
}

/** What one set of maps is baked from. */
export interface BakeSubject extends Coverage {
  /** The low model, whose UVs the maps are on. */
  model: Model;
  high?: HighModel;
  /** What rays meet: only the triangles of its parts. By default the high model, or else the model itself. */
  casters?: Model;
  /** By default, AO alone. */
  kinds?: readonly BakeKind[];
  /** Of each channel: 8 by default. */
  bits?: 8 | 16;
  /** For `diffuse`: by material of the high model, or else of the model itself. */
  colours?: (ColourMap | undefined)[];
  /** What a distance in per cent is a share of. By default, the model's diagonal. */
  diagonal?: number;
  /** By material of the casters. A point is a hole when any of its material's masks says so. */
  masks?: AlphaMask[][];
  /** The plain definition: no margin and no corrections. */
  raw?: boolean;
  /** The map is for these nodes alone. The others still cast shadows. */
  nodes?: Set<number>;
  /** In place of the model's parts: the runs of triangles that this pass covers. The earlier one gets a texel. */
  receivers?: Part[];
  /** If it has been chosen already. */
  layout?: UvLayout;
}

/** The model with only the parts, and the UV set, that the map is for. */
export function receiversOf({ model, material, materials, nodes, uvSet, receivers }: BakeSubject): Model {
  const allowedSets = uvSet === undefined ? ~0 : 1 << uvSet;
  const parts = (receivers ?? model.parts)
    .filter((part) => (material ?? part.material) === part.material && (nodes?.has(part.node) ?? true))
    .filter((part) => materials?.includes(part.material) ?? true)
    .map((part) => ({ ...part, uvSetMask: part.uvSetMask & allowedSets }));
  return { ...model, parts };
}
