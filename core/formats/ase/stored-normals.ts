import { mat4 } from 'gl-matrix';
import { completeNormals, dot, faceNormals, normaliseAll, smoothNormals } from '../../geometry/normals.ts';
import type { Attribute } from '../../geometry/attribute.ts';
import { transform } from '../../geometry/transform-vertices.ts';
import { identity, matrixOf } from '../../model/frame.ts';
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
): { normals: Attribute; rejected: boolean } {
  const rebuild = (): Attribute =>
    smoothNormals(positions, { masks: mesh.smoothingMasks.view(), groups: mesh.smoothingGroups.view() });
  if (mesh.vertexNormals.count === 0) return { normals: rebuild(), rejected: false };

  const rows = rowsByCorner(mesh);
  // The corners that have no normal use this last row.
  mesh.vertexNormals.values.repeat(0, 3);
  const asWritten = mesh.vertexNormals.values.view();
  normaliseAll(asWritten);
  const turned = toWorld(asWritten, frame);
  const faces = faceNormals(positions);
  const writtenFit = fit(asWritten, rows, faces);
  const turnedFit = turned ? fit(turned, rows, faces) : -1;
  if (Math.max(writtenFit, turnedFit) < LEAST_FIT) return { normals: rebuild(), rejected: true };

  const values = turned && turnedFit > writtenFit ? turned : asWritten;
  return { normals: completeNormals({ size: 3, values, rows }, rebuild), rejected: false };
}

/**
 * The vertex normal of each corner, or their count where it has none. Usually three of them follow each face normal.
 * q3map2 lists the face normals, then one normal a vertex.
 */
function rowsByCorner({ geometry, vertexNormals, faceNormals: groups }: MeshLists): Int32Array {
  const { count } = vertexNormals;
  const vertices = geometry.faces.values.view();
  const starts = groups.values.view();
  const interleaved = starts.length > 1 && starts[starts.length - 1] > 0 && starts[0] < count;
  if (!interleaved && count <= geometry.points.count) {
    return vertices.map((vertex) => {
      const row = vertexNormals.rowOf(vertex);
      return row < 0 ? count : row;
    });
  }

  const rows = new Int32Array(vertices.length).fill(count);
  const numbers = vertexNormals.numbers.view();
  const faceNumbers = geometry.faces.numbers.view();
  const inFaceOrder =
    starts.length === faceNumbers.length &&
    ((groups.isInOrder && geometry.faces.isInOrder) || groups.numbers.view().every((number) => number === 0));
  for (let face = 0; face < faceNumbers.length; face++) {
    let start = 3 * face;
    let end = Math.min(start + 3, count);
    if (interleaved) {
      const group = inFaceOrder ? face : groups.rowOf(faceNumbers[face]);
      if (group < 0) continue;
      start = starts[group];
      end = group + 1 < starts.length ? starts[group + 1] : count;
    }
    for (let corner = 0; corner < 3 && start + corner < end; corner++) {
      const vertex = vertices[3 * face + corner];
      const found = numbers[start + corner] === vertex ? corner : numbers.subarray(start, end).indexOf(vertex);
      rows[3 * face + corner] = start + (found < 0 ? corner : found);
    }
  }
  return rows;
}

/** By the inverse transpose of the frame. Undefined when it is singular, or would change nothing. */
function toWorld(normals: Float32Array, frame: number[]): Float32Array | undefined {
  const inverse = mat4.invert(identity(), matrixOf([...frame.slice(0, 9), 0, 0, 0]));
  if (!inverse || mat4.exactEquals(inverse, identity())) return undefined;
  const turned = transform(normals, new Float32Array(normals.length), 3, mat4.transpose(inverse, inverse));
  normaliseAll(turned);
  return turned;
}

/** The mean cosine between corner normals and their faces. Degenerate faces have no say. */
function fit(normals: Float32Array, rows: Int32Array, faces: Float32Array): number {
  let sum = 0;
  let corners = 0;
  for (let face = 0; face < faces.length; face += 3) {
    if (dot(faces, face, faces, face) === 0) continue;
    for (let corner = face; corner < face + 3; corner++) sum += dot(normals, 3 * rows[corner], faces, face);
    corners += 3;
  }
  return corners === 0 ? 1 : sum / corners;
}
