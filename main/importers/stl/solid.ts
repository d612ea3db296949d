export interface Solid {
  name?: string;
  /** Three corners a facet. */
  positions: Float32Array;
  colours?: Float32Array;
}

export const HEADER_BYTES = 84;
export const FACET_BYTES = 50;

/** What a binary file's header claims. */
export function facetCount(bytes: Uint8Array): number {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(HEADER_BYTES - 4, true);
}
