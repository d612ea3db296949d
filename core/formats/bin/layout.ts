/** The layout of a `.bin`, as docs/bin-format.md gives it. Every field is a little-endian 32-bit word. */

export const MAGIC = Uint8Array.from('DRYDOCK\0', (letter) => letter.charCodeAt(0));
/** A file has the lowest version that holds it. Only sparse morphs take the second. */
export const VERSIONS = { first: 1, sparseMorphs: 2 } as const;

/** Byte offsets. The checksum covers everything after itself. */
export const HEADER = { version: 8, checksum: 12, fileSize: 16, sectionCount: 20, end: 24 } as const;
/** A table entry is a tag, an offset, a count of records and the bytes in each. */
export const TABLE_ENTRY_BYTES = 16;
export const ALIGNMENT = 16;

/** Bytes in a record of each section. */
export const STRIDES = {
  POSN: 12,
  NORM: 12,
  TANG: 16,
  TEXC: 8,
  COLR: 12,
  INDX: 12,
  PART: 20,
  NODE: 60,
  MATL: 80,
  MAPS: 60,
  TEXT: 1,
  BLOB: 1,
  JOIN: 16,
  WGHT: 16,
  BONE: 52,
  MPOS: 12,
  MNRM: 12,
  MWGT: 8,
  POSE: 44,
  CLIP: 4,
  TRAK: 32,
  KEYS: 4,
  ALPH: 4,
  MVTX: 4,
  MESH: 8,
  MNAM: 8,
  JSON: 1,
  LOOS: 20,
  LVTX: 4,
  ORIG: 24,
  OPOS: 12,
  OPIV: 12,
  COPY: 56,
  CJNT: 12,
  COVR: 4,
  LIVR: 44,
} as const;
export type Tag = keyof typeof STRIDES;

export const NODE_IS_OBJECT = 1;
export const NODE_IS_HIDDEN = 2;
export const MAP_IS_PIXELATED = 16;
export const MAP_IS_INVERTED = 32;
/** From the lowest bit up. */
export const MATERIAL_FLAGS = ['twoSided', 'usesVertexColours', 'pbr'] as const;

export type Section = [tag: Tag, pieces: ArrayBufferView[]];

/** In every record the integers come first. */
export function record(integers: number[], floats: number[] = []): ArrayBufferView[] {
  return [new Int32Array(integers), new Float32Array(floats)];
}

export function hasMagic(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, at) => bytes[at] === byte);
}
