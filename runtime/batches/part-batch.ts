import { BufferGeometry, Mesh, Sphere, Vector3, type BufferAttribute, type Material } from 'three';
import type { Part } from '../../core/model/model.ts';
import { indicesOf } from '../../core/model/parts.ts';
import type { Attributes, Batch, Visibility } from './batch.ts';

const CENTRE_SAMPLES = 16;

/** Parts that are drawn once, where their vertices are. Those that follow each other are one draw call. */
export class PartBatch implements Batch {
  readonly primitive = 'triangles';
  readonly isInstanced = false;
  readonly material: number;
  readonly node: number;
  readonly object: Mesh<BufferGeometry, Material[]>;

  constructor(
    private readonly parts: Part[],
    private readonly index: BufferAttribute,
    attributes: Attributes,
  ) {
    this.material = parts.at(0)?.material ?? 0;
    this.node = parts.at(0)?.node ?? 0;
    const geometry = Object.assign(new BufferGeometry(), { index, attributes: { ...attributes } });
    this.object = Object.assign(new Mesh<BufferGeometry, Material[]>(geometry, []), { frustumCulled: false });
    this.pose();
  }

  showOnly(isShown: Visibility): void {
    const { geometry } = this.object;
    geometry.clearGroups();
    for (const { firstTriangle, triangleCount } of this.parts.filter(isShown)) {
      const last = geometry.groups.at(-1);
      if (last && last.start + last.count === 3 * firstTriangle) last.count += 3 * triangleCount;
      else geometry.addGroup(3 * firstTriangle, 3 * triangleCount, 0);
    }
  }

  /** three.js sorts see-through meshes by the centres of their spheres. */
  pose(): void {
    const { geometry } = this.object;
    const points = this.parts.slice(0, 1).flatMap((part) => {
      const corners = indicesOf(this.index.array as Uint32Array, part);
      return Array.from({ length: CENTRE_SAMPLES }, (_, step) => {
        const vertex = corners[Math.floor((step * corners.length) / CENTRE_SAMPLES)];
        return new Vector3().fromBufferAttribute(geometry.attributes.position, vertex);
      });
    });
    geometry.boundingSphere = new Sphere().setFromPoints(points);
  }
}
