import type { UvTransform } from '../model/material.ts';
import type { Model } from '../model/model.ts';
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
  /** Without it, the first set that is unique. */
  uvSet?: number;
}

/** What one map is baked from. */
export interface BakeSubject extends Coverage {
  model: Model;
  /** By material. A point is a hole when any of its material's masks says so. */
  masks?: AlphaMask[][];
  /** The plain definition: no margin and no corrections. */
  raw?: boolean;
  /** The map is for these nodes alone. The others still cast shadows. */
  nodes?: Set<number>;
  /** If it has been chosen already. */
  layout?: UvLayout;
}

/** The model with only the parts, and the UV set, that the map is for. */
export function receiversOf({ model, material, nodes, uvSet }: BakeSubject): Model {
  const allowedSets = uvSet === undefined ? ~0 : 1 << uvSet;
  const parts = model.parts
    .filter((part) => (material ?? part.material) === part.material && (nodes?.has(part.node) ?? true))
    .map((part) => ({ ...part, uvSetMask: part.uvSetMask & allowedSets }));
  return { ...model, parts };
}
