import type { Model } from '../../model/model.ts';

/** Materials whose dirt lies on one map. */
export interface DirtSheet {
  materials: number[];
  uvSet: number;
  /** The materials' own maps lie otherwise, and are laid onto this one triangle by triangle. */
  isAtlas: boolean;
}

/** What auto dirt is made from: three squares of a byte a texel, top row first, with their gutters filled. */
export interface DirtMap extends DirtSheet {
  size: number;
  /** If it repeated, filtering would draw the dirt of one edge along the opposite one. */
  isClamped: boolean;
  /** 255 where nothing occludes. */
  openness: Uint8Array;
  /** Over 128 where the surface is convex. */
  curvature: Uint8Array;
  /** Noise in model space, about 128. */
  noise: Uint8Array;
}

/** The slow half of auto dirt. It is plain data, and depends on no region and on none of `DIRT_SETTINGS`. */
export interface DirtBake {
  /** With a new UV set, if one was needed. Its triangles are in the order that they had. */
  model: Model;
  maps: DirtMap[];
  warnings: string[];
}
