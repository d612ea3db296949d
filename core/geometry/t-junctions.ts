import { groupBy } from '../group-by.ts';
import { GrowingList } from '../growing-list.ts';
import { enforceLimit, LIMITS } from '../limits.ts';
import { getOrInsert } from '../memoize.ts';
import type { Model, Part } from '../model/model.ts';
import { countingUp, lookUp, nextCorner } from './attribute.ts';
import { withoutCopies } from './copies.ts';
import { visibleCracks, type Touch } from './cracks.ts';
import { withEdgeVertices, type EdgeVertex } from './edge-vertices.ts';
import { JunctionFinder, type Junction, type Visitors } from './junction-finder.ts';
import { junctionsOfAllPlaces } from './shared-junctions.ts';

/** A vertex added to a shared mesh may land on a neighbour's edge in another place, so it can take several. */
const MOST_ROUNDS = 8;
/** Places that never line up would go on splitting one another's edges. */
const MOST_GROWTH = 8;

/** Each point that lies on an edge, with the number of the part that has the edge. */
function touchesOf({ parts }: Model, finder: JunctionFinder): (Touch & { part: number })[] {
  const { pointOfCorner } = finder;
  const touches: (Touch & { part: number })[] = [];
  parts.forEach(({ firstTriangle, triangleCount }, part) => {
    for (let corner = 3 * firstTriangle; corner < 3 * (firstTriangle + triangleCount); corner++) {
      const next = nextCorner(corner);
      const junctions = finder.onEdge(pointOfCorner[corner], pointOfCorner[next], pointOfCorner[nextCorner(next)]);
      for (const { point } of junctions) touches.push({ point, corner, part });
    }
  });
  return touches;
}

export interface JunctionSurvey {
  /** Of the places where a vertex lies on an edge. */
  count: number;
  /** Those with such an edge. */
  parts: Part[];
}

/** All of a model's T-junctions, and those among them that can be seen. */
export function surveyTJunctions(source: Model): JunctionSurvey & { visible: JunctionSurvey } {
  const model = withoutCopies(source);
  const finder = new JunctionFinder(model);
  const touches = touchesOf(model, finder);
  function surveyOf(some: typeof touches): JunctionSurvey {
    const parts = new Set(some.map(({ part }) => part));
    return { count: new Set(some.map(({ point }) => point)).size, parts: model.parts.filter((_, at) => parts.has(at)) };
  }
  return { ...surveyOf(touches), visible: surveyOf(visibleCracks(model, finder, touches)) };
}

/**
 * Three numbers for each pair of parts that meet in a junction: the first corner at its place, the part with the vertex
 * and the part with the edge. Unlike a vertex, a corner keeps its number when the model is unwrapped. Corners and
 * parts are numbered as `withoutCopies` has them.
 */
export function locateTJunctions(source: Model): Uint32Array {
  const model = withoutCopies(source);
  const finder = new JunctionFinder(model);
  const edgeParts = groupBy(touchesOf(model, finder), ({ point }) => point);
  const met = new Map<number, { corner: number; part: number }>();
  const rows: number[] = [];
  model.parts.forEach(({ firstTriangle, triangleCount }, part) => {
    for (let at = 3 * firstTriangle; at < 3 * (firstTriangle + triangleCount); at++) {
      const point = finder.pointOfCorner[at];
      if (!edgeParts.has(point) || met.get(point)?.part === part) continue;
      const corner = met.get(point)?.corner ?? at;
      met.set(point, { corner, part });
      for (const edgePart of new Set(edgeParts.get(point)?.map((touch) => touch.part)))
        rows.push(corner, part, edgePart);
    }
  });
  return Uint32Array.from(rows);
}

export interface SplitModel {
  model: Model;
  /** For each triangle, the one of the model before that it is a piece of. They never fall. */
  sourceTriangles: Uint32Array;
  /** Some are left where the places of a shared mesh meet, since no one split suits them all. */
  hasLeftovers?: boolean;
}

/**
 * Splits each edge on which another vertex lies. A shared mesh is split wherever one of its places needs it, and stays
 * shared. A model that has no junction is returned as it is.
 */
export function fixTJunctions(model: Model): SplitModel {
  if (!model.copies) return splitEdges(model);
  let fixed: SplitModel = { model, sourceTriangles: countingUp(model.mesh.indices.length / 3) };
  for (let round = 0; ; round++) {
    const found = junctionsOfAllPlaces(fixed.model);
    if (!found.hasAny) return fixed;
    const next = round < MOST_ROUNDS ? splitEdges(fixed.model, found) : fixed;
    const isRunaway = round > 0 && next.sourceTriangles.length > (MOST_GROWTH * model.mesh.indices.length) / 3;
    if (next.model === fixed.model || isRunaway) return { ...fixed, hasLeftovers: true };
    const { sourceTriangles } = next;
    fixed = { model: next.model, sourceTriangles: lookUp(sourceTriangles, fixed.sourceTriangles, sourceTriangles) };
  }
}

function splitEdges(model: Model, visitors?: Visitors): SplitModel {
  const splitter = new Splitter(model, visitors);
  const sources = new GrowingList<Uint32Array>(Uint32Array);
  const { indices } = model.mesh;
  const parts = model.parts.map((part): Part => {
    const firstTriangle = sources.length;
    for (let at = 3 * part.firstTriangle; at < 3 * (part.firstTriangle + part.triangleCount); at += 3) {
      splitter.add(indices[at], indices[at + 1], indices[at + 2], 0);
      while (3 * sources.length < splitter.indices.length) sources.push(at / 3);
    }
    return { ...part, firstTriangle, triangleCount: sources.length - firstTriangle };
  });
  const sourceTriangles = sources.view();
  if (splitter.added.length === 0) return { model, sourceTriangles };

  const mesh = withEdgeVertices(model.mesh, splitter.added);
  // Only the very same numbers close the crack.
  for (let vertex = model.mesh.positions.length / 3; vertex < mesh.positions.length / 3; vertex++) {
    mesh.positions.set(splitter.positionOf(vertex), 3 * vertex);
  }
  return { model: { ...model, mesh: { ...mesh, indices: splitter.indices.view() }, parts }, sourceTriangles };
}

class Splitter {
  readonly indices = new GrowingList<Uint32Array>(Uint32Array);
  readonly added: EdgeVertex[] = [];
  private readonly finder: JunctionFinder;
  private readonly pointOfVertex = new GrowingList<Uint32Array>(Uint32Array);
  /** Two triangles that shared an edge share the vertices that split it. */
  private readonly known = new Map<string, number>();

  constructor(model: Model, visitors?: Visitors) {
    const { positions, indices } = model.mesh;
    this.finder = new JunctionFinder(model, visitors);
    this.pointOfVertex.repeat(0, positions.length / 3);
    indices.forEach((vertex, corner) => (this.pointOfVertex.items[vertex] = this.finder.pointOfCorner[corner]));
  }

  positionOf(vertex: number): Float32Array {
    const point = this.pointOfVertex.items[vertex];
    return this.finder.points.subarray(3 * point, 3 * point + 3);
  }

  /** The halves of a split triangle are looked at in their turn, new edge and all, so no junction is left behind. */
  add(a: number, b: number, c: number, depth: number): void {
    const maySplit = depth < LIMITS.nesting.most;
    if (maySplit && (this.split(a, b, c, depth) || this.split(b, c, a, depth) || this.split(c, a, b, depth))) return;
    this.indices.push(a);
    this.indices.push(b);
    this.indices.push(c);
    enforceLimit(LIMITS.triangles, this.indices.length / 3);
  }

  private split(a: number, b: number, c: number, depth: number): boolean {
    const [from, to] = [Math.min(a, b), Math.max(a, b)];
    const points = this.pointOfVertex.items;
    const junctions = this.finder.onEdge(points[from], points[to], points[c]);
    if (junctions.length === 0) return false;

    const { point, share } = junctions.reduce(nearerToMiddle);
    const vertex = getOrInsert(this.known, `${from} ${to} ${point}`, () => {
      this.added.push({ from, to, share });
      this.pointOfVertex.push(point);
      return this.pointOfVertex.length - 1;
    });
    this.add(a, vertex, c, depth + 1);
    this.add(vertex, b, c, depth + 1);
    return true;
  }
}

function nearerToMiddle(first: Junction, second: Junction): Junction {
  return Math.abs(second.share - 0.5) < Math.abs(first.share - 0.5) ? second : first;
}
