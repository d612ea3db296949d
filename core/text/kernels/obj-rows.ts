// The vertices and faces of an OBJ file, which are nearly all of it. Other statements are the host's.

import { push, pushFloat } from './columns';
import { advance, isBlankOrEnd, LOWER_CASE, offset, peek } from './cursor';
import { fail, mostTriangles } from './host';
import { readInteger, readNumber } from './numbers';
import { END, Fault, ObjColumn } from './terms';

const LINE_FEED = 10;
const RETURN = 13;
const HASH = 35;
const SLASH = 47;
const BACKSLASH = 92;
const LOWER_F = 102;
const LOWER_N = 110;
const LOWER_O = 111;
const LOWER_T = 116;
const LOWER_V = 118;
const ROWS = 1;

let positionCount = 0;
let uvCount = 0;
let normalCount = 0;
let colourCount = 0;
let cornerCount = 0;
let triangleCount = 0;

export function resetObj(): void {
  // Each list starts with the host's row 0.
  positionCount = uvCount = normalCount = 1;
  colourCount = cornerCount = triangleCount = 0;
}

/** Stops at the start of any other statement. Returns how many polygons it read. */
export function readObjRows(): i32 {
  let polygons = 0;
  for (; nextStatement(); skipLine()) {
    const start = offset();
    const first = peek() | LOWER_CASE;
    const second = isBlankOrEnd(peek(1)) ? 0 : peek(1) | LOWER_CASE;
    if (second !== 0 && !isBlankOrEnd(peek(2))) break;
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

function skipSpace(): i32 {
  let code = peek();
  for (; isBlankOrEnd(code) || code === BACKSLASH; code = peek()) {
    if (code === BACKSLASH ? !endsLine(peek(1)) : endsLine(code)) break;
    if (code === BACKSLASH) advance(peek(1) === RETURN && peek(2) === LINE_FEED ? 2 : 1);
    advance(1);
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

function nextStatement(): bool {
  while (!hasValue()) {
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
    pushFloat(ObjColumn.Positions, value);
  }
  if (hasValue()) readColour();
  positionCount++;
}

/** Fewer than three more numbers are a weight, not a colour. The vertices before the first colour are white. */
function readColour(): void {
  const red = readObjNumber();
  if (!hasValue()) return;
  const green = readObjNumber();
  if (!hasValue()) return;
  const blue = readObjNumber();
  while (hasValue()) readObjNumber();
  for (; colourCount < positionCount; colourCount++) pushColour(1, 1, 1);
  pushColour(red, green, blue);
  colourCount++;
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
  if (peek() !== SLASH) return 0;
  advance(1);
  return peek() === SLASH || isBlankOrEnd(peek()) ? 0 : readIndex(list, count);
}
