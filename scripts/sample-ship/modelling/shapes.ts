import { Box3, Matrix4, Vector3 } from 'three';
import type { Finish } from '../painting/finishes.ts';
import { edgesOf, type Triple } from './polygon.ts';
import { type Face, newFace, FaceSelection } from './selection.ts';

/** The strip numbers of a loft's two end caps. */
export const START_CAP = -2;
export const END_CAP = -3;

function cap(outline: Vector3[], finish: Finish, strip: number): Face {
  const { min, max } = new Box3().setFromPoints(outline);
  const facet = [min, new Vector3(max.x, min.y, min.z), max, new Vector3(min.x, max.y, max.z)];
  return { ...newFace(outline, finish, strip), facet };
}

function band(start: Vector3[], end: Vector3[], finish: Finish): Face[] {
  const endEdges = edgesOf(end);
  return edgesOf(start).map(([from, to], strip) =>
    newFace([from, to, endEdges[strip][1], endEdges[strip][0]], finish, strip),
  );
}

/** A closed skin over rings, which wind counter-clockwise as seen from beyond the last one. */
export function loft(rings: Vector3[][], finish: Finish): FaceSelection {
  const skin = rings.slice(1).flatMap((ring, index) => band(rings[index], ring, finish));
  const caps = [cap(rings[0].toReversed(), finish, START_CAP), cap(rings[rings.length - 1], finish, END_CAP)];
  return new FaceSelection(new Set([...skin, ...caps]));
}

/** A point of a lathe's profile, with the finish of the band that ends there. */
export type Turn = [radius: number, z: number, finish?: Finish];

/** Spins a profile about a line along Z. The outside is where the profile runs forwards. */
export function lathe([x, y, z]: Triple, sides: number, turns: Turn[]): Face[] {
  const rings = turns.map(([radius, along]) =>
    Array.from({ length: sides }, (_, side) => {
      const angle = (2 * Math.PI * (side + 0.5)) / sides;
      return new Vector3(x + radius * Math.cos(angle), y + radius * Math.sin(angle), z + along);
    }),
  );
  return turns.slice(1).flatMap(([radius, , finish = 'metal'], index) => {
    const [start, end] = [rings[index], rings[index + 1]];
    const flat = start[0].z === end[0].z;
    if (flat && turns[index][0] === 0) return cap(end.toReversed(), finish, START_CAP);
    if (flat && radius === 0) return cap(start, finish, END_CAP);
    return band(start, end, finish).map((face) => ({ ...face, band: index }));
  });
}

export function transformed(faces: Face[], matrix: Matrix4): Face[] {
  const move = (points: Vector3[]): Vector3[] => points.map((point) => point.clone().applyMatrix4(matrix));
  const loop = (points: Vector3[]): Vector3[] => (matrix.determinant() < 0 ? move(points).reverse() : move(points));
  return faces.map((face) => ({
    ...face,
    outline: loop(face.outline),
    holes: face.holes.map(loop),
    facet: move(face.facet),
  }));
}

export function mirrored(faces: Face[]): Face[] {
  return transformed(faces, new Matrix4().makeScale(-1, 1, 1));
}

export function withMirror(half: Face[]): Face[] {
  return [...half, ...mirrored(half)];
}
