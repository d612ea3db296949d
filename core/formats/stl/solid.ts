export interface Solid {
  name?: string;
  /** Three corners a facet. */
  positions: Float32Array;
  colours?: Float32Array;
}
