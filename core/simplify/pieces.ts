// The simplifier measures how far a surface moves, so a thin rod or a button costs it next to nothing to remove.

import { sortByKey } from '../geometry/attribute.ts';
import { distanceBetween } from '../geometry/measure.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import type { WeldedSurface } from './welded-surface.ts';

/** The fewest that have a volume. */
const LEAST_TRIANGLES = 4;
/** A piece is missed if it is this many times longer than the error elsewhere. */
const NOTICEABLE = 6;
/** Of the triangles, the most that go to pieces which would else be dropped. */
const MOST_SHARE = 0.25;

/** The connected pieces of each run. */
export class Pieces {
  /** For each vertex. */
  private readonly numbers: Uint32Array;
  /** The vertices of piece n are `members` from `starts[n]` to `starts[n + 1]`. */
  private readonly members: Uint32Array;
  private readonly starts: Uint32Array;
  private readonly counts: Uint32Array;
  private readonly held = new Set<number>();

  constructor(private readonly surface: WeldedSurface) {
    const { indices, points, runs } = surface;
    const sets = new DisjointSets(points.length).joinTriangles(indices);
    const latest = points.slice();
    // Vertices are numbered run by run.
    points.forEach((point, vertex) => {
      if (runs[latest[point]] === runs[vertex]) sets.join(latest[point], vertex);
      latest[point] = vertex;
    });
    let count = 0;
    const numbers = (this.numbers = new Uint32Array(points.length));
    for (let at = 0; at < numbers.length; at++) numbers[at] = sets.find(at) === at ? count++ : numbers[sets.find(at)];
    ({ starts: this.starts, order: this.members } = sortByKey(numbers, count));
    this.counts = this.countsIn(indices);
  }

  /**
   * Vertices to lock, so that the pieces which `result` has lost and would be missed stay. Those are the long ones, and
   * the longest of a run that has lost all. `error` is in model units.
   */
  anchorsFor(result: Uint32Array, error: number, target: number): number[] {
    const { runs, positions } = this.surface;
    const left = this.countsIn(result);
    const runOf = (piece: number): number => runs[this.members[this.starts[piece]]];
    const isLost = (piece: number): boolean => left[piece] < Math.min(LEAST_TRIANGLES, this.counts[piece]);
    const all = [...left.keys()];
    const shown = new Set(all.filter((piece) => !isLost(piece) || this.held.has(piece)).map(runOf));
    const lost = all
      .filter((piece) => isLost(piece) && !this.held.has(piece))
      .map((piece) => ({ piece, tips: this.tipsOf(piece) }))
      .map((each) => ({ ...each, length: distanceBetween(positions, each.tips[0], each.tips[1]) }))
      .sort((a, b) => b.length - a.length);
    return lost.flatMap(({ piece, tips, length }) => {
      const hasRoom = LEAST_TRIANGLES * (this.held.size + 1) <= MOST_SHARE * target;
      if (shown.has(runOf(piece)) && !(hasRoom && length > NOTICEABLE * error)) return [];
      shown.add(runOf(piece));
      this.held.add(piece);
      return tips;
    });
  }

  private countsIn(indices: Uint32Array): Uint32Array {
    const counts = new Uint32Array(this.starts.length - 1);
    for (let at = 0; at < indices.length; at += 3) counts[this.numbers[indices[at]]]++;
    return counts;
  }

  /** Four vertices, each as far as can be from those before it. A tie goes to the later one. */
  private tipsOf(piece: number): number[] {
    const vertices = this.members.subarray(this.starts[piece], this.starts[piece + 1]).toReversed();
    const { positions } = this.surface;
    const farthestFrom = (others: number[]): number => {
      let [farthest, most] = [vertices[0], 0];
      for (const vertex of vertices) {
        const distance = Math.min(...others.map((other) => distanceBetween(positions, vertex, other)));
        if (distance > most) [farthest, most] = [vertex, distance];
      }
      return farthest;
    };
    const tips = [farthestFrom([vertices[0]])];
    while (tips.length < LEAST_TRIANGLES) tips.push(farthestFrom(tips));
    return tips;
  }
}

/** A vertex on each side of the bounding box. Of a flat side it takes a corner, which would stay anyway. */
export function extremesOf(positions: Float32Array): number[] {
  return [0, 1, 2].flatMap((axis) =>
    [-1, 1].map((sign) => {
      const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
      let best = 0;
      for (let at = 3; at < positions.length; at += 3) {
        const lead =
          positions[at + axis] - positions[best + axis] ||
          positions[at + next] - positions[best + next] ||
          positions[at + last] - positions[best + last];
        if (sign * lead > 0) best = at;
      }
      return best / 3;
    }),
  );
}
