// Finds the hard edges that curvature counts, and sorts them into the hashed grid that `kernels/curvature.ts` reads.

import { vec3 } from 'gl-matrix';
import { nextCorner, sortByKey, spread } from '../geometry/attribute.ts';
import { areaOf } from '../geometry/measure.ts';
import { weldWithinNodes } from '../geometry/weld.ts';
import type { Mesh, Model } from '../model/model.ts';
import type { KernelSpace } from './space.ts';

export interface Creases {
  /** How far an edge's curvature is spread, in the kernels' space. */
  width: number;
  pieces: Float32Array;
  /** Where each slot's pieces start, and where the last one's end. */
  starts: Uint32Array;
}

export const PIECE_FLOATS = 12;
/** Where every edge is hard, the width shrinks until a point has about this many within it. */
const USUAL_COUNT = 8;

export const NO_CREASES: Creases = { width: 1, pieces: new Float32Array(0), starts: new Uint32Array(1) };

/** Pairs of corners that start the two sides of an edge at one end of which the normals differ. */
function hardEdgesOf(model: Model): number[] {
  const { normals, indices } = model.mesh;
  const { indices: places, corners: firsts } = weldWithinNodes(model);
  const differ = (a: number, b: number): boolean =>
    a !== b &&
    Math.abs(normals[3 * a] - normals[3 * b]) +
      Math.abs(normals[3 * a + 1] - normals[3 * b + 1]) +
      Math.abs(normals[3 * a + 2] - normals[3 * b + 2]) >
      1e-3;

  // The corners of each place, as a linked list.
  const heads = new Int32Array(firsts.length).fill(-1);
  const links = new Int32Array(indices.length);
  const isSplit = new Uint8Array(firsts.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const earlier = (links[corner] = heads[places[corner]]);
    heads[places[corner]] = corner;
    if (earlier >= 0 && differ(indices[earlier], indices[corner])) isSplit[places[corner]] = 1;
  }

  const pairs: number[] = [];
  for (let corner = 0; corner < indices.length; corner++) {
    const end = nextCorner(corner);
    if (places[corner] >= places[end] || !(isSplit[places[corner]] | isSplit[places[end]])) continue;
    let other = heads[places[end]];
    while (other >= 0 && places[nextCorner(other)] !== places[corner]) other = links[other];
    if (other < 0) continue;
    if (differ(indices[end], indices[other]) || differ(indices[corner], indices[nextCorner(other)]))
      pairs.push(corner, other);
  }
  return pairs;
}

function read(to: vec3, values: Float32Array, vertex: number): vec3 {
  return vec3.set(to, values[3 * vertex], values[3 * vertex + 1], values[3 * vertex + 2]);
}

const [start, step, own, across, spare] = Array.from({ length: 5 }, (): vec3 => [0, 0, 0]);

/** Sets `start` and `step`, and returns the length. */
function readEdge({ positions, indices }: Mesh, corner: number): number {
  vec3.sub(step, read(step, positions, indices[nextCorner(corner)]), read(start, positions, indices[corner]));
  return vec3.length(step);
}

function readSide(to: vec3, { normals, indices }: Mesh, corner: number): void {
  vec3.add(to, read(to, normals, indices[corner]), read(spare, normals, indices[nextCorner(corner)]));
  vec3.normalize(to, to);
}

/** Judged by the triangles that the edges belong to, so that a plain floor does not hide a faceted statue. */
function widthFor(mesh: Mesh, pairs: number[], radius: number): number {
  const area = pairs.reduce((sum, corner) => sum + areaOf(mesh, Math.floor(corner / 3)), 0);
  return Math.min(radius, Math.sqrt((USUAL_COUNT * area) / (3 * Math.PI * (pairs.length / 2)))) || radius;
}

function slotOf(pieces: Float32Array, at: number, cellSide: number, slotCount: number): number {
  const [x, y, z] = [pieces[at], pieces[at + 1], pieces[at + 2]].map((place) => Math.floor(place / cellSide));
  const hash = (Math.imul(x, 73856093) ^ Math.imul(y, 19349663) ^ Math.imul(z, 83492791)) << 3;
  return (hash | (x & 1) | ((y & 1) << 1) | ((z & 1) << 2)) & (slotCount - 1);
}

function sortIntoSlots(pieces: Float32Array, width: number): Creases {
  const count = pieces.length / PIECE_FLOATS;
  const slotCount = 2 ** Math.ceil(Math.log2(count + 4096));
  const slots = new Uint32Array(count).map((_, piece) => slotOf(pieces, PIECE_FLOATS * piece, 3 * width, slotCount));
  const { starts, order } = sortByKey(slots, slotCount);
  return { width, pieces: spread({ size: PIECE_FLOATS, values: pieces, rows: order }), starts };
}

/** `radius` is in model units. */
export function creasesOf(model: Model, radius: number, { centre, unit }: KernelSpace): Creases {
  const { mesh } = model;
  const pairs = hardEdgesOf(model);
  if (pairs.length === 0) return NO_CREASES;
  const width = widthFor(mesh, pairs, radius);
  let count = 0;
  for (let pair = 0; pair < pairs.length; pair += 2) count += Math.ceil(readEdge(mesh, pairs[pair]) / width);

  const pieces = new Float32Array(PIECE_FLOATS * count);
  for (let pair = 0, at = 0; pair < pairs.length; pair += 2) {
    const length = readEdge(mesh, pairs[pair]);
    readSide(own, mesh, pairs[pair]);
    readSide(across, mesh, pairs[pair + 1]);
    const angle = Math.atan2(vec3.dot(vec3.cross(spare, own, across), step) / length, vec3.dot(own, across));
    vec3.normalize(own, vec3.add(own, own, across));
    for (let piece = 0, parts = Math.ceil(length / width); piece < parts; piece++, at += PIECE_FLOATS) {
      for (let axis = 0; axis < 3; axis++) {
        pieces[at + axis] = (start[axis] + (step[axis] * (piece + 0.5)) / parts - centre[axis]) / unit;
        pieces[at + 4 + axis] = step[axis] / length;
        pieces[at + 8 + axis] = own[axis];
      }
      pieces[at + 3] = length / parts / 2 / unit;
      pieces[at + 7] = angle;
    }
  }
  return sortIntoSlots(pieces, width / unit);
}
