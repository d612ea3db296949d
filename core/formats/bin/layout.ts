/** The layout of a `.bin`, as docs/bin-format.md gives it. Every field is a little-endian 32-bit word. */

export const MAGIC = Uint8Array.from('DRYDOCK\0', (letter) => letter.charCodeAt(0));
export const VERSION = 1;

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
  MATL: 56,
  MAPS: 52,
  TEXT: 1,
  BLOB: 1,
} as const;
export type Tag = keyof typeof STRIDES;

export const NODE_IS_OBJECT = 1;
export const MATERIAL_IS_TWO_SIDED = 1;

export function hasMagic(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, at) => bytes[at] === byte);
}
