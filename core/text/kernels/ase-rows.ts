// The rows of a *MESH, which are nearly all of an ASE file. Blocks, strings and other keywords are the host's.

import { BY_ANGLE, FLAT } from '../../geometry/smoothing';
import { readRowKeyword, Row, skipToMark, STAR } from './ase-keywords';
import { flushColumns, push, pushDouble, pushFloat } from './columns';
import { advance, COMMA, isBlank, isDigit, LOWER_CASE, offset, peek } from './cursor';
import { fail, mostTriangles } from './host';
import { readInteger, readNumber } from './numbers';
import { AseColumn, Fault } from './terms';

const COLON = 58;
const LOWER_A = 97;
const OFFSETS = 1;
const VALUES = 2;

let faceCount = 0;
let vertexNormalCount = 0;
// These follow their face as keywords of their own, so they are held until the next face.
let smoothingMask = 0;
let smoothingGroup = FLAT;
let materialId = 0;

/** Stops at anything that is not a row. Returns the offset of the last row's star, or -1 if there was none. */
export function readAseRows(): i32 {
  let last = -1;
  for (skipToMark(); peek() === STAR; inline.always(skipToMark())) {
    const star = offset();
    const row = readRowKeyword();
    if (row === Row.None) break;
    readRow(row);
    last = star;
  }
  return last;
}

export function finishAseMesh(): void {
  finishFace();
  flushColumns();
  resetAse();
}

export function resetAse(): void {
  faceCount = vertexNormalCount = 0;
}

export function readAseInteger(): i32 {
  inline.always(skipSpace());
  return inline.always(readInteger());
}

function readAseNumber(): f64 {
  inline.always(skipSpace());
  return inline.always(readNumber());
}

export function skipSpace(): i32 {
  while (isBlank(peek())) advance(1);
  return peek();
}

function readRow(row: Row): void {
  switch (row) {
    case Row.VertexNormal:
      vertexNormalCount++;
      return readNormal();
    case Row.FaceNormal:
      beginRow(AseColumn.FaceNormals);
      return push(AseColumn.FaceNormals + VALUES, vertexNormalCount);
    case Row.Vertex:
      return readVertex();
    case Row.Face:
      return readFace();
    case Row.Smoothing:
      return readSmoothing();
    case Row.MaterialId:
      materialId = readAseInteger();
      return;
    case Row.TextureVertex:
      return readNumbers(AseColumn.TextureVertices, 2);
    case Row.TextureFace:
      return readCorners(AseColumn.TextureFaces);
    case Row.Colour:
      return readNumbers(AseColumn.Colours, 3);
    case Row.ColourFace:
      return readCorners(AseColumn.ColourFaces);
  }
}

function beginRow(list: AseColumn): void {
  inline.always(push(list + OFFSETS, offset()));
  inline.always(push(list, readAseInteger()));
}

/** Turns it Y up. */
function readVertex(): void {
  beginRow(AseColumn.Vertices);
  inline.always(pushDouble(AseColumn.Vertices + VALUES, readAseNumber()));
  const y = readAseNumber();
  inline.always(pushDouble(AseColumn.Vertices + VALUES, readAseNumber()));
  inline.always(pushDouble(AseColumn.Vertices + VALUES, -y));
}

function readNormal(): void {
  beginRow(AseColumn.VertexNormals);
  inline.always(pushFloat(AseColumn.VertexNormals + VALUES, readAseNumber()));
  const y = readAseNumber();
  inline.always(pushFloat(AseColumn.VertexNormals + VALUES, readAseNumber()));
  inline.always(pushFloat(AseColumn.VertexNormals + VALUES, -y));
}

function readNumbers(list: AseColumn, count: i32): void {
  beginRow(list);
  for (let index = 0; index < count; index++) pushFloat(list + VALUES, readAseNumber());
}

function readCorners(list: AseColumn): void {
  beginRow(list);
  for (let corner = 0; corner < 3; corner++) inline.always(push(list + VALUES, readAseInteger()));
}

/** `*MESH_FACE 0: A: 0 B: 2 C: 3`, where the first colon may be absent. */
function readFace(): void {
  if (faceCount === mostTriangles) fail(Fault.TooManyTriangles, offset());
  finishFace();
  faceCount++;
  beginRow(AseColumn.Faces);
  if (skipSpace() === COLON) advance(1);
  for (let corner = 0; corner < 3; corner++) {
    if ((skipSpace() | LOWER_CASE) !== LOWER_A + corner || peek(1) !== COLON) fail(Fault.NoCorner, offset(), corner);
    advance(2);
    push(AseColumn.Faces + VALUES, readAseInteger());
  }
}

function finishFace(): void {
  if (faceCount > 0) {
    push(AseColumn.SmoothingMasks, smoothingMask);
    push(AseColumn.SmoothingGroups, smoothingGroup);
    push(AseColumn.MaterialIds, materialId);
  }
  smoothingMask = materialId = 0;
  smoothingGroup = FLAT;
}

/** Max numbers groups 1 to 32. Other exporters count on past that, and write 0 for flat and smooth faces alike. */
function readSmoothing(): void {
  while (isDigit(skipSpace())) {
    const group = readAseInteger();
    if (group >= 1 && group <= 32) smoothingMask |= 1 << (group - 1);
    else smoothingGroup = group === 0 ? BY_ANGLE : group;
    if (skipSpace() === COMMA) advance(1);
  }
}
