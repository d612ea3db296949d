import type { Vec3 } from '../../model/model.ts';

export interface Solid {
  name?: string;
  /** Three corners a facet. */
  positions: Float32Array;
  origin?: Vec3;
  colours?: Float32Array;
  opacity?: number;
}
