// Cuts a mesh into charts, and lays each flat by looking straight at it. xatlas, which relaxes its charts as well, took
// 19 s for 200,000 triangles where this takes under one, and its charts filled the map no better.

import { vec3 } from 'gl-matrix';
import type { Mesh, Part } from '../../model/model.ts';
import { labelTriangles } from '../../model/parts.ts';
import { joinsOf, NONE, type Joins, type Seams } from './joins.ts';
import { liesOnItself } from './overlap.ts';

export interface Charts {
  /** The triangles of each. A chart with no area is left out. */
  charts: number[][];
  /** For each corner, in the mesh's units, or zero outside the charts. The charts still lie on one another. */
  uvs: Float32Array;
}

/** How far a triangle may turn from the direction that its chart is seen from. */
const LEAST_COSINE = Math.cos((50 * Math.PI) / 180);
const FIRST_LIMIT = 8;
/** At worst, checking a border takes the square of its length. */
const LAST_LIMIT = 4096;

export function cutIntoCharts(mesh: Mesh, parts: Part[], seams?: Seams): Charts {
  return new Cutter(mesh, seams).cut(parts);
}

/** The bits of a float that is not negative rise with it, so area and number sort as one, with no comparing function. */
function largestFirst(areas: Float32Array): Uint32Array {
  const bits = new Uint32Array(areas.buffer);
  const keys = new Uint32Array(2 * areas.length);
  for (let at = 0; at < areas.length; at++) {
    keys[2 * at] = at;
    keys[2 * at + 1] = ~bits[at];
  }
  new BigUint64Array(keys.buffer).sort();
  return bits.map((_, at) => keys[2 * at]);
}

class Cutter {
  private readonly joins: Joins;
  private readonly faceNormals: Float32Array;
  private readonly areas: Float32Array;
  /** For each triangle: 1 while it waits for a chart. */
  private readonly isFree: Uint8Array;
  private readonly uvs: Float32Array;
  /** For each edge, the last flood that took a triangle with it. */
  private readonly floods: Int32Array;
  private floodCount = 0;

  constructor(
    private readonly mesh: Mesh,
    seams?: Seams,
  ) {
    const { positions, indices } = mesh;
    const count = indices.length / 3;
    this.joins = joinsOf(mesh, seams);
    this.faceNormals = new Float32Array(3 * count);
    this.areas = new Float32Array(count);
    this.isFree = new Uint8Array(count);
    this.uvs = new Float32Array(6 * count);
    this.floods = new Int32Array(6 * count);
    const [toB, toC, normal] = [vec3.create(), vec3.create(), vec3.create()];
    for (let triangle = 0; triangle < count; triangle++) {
      for (let axis = 0; axis < 3; axis++) {
        const origin = positions[3 * indices[3 * triangle] + axis];
        toB[axis] = positions[3 * indices[3 * triangle + 1] + axis] - origin;
        toC[axis] = positions[3 * indices[3 * triangle + 2] + axis] - origin;
      }
      this.areas[triangle] = vec3.length(vec3.cross(normal, toB, toC)) / 2;
      this.faceNormals.set(vec3.normalize(normal, normal), 3 * triangle);
    }
  }

  cut(parts: Part[]): Charts {
    const { areas, isFree, uvs } = this;
    labelTriangles(isFree, parts, () => 1);
    const charts: number[][] = [];
    for (const seed of largestFirst(areas)) {
      if (!isFree[seed] || areas[seed] === 0) continue;
      const chart = this.growFrom(seed);
      for (const triangle of chart) isFree[triangle] = 0;
      charts.push(chart);
    }
    // A chart that was tried and given up has left its UVs behind.
    for (let triangle = 0; triangle < isFree.length; triangle++) {
      if (isFree[triangle]) uvs.fill(0, 6 * triangle, 6 * triangle + 6);
    }
    return { charts, uvs };
  }

  /** It doubles for as long as it does not lie on itself, so a chart costs in proportion to what it keeps. */
  private growFrom(seed: number): number[] {
    let chart = [seed];
    let facing = this.facingOf(chart);
    for (let limit = FIRST_LIMIT; limit <= LAST_LIMIT; limit *= 2) {
      const nextFacing = this.facingOf(chart);
      const larger = this.flood(seed, nextFacing, limit);
      if (larger.length <= chart.length) break;
      this.layFlat(larger, nextFacing);
      if (this.liesOnItself(larger)) break;
      [chart, facing] = [larger, nextFacing];
    }
    this.layFlat(chart, facing);
    this.matchArea(chart, facing);
    return chart;
  }

  private facingOf(chart: number[]): vec3 {
    const sum = vec3.create();
    for (const triangle of chart) {
      for (let axis = 0; axis < 3; axis++) sum[axis] += this.areas[triangle] * this.faceNormals[3 * triangle + axis];
    }
    return vec3.normalize(sum, sum);
  }

  private cosineOf(triangle: number, facing: vec3): number {
    const { faceNormals } = this;
    const at = 3 * triangle;
    return faceNormals[at] * facing[0] + faceNormals[at + 1] * facing[1] + faceNormals[at + 2] * facing[2];
  }

  /** The free triangles nearest to the seed that face that way. One with no area faces every way. */
  private flood(seed: number, facing: vec3, limit: number): number[] {
    this.floodCount++;
    const taken = [seed];
    this.take(seed);
    if (this.cosineOf(seed, facing) < LEAST_COSINE) return taken;
    for (let at = 0; at < taken.length && taken.length < limit; at++) {
      for (let side = 0; side < 3; side++) {
        const next = this.joins.neighbours[3 * taken[at] + side];
        if (next === NONE || !this.isFree[next]) continue;
        const isFacing = this.areas[next] === 0 || this.cosineOf(next, facing) >= LEAST_COSINE;
        if (isFacing && this.take(next)) taken.push(next);
      }
    }
    return taken;
  }

  /** It refuses a triangle that runs along an edge of this flood in the same direction: that would be a second layer. */
  private take(triangle: number): boolean {
    const { floods, floodCount } = this;
    const { edges } = this.joins;
    const [first, end] = [3 * triangle, 3 * triangle + 3];
    for (let corner = first; corner < end; corner++) if (floods[edges[corner]] === floodCount) return false;
    for (let corner = first; corner < end; corner++) floods[edges[corner]] = floodCount;
    return true;
  }

  private layFlat(chart: number[], facing: vec3): void {
    const { positions, indices } = this.mesh;
    const across = vec3.cross(vec3.create(), Math.abs(facing[1]) < 0.9 ? [0, 1, 0] : [0, 0, -1], facing);
    const up = vec3.cross(vec3.create(), facing, vec3.normalize(across, across));
    const point = vec3.create();
    for (const triangle of chart) {
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        for (let axis = 0; axis < 3; axis++) point[axis] = positions[3 * indices[corner] + axis];
        this.uvs[2 * corner] = vec3.dot(point, across);
        this.uvs[2 * corner + 1] = vec3.dot(point, up);
      }
    }
  }

  /** Only for the last flood, once it is laid flat. */
  private liesOnItself(chart: number[]): boolean {
    const { edges, points } = this.joins;
    const corners: number[] = [];
    for (const triangle of chart) corners.push(3 * triangle, 3 * triangle + 1, 3 * triangle + 2);
    const borders = corners.filter((corner) => this.floods[edges[corner] ^ 1] !== this.floodCount);
    return liesOnItself({ corners, borders, uvs: this.uvs, points });
  }

  /** A curved chart looks smaller than it is. */
  private matchArea(chart: number[], facing: vec3): void {
    let [real, seen] = [0, 0];
    for (const triangle of chart) {
      real += this.areas[triangle];
      seen += this.areas[triangle] * this.cosineOf(triangle, facing);
    }
    const scale = Math.sqrt(real / seen) || 1;
    for (const triangle of chart) for (let at = 6 * triangle; at < 6 * triangle + 6; at++) this.uvs[at] *= scale;
  }
}
