import { dot, faceNormals, normalise, smoothNormals } from '../../geometry/normals.ts';
import type { Attribute } from '../../geometry/weld.ts';
import type { MeshLists } from './mesh-lists.ts';

/** Below this mean cosine to the faces, stored normals are wrong. Real files score under 0.3 or over 0.55. */
const LEAST_FIT = 0.5;

/**
 * A unit normal for each corner. 3ds Max stores normals in object space and Blender in world space, and the file does
 * not say which, so the space that fits the faces better wins. Where neither fits, smoothing groups decide.
 */
export function cornerNormals(
  mesh: MeshLists,
  positions: Attribute,
  frame: number[],
): { normals: Float32Array; rejected: boolean } {
  const rebuild = (): Float32Array =>
    smoothNormals(positions, { masks: mesh.smoothingMasks.view(), groups: mesh.smoothingGroups.view() });
  if (mesh.vertexNormals.count === 0) return { normals: rebuild(), rejected: false };

  const faces = faceNormals(positions);
  const asWritten = storedByCorner(mesh);
  const turned = toWorld(asWritten, frame);
  const writtenFit = fit(asWritten, faces);
  const turnedFit = turned ? fit(turned, faces) : -1;
  if (Math.max(writtenFit, turnedFit) < LEAST_FIT) return { normals: rebuild(), rejected: true };

  const normals = turned && turnedFit > writtenFit ? turned : asWritten;
  let rebuilt: Float32Array | undefined;
  for (let at = 0; at < normals.length; at += 3) {
    if (dot(normals, at, normals, at) === 0) normals.set((rebuilt ??= rebuild()).subarray(at, at + 3), at);
  }
  return { normals, rejected: false };
}

/** Zero where a corner has no usable normal. */
function storedByCorner(mesh: MeshLists): Float32Array {
  const { faces } = mesh.geometry;
  const stored = mesh.vertexNormals.values.items;
  const rowOf = normalFinder(mesh);
  const normals = new Float32Array(9 * faces.count);
  for (let corner = 0; corner < 3 * faces.count; corner++) {
    const row = rowOf((corner / 3) | 0, corner % 3, faces.values.items[corner]);
    if (row < 0) continue;
    for (let axis = 0; axis < 3; axis++) normals[3 * corner + axis] = stored[3 * row + axis];
    if (!normalise(normals, 3 * corner)) normals.fill(0, 3 * corner, 3 * corner + 3);
  }
  return normals;
}

/** Usually three vertex normals follow each face normal. q3map2 lists the face normals, then one normal a vertex. */
function normalFinder(mesh: MeshLists): (face: number, corner: number, vertex: number) => number {
  const { geometry, vertexNormals, faceNormals: groups } = mesh;
  const starts = groups.values.items;
  const interleaved = groups.count > 1 && starts[groups.count - 1] > 0 && starts[0] < vertexNormals.count;
  if (!interleaved && vertexNormals.count <= geometry.points.count)
    return (_, __, vertex) => vertexNormals.rowOf(vertex);

  const numbers = vertexNormals.numbers.items;
  const inFaceOrder = groups.count === geometry.faces.count && groups.numbers.view().every((number) => number === 0);
  return (face, corner, vertex) => {
    let start = 3 * face;
    let end = Math.min(start + 3, vertexNormals.count);
    if (interleaved) {
      const group = inFaceOrder ? face : groups.rowOf(geometry.faces.numbers.items[face]);
      if (group < 0) return -1;
      start = starts[group];
      end = group + 1 < groups.count ? starts[group + 1] : vertexNormals.count;
    }
    if (start + corner >= end) return -1;
    if (numbers[start + corner] === vertex) return start + corner;
    for (let row = start; row < end; row++) if (numbers[row] === vertex) return row;
    return start + corner;
  };
}

/** By the inverse transpose of the frame. Undefined when it is singular, or would change nothing. */
function toWorld(normals: Float32Array, frame: number[]): Float32Array | undefined {
  const cofactors = Array.from({ length: 9 }, (_, at) => {
    const cell = (down: number, across: number): number =>
      frame[3 * ((Math.floor(at / 3) + down) % 3) + ((at + across) % 3)];
    return cell(1, 1) * cell(2, 2) - cell(1, 2) * cell(2, 1);
  });
  const determinant = dot(frame, 0, cofactors, 0);
  const matrix = cofactors.map((value) => value / determinant);
  if (!matrix.every(Number.isFinite) || matrix.every((value, at) => value === (at % 4 === 0 ? 1 : 0))) return undefined;

  const turned = new Float32Array(normals.length);
  for (let at = 0; at < normals.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      turned[at + axis] =
        normals[at] * matrix[axis] + normals[at + 1] * matrix[3 + axis] + normals[at + 2] * matrix[6 + axis];
    }
    if (!normalise(turned, at)) turned.fill(0, at, at + 3);
  }
  return turned;
}

/** The mean cosine between corner normals and their faces. Degenerate faces have no say. */
function fit(normals: Float32Array, faces: Float32Array): number {
  let sum = 0;
  let corners = 0;
  for (let face = 0; face < faces.length; face += 3) {
    if (dot(faces, face, faces, face) === 0) continue;
    for (let corner = face; corner < face + 3; corner++) sum += dot(normals, 3 * corner, faces, face);
    corners += 3;
  }
  return corners === 0 ? 1 : sum / corners;
}
