// An island is named by a point in its object's own space, so that it is found again after the object is moved or edited.

import { vec3 } from 'gl-matrix';
import { shellsOf } from '../../bake/shells.ts';
import { areaOf, squaredDistanceToTriangle } from '../../geometry/measure.ts';
import { identity, matrixOf, storableInverseOf } from '../../model/frame.ts';
import type { Model, Vec3 } from '../../model/model.ts';
import { joinIndices } from '../../model/parts.ts';
import type { Selector } from '../../recipe/region.ts';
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
    for (const vertex of joinIndices(mesh.indices, parts)) {
      const place = placeOf(vertex);
      vec3.min(least, least, place);
      vec3.max(most, most, place);
    }
    // The rounding errors of a flat object are not to be stretched.
    const sides = most.map((end, axis) => Math.max(end - least[axis], 1e-3 * vec3.distance(least, most))) as Vec3;
    this.toShares = (vertex) => vec3.divide([], vec3.subtract([], placeOf(vertex), least), sides);
  }

  /** The triangles of the island that is nearest to a point. */
  nearest(at: Vec3): number[] {
    let [found, least] = [[] as number[], FARTHEST ** 2];
    const corners = new Float32Array(9);
    for (const island of this.islands) {
      for (const triangle of island) {
        if (areaOf(this.model.mesh, triangle) === 0) continue;
        this.cornersOf(triangle).forEach((vertex, corner) => corners.set(this.toShares(vertex), 3 * corner));
        const squared = squaredDistanceToTriangle(corners, 0, ...at);
        if (squared < least) [found, least] = [island, squared];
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
