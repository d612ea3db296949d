import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { countingUp, gather, lookUp, sortByKey, type Attribute } from '../geometry/attribute.ts';
import { distanceBetween } from '../geometry/measure.ts';
import { weld, type Welded } from '../geometry/weld.ts';
import type { Model } from '../model/model.ts';
import { inRow, joinIndices, labelTriangles, triangleCountOf } from '../model/parts.ts';
import { otherLanesOf, uvLanesOf, type Kept, type Lanes } from './attributes.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import type { Run } from './runs.ts';

/**
 * The runs of a model, with a vertex split only where runs meet or something that is kept differs. So neither the seams
 * of a scan nor the loose triangles of an STL are in the simplifier's way.
 */
export class WeldedSurface {
  readonly indices: Uint32Array;
  readonly positions: Float32Array;
  readonly attributes: Float32Array;
  readonly laneCount: number;
  /** For each vertex: a corner of the model that has it. */
  readonly corners: Uint32Array;
  /** For each vertex: the first one at its place. */
  readonly points: Uint32Array;
  /** For each vertex: its run. */
  readonly runs: Uint32Array;
  /** For each vertex: the first one with its place, run and UVs. */
  readonly twins: Uint32Array;
  private layout?: { charts: DisjointSets; starts: Uint32Array; order: Uint32Array };

  constructor(model: Model, runs: Run[], kept: Kept[]) {
    const { mesh } = model;
    const owners = labelTriangles(new Int32Array(triangleCountOf(runs)), inRow(runs), (_, run) => run);
    const corners = joinIndices(countingUp(mesh.indices.length), runs);
    const rows = joinIndices(mesh.indices, runs);
    const withRows = (lanes: Lanes): Attribute => ({ ...lanes, rows });
    const places = withRows({ size: 3, values: mesh.positions });
    const extent = MeshoptSimplifier.getScale(mesh.positions, 3) || 1;
    const uvs = uvLanesOf(model, runs, kept, extent).map(withRows);
    const lanes = [...uvs, ...otherLanesOf(model, runs, kept, extent).map(withRows)];
    const welded = weld([places, ...lanes], owners);

    this.indices = welded.indices;
    this.positions = gather(places, welded.corners);
    this.corners = lookUp(welded.corners, corners, welded.corners.slice());
    this.points = MeshoptSimplifier.generatePositionRemap(this.positions, 3);
    this.runs = welded.corners.map((corner) => owners[Math.floor(corner / 3)]);
    this.twins =
      lanes.length > uvs.length ? twinsIn(weld([places, ...uvs], owners), welded) : countingUp(this.runs.length);
    this.laneCount = lanes.reduce((sum, { size }) => sum + size, 0);
    this.attributes = new Float32Array(this.laneCount * this.runs.length);
    let first = 0;
    for (const attribute of lanes) {
      const { size } = attribute;
      gather(attribute, welded.corners).forEach((value, at) => {
        this.attributes[this.laneCount * Math.floor(at / size) + first + (at % size)] = value;
      });
      first += size;
    }
  }

  /** The same for the vertices of one run that no seam parts. */
  chartOf(vertex: number): number {
    return this.laidOut().charts.find(this.twins[vertex]);
  }

  /** Walks the chart of `start` to the vertex that is nearest to `goal`. */
  nearestInChart(start: number, goal: number): number {
    const { starts, order } = this.laidOut();
    const { indices, positions, twins } = this;
    let [nearest, least] = [start, distanceBetween(positions, start, goal)];
    for (let from = -1; from !== nearest;) {
      from = nearest;
      for (const corner of order.subarray(starts[twins[from]], starts[twins[from] + 1]).toReversed()) {
        for (const next of indices.subarray(corner - (corner % 3), corner - (corner % 3) + 3)) {
          const distance = distanceBetween(positions, next, goal);
          if (distance < least) [nearest, least] = [next, distance];
        }
      }
    }
    return nearest;
  }

  /** Its charts, and its corners sorted by vertex. */
  private laidOut(): NonNullable<WeldedSurface['layout']> {
    if (this.layout) return this.layout;
    const joined = lookUp(this.indices, this.twins, new Uint32Array(this.indices.length));
    const { length } = this.twins;
    return (this.layout = { charts: new DisjointSets(length).joinTriangles(joined), ...sortByKey(joined, length) });
  }
}

const twinsIn = (coarse: Welded, fine: Welded): Uint32Array =>
  fine.corners.map((corner) => fine.indices[coarse.corners[coarse.indices[corner]]]);
