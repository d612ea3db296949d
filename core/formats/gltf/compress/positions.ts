// Rounds positions without opening cracks. Each mesh has a grid. Where it may meet another, which is on its open edges
// and on the faces of its bounding box, its vertices are pinned to a grid that is about as fine as a float.
import type { GLTF } from '@gltf-transform/core';
import { concat } from '../../../concat.ts';
import { boundsOf, unionOf, type Bounds } from '../../../model/bounds.ts';
import { FLOAT } from '../elements.ts';
import { TRIANGLES, type Gltf } from '../gltf.ts';
import { exactColumn, exponentialColumn, exponentOf, finestGridFor, rounded, toWord, type Column } from './column.ts';
import { firstTwinsOf, mix } from './twins.ts';

/** A mesh's longest side has at least two to the power of this many steps. */
const SIZE_BITS = 14;
/** All but this share of the edges have at least so many steps. Without normals, an engine shades by their slopes. */
const SHORT_EDGES = { share: 0.1, bits: 4, bitsWithoutNormals: 7 };
/** One byte, which costs next to nothing in the vertices that leave it zero. */
const PIN_BITS = 8;
/** Up to this share, pinned values are cheaper with an exponent of their own than with part of a byte in every value. */
const FEW_PINS = 0.1;

/** One accessor of positions. */
interface Points {
  values: Float32Array;
  bounds: Bounds;
  /** For each vertex, a number that it shares with those of the same coordinates, in any mesh. */
  places: Uint32Array;
  /** Exponents. */
  grid: number;
  pinGrid: number;
}

interface Piece {
  primitive: GLTF.IMeshPrimitive;
  points: Points;
  corners: Uint32Array;
  areTriangles: boolean;
}

export interface RoundedPositions {
  column: Column;
  /** The exponent of its grid. */
  grid: number;
}

/** For each accessor of float positions that these meshes have. */
export function* roundPositions(
  gltf: Gltf,
  meshes: GLTF.IMeshPrimitive[][],
): Generator<void, Map<GLTF.IAccessor, RoundedPositions>> {
  const accessorOf = ({ attributes }: GLTF.IMeshPrimitive): GLTF.IAccessor => gltf.accessor(attributes.POSITION);
  const hasFloats = (primitive: GLTF.IMeshPrimitive): boolean => accessorOf(primitive)?.componentType === FLOAT;
  const { pointsOf, count } = placePoints(gltf, new Set(meshes.flat().filter(hasFloats).map(accessorOf)));
  const piecesOf = (primitives: GLTF.IMeshPrimitive[]): Piece[] =>
    primitives.filter(hasFloats).map((primitive) => {
      const { mode = TRIANGLES } = primitive;
      const points = pointsOf.get(accessorOf(primitive)) as Points;
      const corners = gltf.cornersOf(primitive, points.places.length);
      return { primitive, points, corners, areTriangles: mode === TRIANGLES };
    });

  const [pins, sums] = [new Uint8Array(count), new Int32Array(count)];
  for (const pieces of meshes.map(piecesOf)) {
    yield;
    const own = [...new Set(pieces.map(({ points }) => points))];
    const { min, max } = unionOf(own.map(({ bounds }) => bounds));
    const size = Math.max(0, ...max.map((most, lane) => most - min[lane]));
    const grid = Math.min(exponentOf(size / 2 ** SIZE_BITS), gridForEdges(pieces));
    pinOpenEdges(pieces, sums, pins);
    for (const points of own) {
      // Once, though a thousand meshes may take their vertices from one accessor.
      if (points.grid === Infinity) pinBounds(points, min, max, pins);
      points.grid = Math.min(points.grid, grid);
    }
  }

  // A place that meshes share is rounded alike in all: as finely as any of them wants, and all of them can hold.
  const [wanted, possible] = [new Int8Array(count).fill(127), new Int8Array(count).fill(-128)];
  for (const points of pointsOf.values()) {
    yield;
    points.pinGrid = Math.max(points.grid - PIN_BITS, finestGridFor(points.values));
    noteGrids(points, pins, wanted, possible);
  }
  return new Map(
    [...pointsOf].map(([accessor, points]) => [
      accessor,
      {
        grid: points.grid,
        column: isTooFar(points) ? exactColumn(points.values, accessor) : round(points, wanted, possible),
      },
    ]),
  );
}

/** So far from the origin, a float has no bits to spare. */
const isTooFar = ({ grid, pinGrid }: Points): boolean => pinGrid > grid;

function placePoints(
  gltf: Gltf,
  accessors: Set<GLTF.IAccessor>,
): { pointsOf: Map<GLTF.IAccessor, Points>; count: number } {
  const lists = [...accessors].map((accessor) => gltf.floatsOf(accessor));
  const all = concat(Float32Array, lists);
  // This makes a negative zero positive.
  for (let at = 0; at < all.length; at++) all[at] += 0;
  const places = firstTwinsOf([{ words: new Int32Array(all.buffer), width: 3 }]);
  const pointsOf = new Map<GLTF.IAccessor, Points>();
  let count = 0;
  [...accessors].forEach((accessor, at) => {
    const values = lists[at];
    const own = places.subarray(count, (count += values.length / 3));
    pointsOf.set(accessor, { values, bounds: boundsOf(values), places: own, grid: Infinity, pinGrid: Infinity });
  });
  return { pointsOf, count };
}

/** A level that is one mesh has details which its size says nothing of. */
function gridForEdges(pieces: Piece[]): number {
  // By the exponent of a float.
  const counts = new Uint32Array(256);
  for (const { points, corners, areTriangles } of pieces) if (areTriangles) countEdges(points.values, corners, counts);
  counts[0] = 0;
  let left = SHORT_EDGES.share * counts.reduce((sum, count) => sum + count);
  const exponent = counts.findIndex((count) => (left -= count) < 0);
  const hasNormals = pieces.every(({ primitive }) => 'NORMAL' in primitive.attributes);
  const bits = hasNormals ? SHORT_EDGES.bits : SHORT_EDGES.bitsWithoutNormals;
  return exponent < 0 ? Infinity : exponentOf(2 ** (exponent - 127 - bits));
}

const LENGTH = new Float32Array(1);
const LENGTH_BITS = new Uint32Array(LENGTH.buffer);

/** One edge of each triangle is sample enough. */
function countEdges(values: Float32Array, corners: Uint32Array, counts: Uint32Array): void {
  for (let at = 0, side = 0; at + 2 < corners.length; at += 3, side = (side + 1) % 3) {
    const from = 3 * corners[at + side];
    const to = 3 * corners[at + ((side + 1) % 3)];
    const x = values[from] - values[to];
    const y = values[from + 1] - values[to + 1];
    const z = values[from + 2] - values[to + 2];
    LENGTH[0] = Math.sqrt(x * x + y * y + z * z);
    counts[(LENGTH_BITS[0] >>> 23) & 255]++;
  }
}

/**
 * Inside a surface, each edge that leaves a vertex also comes back, so their hashes cancel. `sums` is left zero.
 * Points, lines and strips are pinned whole.
 */
function pinOpenEdges(pieces: Piece[], sums: Int32Array, pins: Uint8Array): void {
  for (const { points, corners, areTriangles } of pieces) if (areTriangles) sumEdges(points.places, corners, sums);
  for (const { points, corners, areTriangles } of pieces)
    for (let at = 0; at < corners.length; at++) {
      const place = points.places[corners[at]];
      if (!areTriangles || sums[place] !== 0) pins[place] = 1;
      sums[place] = 0;
    }
}

function sumEdges(places: Uint32Array, corners: Uint32Array, sums: Int32Array): void {
  for (let at = 0; at + 2 < corners.length; at += 3) {
    const a = places[corners[at]];
    const b = places[corners[at + 1]];
    const c = places[corners[at + 2]];
    const hashA = mix(-1, a);
    const hashB = mix(-1, b);
    const hashC = mix(-1, c);
    sums[a] += hashB - hashC;
    sums[b] += hashC - hashA;
    sums[c] += hashA - hashB;
  }
}

function pinBounds({ values, places }: Points, min: number[], max: number[], pins: Uint8Array): void {
  for (let lane = 0; lane < 3; lane++) {
    const [least, most] = [min[lane], max[lane]];
    // A flat mesh has all its vertices there, and its outline is open.
    if (least === most) continue;
    for (let vertex = 0; vertex < places.length; vertex++) {
      const value = values[3 * vertex + lane];
      if (value === least || value === most) pins[places[vertex]] = 1;
    }
  }
}

function noteGrids(points: Points, pins: Uint8Array, wanted: Int8Array, possible: Int8Array): void {
  const { places, grid } = points;
  const pinGrid = Math.min(points.pinGrid, grid);
  for (let vertex = 0; vertex < places.length; vertex++) {
    const place = places[vertex];
    wanted[place] = Math.min(wanted[place], pins[place] ? pinGrid : grid);
    possible[place] = Math.max(possible[place], pinGrid);
  }
}

function round({ values, places, grid, pinGrid }: Points, wanted: Int8Array, possible: Int8Array): Column {
  // First in steps of the finer grid.
  const words = new Int32Array(values.length);
  const [scale, shift] = [2 ** -pinGrid, grid - pinGrid];
  const lowBits = (1 << shift) - 1;
  let pinned = 0;
  for (let vertex = 0; vertex < places.length; vertex++) {
    const place = places[vertex];
    const coarser = Math.max(wanted[place], possible[place]) - pinGrid;
    const own = 1 << Math.min(coarser, shift);
    for (let at = 3 * vertex; at < 3 * vertex + 3; at++) {
      words[at] = rounded((values[at] * scale) / own) * own;
      if (words[at] & lowBits) pinned++;
    }
  }
  const sharesExponent = shift === PIN_BITS || pinned > FEW_PINS * words.length;
  for (let at = 0; at < words.length; at++)
    words[at] = sharesExponent || words[at] & lowBits ? toWord(words[at], pinGrid) : toWord(words[at] >> shift, grid);
  return exponentialColumn(words, 'VEC3');
}
