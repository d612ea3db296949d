import { advance, at, SPACE } from './cursor';

export const QUOTE = 34;
export const STAR = 42;
export const OPEN = 123;
export const CLOSE = 125;

/** The commonest come first. */
export enum Row {
  VertexNormal,
  FaceNormal,
  Face,
  Smoothing,
  MaterialId,
  TextureFace,
  Vertex,
  TextureVertex,
  ColourFace,
  Colour,
  None,
}

const PREFIX = 'MESH_';
const NAMES: StaticArray<string> = [
  'VERTEXNORMAL',
  'FACENORMAL',
  'FACE',
  'SMOOTHING',
  'MTLID',
  'TFACE',
  'VERTEX',
  'TVERT',
  'CFACE',
  'VERTCOL',
];

/** A vector for each name and then the prefix, filled up with zeros. */
const spellings = memory.data(16 * (Row.None + 1), 16);
for (let row = 0; row <= Row.None; row++) {
  const name = row < Row.None ? unchecked(NAMES[row]) : PREFIX;
  for (let letter = 0; letter < name.length; letter++)
    store<u8>(spellings + 16 * row + letter, name.charCodeAt(letter));
}

function lanesOf(characters: v128, code: i32): v128 {
  return i8x16.eq(characters, i8x16.splat(i8(code)));
}

/** The lanes that hold a star, a quote, a brace or END. */
function marksIn(characters: v128): v128 {
  const braces = v128.or(lanesOf(characters, OPEN), lanesOf(characters, CLOSE));
  const starts = v128.or(lanesOf(characters, STAR), lanesOf(characters, QUOTE));
  // END has its top bit set already.
  return v128.or(v128.or(braces, starts), characters);
}

export function skipToMark(): void {
  let marks: i32;
  while ((marks = i8x16.bitmask(inline.always(marksIn(v128.load(at))))) === 0) advance(16);
  advance(ctz(marks));
}

/** The first `length` characters in upper case, then zeros. */
function spellingOf(characters: v128, length: i32): v128 {
  const lowerCase = i8x16.gt_s(characters, i8x16.splat(0x60));
  const upperCase = i8x16.sub(characters, v128.and(lowerCase, i8x16.splat(0x20)));
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return v128.and(upperCase, i8x16.lt_s(lanes, i8x16.splat(i8(length))));
}

function spells(spelling: v128, row: i32): bool {
  return !v128.any_true(v128.xor(spelling, v128.load(spellings + 16 * row)));
}

/** At a star. Moves past the keyword if it starts a row. */
export function readRowKeyword(): Row {
  if (!spells(inline.always(spellingOf(v128.load(at + 1), PREFIX.length)), Row.None)) return Row.None;
  const characters = v128.load(at + 1 + PREFIX.length);
  const blanks = i8x16.le_s(characters, i8x16.splat(i8(SPACE)));
  const length = ctz(i8x16.bitmask(v128.or(blanks, inline.always(marksIn(characters)))));
  const spelling = inline.always(spellingOf(characters, length));
  let row = 0;
  while (row < Row.None && !spells(spelling, row)) row++;
  if (row < Row.None) advance(1 + PREFIX.length + length);
  return row;
}
