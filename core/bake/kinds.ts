import type { Slot } from '../model/material.ts';
import type { BakeKind } from '../recipe/bake-settings.ts';

export type { BakeKind };

interface KindTraits {
  channels: 1 | 3;
  /** What ends the name of its file. */
  suffix: string;
  /** Where a material takes it. */
  slot?: Slot;
}

export const BAKE_KINDS: Record<BakeKind, KindTraits> = {
  ao: { channels: 1, suffix: 'ao', slot: 'ao' },
  normal: { channels: 3, suffix: 'normal', slot: 'normal' },
  'object-normal': { channels: 3, suffix: 'objectnormal' },
  bent: { channels: 3, suffix: 'bent' },
  height: { channels: 1, suffix: 'height' },
  curvature: { channels: 1, suffix: 'curvature' },
  thickness: { channels: 1, suffix: 'thickness' },
  position: { channels: 3, suffix: 'position' },
  id: { channels: 3, suffix: 'id' },
  diffuse: { channels: 3, suffix: 'diffuse', slot: 'diffuse' },
};

/** Top row (v = 1) first, with a texel's channels side by side. */
export type Texels = Uint8Array | Uint16Array;
export type BakeMaps = Partial<Record<BakeKind, Texels>>;

/** A map of openness, and where it lies. */
export interface Occlusion {
  size: number;
  uvSet: number;
  /** The corner of its tile, if it is one of several. */
  udimTile?: [u: number, v: number];
  openness: Texels;
}

/** The value of white. */
export const fullOf = (texels: Texels): number => 256 ** texels.BYTES_PER_ELEMENT - 1;
