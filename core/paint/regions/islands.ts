// An island is named by a point in its object's own space, so that it is found again after the object is moved or edited.

import { vec3 } from 'gl-matrix';
import { shellsOf, trianglesOf } from '../../bake/shells.ts';
import { identity, matrixOf, storableInverseOf } from '../../model/frame.ts';
import type { Model, Vec3 } from '../../model/model.ts';
import type { Selector } from '../../recipe/region.ts';
import { areaOf } from '../surface-points.ts';
import { nameAmong } from './names.ts';

/** A point that is farther than this from the surface, in shares of the bounding box, has lost its island. */
const FARTHEST = 0.1;

/** The islands of one object. For a copy, their triangles are its original's. */
export class Islands {
  private readonly islands: number[][];
  private readonly toShares: (vertex: number) => vec3;

  constructor(
    private readonly model: Model,
    private readonly node: number,
  ) {
    const { mesh, nodes, materials } = model;
    const owner = model.copies?.find((copy) => copy.node === node)?.of ?? node;
    const parts = model.parts.filter((part) => part.node === owner);
    const uvSet = parts.map(({ material }) => materials[material].maps.diffuse).find(Boolean)?.uv ?? 0;
    this.islands = shellsOf({ ...model, parts }, mesh.uvSets.at(uvSet) ?? new Float32Array(mesh.positions.length));

    const toOwn = storableInverseOf(matrixOf(nodes[owner].frame)) ?? identity();
    const placeOf = (vertex: number): vec3 =>
      vec3.transformMat4([], mesh.positions.subarray(3 * vertex, 3 * vertex + 3), toOwn);
    const [least, most] = [Infinity, -Infinity].map((start): Vec3 => [start, start, start]);
    for (const triangle of trianglesOf(parts)) {
      for (const place of this.cornersOf(triangle).map(placeOf)) {
        vec3.min(least, least, place);
        vec3.max(most, most, place);
      }
    }
    // The rounding errors of a flat object are not to be stretched.
    const sides = most.map((end, axis) => Math.max(end - least[axis], 1e-3 * vec3.distance(least, most))) as Vec3;
    this.toShares = (vertex) => vec3.divide([], vec3.subtract([], placeOf(vertex), least), sides);
  }

  /** The triangles of the island that is nearest to a point. */
  nearest(at: Vec3): number[] {
    let [found, least] = [[] as number[], FARTHEST];
    for (const island of this.islands) {
      for (const triangle of island) {
        const distance = distanceTo(this.cornersOf(triangle).map(this.toShares), at);
        if (distance < least) [found, least] = [island, distance];
      }
    }
    return found;
  }

  /** The same for every vertex of an island: it names the middle of the largest triangle. */
  selectorAt(vertex: number): Selector | undefined {
    const { mesh, nodes } = this.model;
    const island = this.islands.find((each) => each.some((triangle) => this.cornersOf(triangle).includes(vertex)));
    const largest = island?.reduce((best, triangle) => (areaOf(mesh, triangle) > areaOf(mesh, best) ? triangle : best));
    if (largest === undefined) return undefined;
    const [a, b, c] = this.cornersOf(largest).map(this.toShares);
    const at = [0, 1, 2].map((axis) => Number(((a[axis] + b[axis] + c[axis]) / 3).toFixed(4))) as Vec3;
    const names = nodes.map(({ name }) => name);
    return { by: 'island', name: nameAmong(names, this.node), at };
  }

  private cornersOf(triangle: number): number[] {
    const { indices } = this.model.mesh;
    return [indices[3 * triangle], indices[3 * triangle + 1], indices[3 * triangle + 2]];
  }
}

/** To the point of the triangle whose weights are those of the point's shadow on its plane, with none below zero. */
function distanceTo(corners: vec3[], point: Vec3): number {
  const toCorners = corners.map((corner) => vec3.subtract([], corner, point));
  const spans = toCorners.map((_, at) => vec3.cross([], toCorners[(at + 1) % 3], toCorners[(at + 2) % 3]));
  const normal = spans.reduce((sum, span) => vec3.add(sum, sum, span), [0, 0, 0]);
  const weights = spans.map((span) => Math.max(vec3.dot(span, normal), 0));
  const offset = toCorners.reduce((sum, toCorner, at) => vec3.scaleAndAdd(sum, sum, toCorner, weights[at]), [0, 0, 0]);
  return vec3.length(offset) / (weights[0] + weights[1] + weights[2]);
}
