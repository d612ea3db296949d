// The vertices and faces of an OBJ file, which are nearly all of it. Other statements are the host's.

import { push, pushDouble, pushFloat } from './columns';
import { advance, at, isBlank, isBlankOrEnd, isDigit, LOWER_CASE, offset, peek, SPACE, ZERO } from './cursor';
import { fail, mostTriangles } from './host';
import { readInteger, readNumber } from './numbers';
import { END, Fault, ObjColumn } from './terms';

const LINE_FEED = 10;
const RETURN = 13;
const HASH = 35;
const SLASH = 47;
const BACKSLASH = 92;
const LOWER_A = 97;
const LOWER_F = 102;
const LOWER_N = 110;
const LOWER_O = 111;
const LOWER_T = 116;
const LOWER_V = 118;
const ROWS = 1;
/** `MRGB`, read as one word. */
const MRGB = 0x4247524d;

let positionCount = 0;
let uvCount = 0;
let normalCount = 0;
let colourCount = 0;
let alphaCount = 0;
let cornerCount = 0;
let triangleCount = 0;

export function resetObj(): void {
  // Each list starts with the host's row 0.
  positionCount = uvCount = normalCount = 1;
  colourCount = alphaCount = cornerCount = triangleCount = 0;
}

export function nextObjRow(): i32 {
  return positionCount;
}

/** Stops at the start of any other statement. Returns how many polygons it read. */
export function readObjRows(): i32 {
  let polygons = 0;
  for (; nextStatement(); skipStatement()) {
    const start = offset();
    const first = peek() | LOWER_CASE;
    const second = endsKeyword(1) ? 0 : peek(1) | LOWER_CASE;
    if (second !== 0 && !endsKeyword(2)) break;
    // `fo` is the old name of `f`.
    if (first === LOWER_F && (second === 0 || second === LOWER_O)) {
      advance(second === 0 ? 1 : 2);
      readPolygon(start);
      polygons++;
    } else if (first === LOWER_V && second === 0) {
      advance(1);
      readVertex(start);
    } else if (first === LOWER_V && second === LOWER_T) {
      advance(2);
      readUv();
    } else if (first === LOWER_V && second === LOWER_N) {
      advance(2);
      readNormal();
    } else {
      break;
    }
  }
  return polygons;
}

function endsLine(code: i32): bool {
  return code === LINE_FEED || code === RETURN || code === END;
}

function endsKeyword(ahead: i32): bool {
  return isBlankOrEnd(peek(ahead)) || peek(ahead) === BACKSLASH;
}

/** At a backslash. Moves to the next line, if only blanks are left of this one. */
function joinsLines(): bool {
  let ahead = 1;
  while (isBlank(peek(ahead)) && !endsLine(peek(ahead))) ahead++;
  if (!endsLine(peek(ahead))) return false;
  if (peek(ahead) === RETURN && peek(ahead + 1) === LINE_FEED) ahead++;
  advance(peek(ahead) === END ? ahead : ahead + 1);
  return true;
}

function skipSpace(): i32 {
  if (peek() === SPACE) advance(1);
  const code = peek();
  return code === LINE_FEED || (code > SPACE && code !== BACKSLASH) ? code : skipRareSpace();
}

function skipRareSpace(): i32 {
  let code = peek();
  for (; isBlankOrEnd(code) || code === BACKSLASH; code = peek()) {
    if (code === BACKSLASH ? !joinsLines() : endsLine(code)) break;
    if (code !== BACKSLASH) advance(1);
  }
  return code;
}

function hasValue(): bool {
  const code = inline.always(skipSpace());
  return !inline.always(endsLine(code)) && code !== HASH;
}

function skipLine(): void {
  while (!inline.always(endsLine(peek()))) advance(1);
}

function skipStatement(): void {
  while (inline.always(hasValue())) advance(1);
}

function nextStatement(): bool {
  while (!hasValue()) {
    if (peek() === HASH && load<i32>(at + 1) === MRGB && isBlank(peek(5))) readPaint();
    skipLine();
    if (peek() === END) return false;
    advance(1);
  }
  return true;
}

function readObjNumber(): f64 {
  inline.always(skipSpace());
  return inline.always(readNumber());
}

function readVertex(start: i32): void {
  for (let axis = 0; axis < 3; axis++) {
    const value = readObjNumber();
    if (!(abs(value) < 3e38)) fail(Fault.BadPosition, start);
    inline.always(pushDouble(ObjColumn.Positions, value));
  }
  if (hasValue()) readColour();
  positionCount++;
}

/** Fewer than three more numbers are a weight, not a colour. The vertices before that have none get NaN. */
function readColour(): void {
  const red = readObjNumber();
  if (!hasValue()) return;
  const green = readObjNumber();
  if (!hasValue()) return;
  const blue = readObjNumber();
  for (; colourCount < positionCount; colourCount++) pushColour(NaN, NaN, NaN);
  pushColour(red, green, blue);
  colourCount++;
  if (!hasValue()) return;
  for (; alphaCount < positionCount; alphaCount++) pushFloat(ObjColumn.Alphas, NaN);
  pushFloat(ObjColumn.Alphas, readObjNumber());
  alphaCount++;
  while (hasValue()) readObjNumber();
}

/** ZBrush's `#MRGB`, with a sculpting mask, red, green and blue for each vertex. */
function readPaint(): void {
  advance(5);
  skipSpace();
  while (hexDigit() >= 0) {
    let colour = 0;
    for (let digit = 0; digit < 8; digit++, advance(1)) {
      if (hexDigit() < 0) fail(Fault.BadPaint, offset());
      colour = (colour << 4) | hexDigit();
    }
    push(ObjColumn.Paint, positionCount);
    push(ObjColumn.Paint, colour);
  }
}

function hexDigit(): i32 {
  const letter = (peek() | LOWER_CASE) - LOWER_A;
  return isDigit(peek()) ? peek() - ZERO : u32(letter) < 6 ? 10 + letter : -1;
}

function pushColour(red: f64, green: f64, blue: f64): void {
  pushFloat(ObjColumn.Colours, red);
  pushFloat(ObjColumn.Colours, green);
  pushFloat(ObjColumn.Colours, blue);
}

function readUv(): void {
  pushFloat(ObjColumn.Uvs, readObjNumber());
  pushFloat(ObjColumn.Uvs, hasValue() ? readObjNumber() : 0);
  uvCount++;
}

function readNormal(): void {
  for (let axis = 0; axis < 3; axis++) pushFloat(ObjColumn.Normals, readObjNumber());
  normalCount++;
}

function readPolygon(start: i32): void {
  let corners = 0;
  // A bit for the UV and one for the normal, where the corner has them.
  let firstHas = 0;
  let lastHas = 0;
  for (; inline.always(hasValue()); corners++) {
    inline.always(push(ObjColumn.Positions + ROWS, readIndex(ObjColumn.Positions, positionCount)));
    const uv = inline.always(readIndexAfterSlash(ObjColumn.Uvs, uvCount));
    const normal = inline.always(readIndexAfterSlash(ObjColumn.Normals, normalCount));
    inline.always(push(ObjColumn.Uvs + ROWS, uv));
    inline.always(push(ObjColumn.Normals + ROWS, normal));
    lastHas = i32(uv !== 0) | (i32(normal !== 0) << 1);
    if (corners === 0) firstHas = lastHas;
  }
  if (peek() === END && (corners < 3 || (firstHas & ~lastHas) !== 0)) fail(Fault.FaceCutShort, start);
  if (corners < 3) fail(Fault.TooFewCorners, start);
  triangleCount += corners - 2;
  if (triangleCount > mostTriangles) fail(Fault.TooManyTriangles, start);
  cornerCount += corners;
  push(ObjColumn.PolygonEnds, cornerCount);
  push(ObjColumn.PolygonOffsets, start);
}

function readIndex(list: ObjColumn, count: i32): i32 {
  const start = offset();
  if (peek() === BACKSLASH) skipSpace();
  const index = inline.always(readInteger());
  const row = index < 0 ? count + index : index;
  if (row < 1) fail(Fault.IndexBeforeFirst, start, list, index);
  return row;
}

function readIndexAfterSlash(list: ObjColumn, count: i32): i32 {
  if (peek() === BACKSLASH) joinsLines();
  if (peek() !== SLASH) return 0;
  advance(1);
  return peek() === SLASH || isBlankOrEnd(peek()) ? 0 : readIndex(list, count);
}
