import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier';
import { distanceBetween, doubleAreaOf } from '../geometry/measure.ts';
import { loadPart } from '../installation-error.ts';
import { boundsOf } from '../model/bounds.ts';
import type { Model } from '../model/model.ts';
import { inRow, triangleCountOf } from '../model/parts.ts';
import type { Kept } from './attributes.ts';
import { deviationOf } from './deviation.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import { extremesOf, Pieces } from './pieces.ts';
import { drawnBy, type Run } from './runs.ts';
import { WeldedSurface } from './welded-surface.ts';

const [LOCKED, PROTECTED] = [1, 2];
const FLAGS: SimplifierFlags[] = ['Permissive', 'PreserveFolds'];
const ANY_ERROR = 1e9;
const CLOSE_ENOUGH = 0.97;
const [MOST_TRIES, MOST_ROUNDS] = [12, 4];
/** For each triangle, the most vertices that a round locks. */
const STRAY_SHARE = 0.02;
/** From this many triangles on, six vertices can be spared to keep the bounding box. */
const ROOMY = 100;
/** From this many corners on, each try takes long. */
const LARGE = 600_000;
/** V8 optimises WebAssembly only between calls, so a small rehearsal makes the one long call faster. */
const WARM_UP = 30_000;

export interface Freedom {
  /** Vertices may move to where they fit the surface best. */
  mayMove?: boolean;
  /** Triangles may reach across the seams of kept UVs, which stretches the maps there. */
  mayCrossSeams?: boolean;
  /** A number for each run. The border between runs with the same number need not hold. */
  regions?: number[];
}

/** Fewer triangles, in terms of the model's own corners. */
export interface Reduction {
  /** The runs that were given, with their new triangles. None is empty. */
  runs: Run[];
  /** Three floats a corner. */
  positions: Float32Array;
  /** For each corner: the model's corner that has its skin weights and morphs. */
  shapes: Uint32Array;
  /** The one that has all else. They differ only where a triangle reaches across a seam. */
  looks: Uint32Array;
  /** The share of the corners that lie on a seam or a border which had to hold. */
  heldShare: number;
  /** How far the model's farthest vertex lies from the triangles. Infinite where they are too many. */
  error: number;
}

type Fitted = Omit<Reduction, 'error'>;

export async function startReducer(model: Model, runs: Run[], kept: Kept[]): Promise<Reducer> {
  await loadPart(() => MeshoptSimplifier.ready);
  const { indices, positions } = model.mesh;
  if (indices.length >= LARGE)
    MeshoptSimplifier.simplify(indices.subarray(0, WARM_UP), positions, 3, 0, ANY_ERROR, [...FLAGS, 'Sparse']);
  return new Reducer(new WeldedSurface(model, runs, kept), runs);
}

/** Simplifies all the runs at once, so that triangles go where they are needed, and no crack opens between runs. */
export class Reducer {
  constructor(
    private readonly surface: WeldedSurface,
    private readonly runs: Run[],
  ) {}

  /** With at most `target` triangles drawn, and close to that. Where that cannot be, with as few as it found. */
  reduce(target: number, freedom: Freedom): Reduction {
    const { positions } = this.surface;
    const [locks, pieces] = [this.bordersFor(freedom), new Pieces(this.surface)];
    const isRoomy = target >= ROOMY;
    if (isRoomy) for (const vertex of extremesOf(positions)) locks[vertex] |= LOCKED;
    let best: Reduction | undefined;
    // The simplifier measures from the planes of a surface, so it shortens a blade or a horn at next to no cost.
    for (let round = 0; round < (this.surface.indices.length < LARGE ? MOST_ROUNDS : 2); round++) {
      const fitted = this.fit(target, freedom, locks, pieces);
      if (drawnBy(fitted.runs) > target) return best ?? { ...fitted, error: Infinity };
      const { error, strays } = deviationOf(positions, fitted.positions);
      if (!best || error < best.error) best = { ...fitted, error };
      if (!isRoomy || strays.length === 0) break;
      for (const vertex of strays.slice(0, STRAY_SHARE * target)) locks[vertex] |= LOCKED;
    }
    return best as Reduction;
  }

  private fit(target: number, freedom: Freedom, locks: Uint8Array, pieces: Pieces): Fitted {
    const stored = this.surface.indices.length / 3;
    // Instances count several times, so the number to store is searched for. It lies between these.
    let [fits, exceeds] = [0, stored];
    let asked = Math.floor((target * stored) / drawnBy(this.runs));
    let best: Fitted | undefined;
    const missOf = (count: number): number => (count > target ? count : target - count);
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const { indices, positions, error } = this.collapse(asked, locks, freedom);
      const anchors = tries < 3 ? pieces.anchorsFor(indices, error, asked) : [];
      for (const vertex of anchors) locks[vertex] |= LOCKED;
      if (anchors.length > 0) continue;
      const reduction = this.sortIntoRuns(indices, positions, locks);
      const drawn = drawnBy(reduction.runs);
      if (!best || missOf(drawn) < missOf(drawnBy(best.runs))) best = reduction;
      const isStuck = indices.length / 3 > asked;
      if (drawn > target ? isStuck : drawn >= CLOSE_ENOUGH * target) break;
      if (drawn > target) exceeds = asked;
      else fits = asked;
      const guess = Math.floor((asked * target) / drawn);
      asked = guess > fits && guess < exceeds && tries < MOST_TRIES / 2 ? guess : (fits + exceeds) >> 1;
      if (asked === fits) break;
    }
    return best as Fitted;
  }

  /** A number for each node, the same for those that are one surface, as the chunks of a scan are. */
  touchingNodes(nodeCount: number): number[] {
    const { points, runs } = this.surface;
    const sets = new DisjointSets(nodeCount);
    points.forEach((point, vertex) => sets.join(this.runs[runs[point]].node, this.runs[runs[vertex]].node));
    return Array.from({ length: nodeCount }, (_, node) => sets.find(node));
  }

  private bordersFor({ mayCrossSeams, regions }: Freedom): Uint8Array {
    const { points, runs, twins } = this.surface;
    const locks = new Uint8Array(points.length);
    points.forEach((point, vertex) => {
      const [own, other] = [runs[vertex], runs[point]];
      const isSeam = !mayCrossSeams && twins[vertex] !== twins[point];
      if (own === other ? isSeam : !regions || regions[own] !== regions[other]) locks[point] = PROTECTED;
    });
    return locks.map((_, vertex) => locks[points[vertex]]);
  }

  private collapse(
    triangles: number,
    locks: Uint8Array,
    { mayMove }: Freedom,
  ): { indices: Uint32Array; positions: Float32Array; error: number } {
    const { indices, positions, attributes, laneCount } = this.surface;
    const scale = MeshoptSimplifier.getScale(positions, 3);
    const rest = [laneCount, Array<number>(laneCount).fill(1), locks, 3 * triangles, ANY_ERROR, FLAGS] as const;
    if (!mayMove) {
      const [left, error] = MeshoptSimplifier.simplifyWithAttributes(indices, positions, 3, attributes, ...rest);
      return { indices: left, positions, error: scale * error };
    }
    const [left, moved] = [indices.slice(), positions.slice()];
    const [count, error] = MeshoptSimplifier.simplifyWithUpdate(left, moved, 3, attributes.slice(), ...rest);
    const { min, max } = boundsOf(positions);
    for (let at = 0; at < moved.length; at++) moved[at] = Math.min(Math.max(moved[at], min[at % 3]), max[at % 3]);
    return { indices: left.subarray(0, count), positions: moved, error: scale * error };
  }

  private sortIntoRuns(indices: Uint32Array, places: Float32Array, locks: Uint8Array): Fitted {
    const { surface } = this;
    // Each triangle is three vertices for its places, and three for its looks.
    const lists = this.runs.map((): number[] => []);
    for (let at = 0; at < indices.length; at += 3) {
      const vertices = [indices[at], indices[at + 1], indices[at + 2]];
      const looks = this.inOneChart(vertices);
      lists[surface.runs[looks[0]]].push(...vertices, ...looks);
    }
    // A run that has lost all keeps its largest triangle.
    inRow(this.runs).forEach((run, at) => {
      if (lists[at].length === 0) lists[at] = Array<number[]>(2).fill(this.largestOf(run)).flat();
    });
    const runs = inRow(this.runs.map((run, at) => ({ ...run, triangleCount: lists[at].length / 6 })));
    const end = triangleCountOf(runs);
    const [positions, shapes, looks] = [new Float32Array(9 * end), new Uint32Array(3 * end), new Uint32Array(3 * end)];
    let [corner, held] = [0, 0];
    for (const list of lists) {
      for (let at = 0; at < list.length; at += at % 3 === 2 ? 4 : 1, corner++) {
        const [vertex, look] = [list[at], list[at + 3]];
        for (let axis = 0; axis < 3; axis++) positions[3 * corner + axis] = places[3 * vertex + axis];
        shapes[corner] = surface.corners[surface.runs[vertex] === surface.runs[look] ? vertex : look];
        looks[corner] = surface.corners[look];
        if (locks[vertex] & PROTECTED) held++;
      }
    }
    return { runs, positions, shapes, looks, heldShare: held / corner };
  }

  /** A triangle with corners in several charts would show all of the map between them. It takes the nearest of one. */
  private inOneChart(vertices: number[]): number[] {
    const { surface } = this;
    const charts = vertices.map((vertex) => surface.chartOf(vertex));
    if (charts[0] === charts[1] && charts[0] === charts[2]) return vertices;
    const choices = vertices.map((start, own) => {
      const looks = vertices.map((goal, at) =>
        charts[at] === charts[own] ? goal : surface.nearestInChart(start, goal),
      );
      const stretch = looks.reduce((sum, look, at) => sum + distanceBetween(surface.positions, look, vertices[at]), 0);
      return { looks, stretch };
    });
    return choices.sort((a, b) => a.stretch - b.stretch)[0].looks;
  }

  private largestOf({ firstTriangle: first, triangleCount: count }: Run): number[] {
    const { indices, positions } = this.surface;
    let [largest, most] = [3 * first, 0];
    for (let at = 3 * first; at < 3 * (first + count); at += 3) {
      const area = doubleAreaOf(positions, indices[at], indices[at + 1], indices[at + 2]);
      if (area > most) [largest, most] = [at, area];
    }
    return [...indices.subarray(largest, largest + 3)];
  }
}
