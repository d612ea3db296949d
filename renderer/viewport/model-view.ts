import { BufferAttribute, BufferGeometry, Group, Mesh, Sphere, Vector3, type ShaderMaterial } from 'three';
import { viewBin } from '../../core/formats/bin/view-bin.ts';
import { centreOf, radiusAbout, type Bounds } from '../../core/model/bounds.ts';
import { SLOTS } from '../../core/model/material.ts';
import type { SceneMaterial } from '../../core/protocol.ts';
import { uvAttributeOf } from './ship-material.ts';

/** A model's geometry on the GPU: one set of buffers, and one draw call for each material. */
export class ModelView extends Group {
  readonly key: string;
  readonly bounds: Bounds;
  /** In model units. */
  readonly sphere: Sphere;
  private readonly uvSets: BufferAttribute[];
  private readonly meshes = new Map<number, Mesh<BufferGeometry, ShaderMaterial>>();

  constructor(key: string, bytes: Uint8Array, bounds: Bounds) {
    super();
    const { mesh, parts } = viewBin(bytes);
    const centre = centreOf(bounds);
    this.key = key;
    this.bounds = bounds;
    this.sphere = new Sphere(new Vector3(...centre), radiusAbout(centre, mesh.positions) || 1);
    this.uvSets = mesh.uvSets.map((uvs) => new BufferAttribute(uvs, 2));

    const index = new BufferAttribute(mesh.indices, 1);
    const shared = {
      position: new BufferAttribute(mesh.positions, 3),
      normal: new BufferAttribute(mesh.normals, 3),
      ...(mesh.tangents && { tangent: new BufferAttribute(mesh.tangents, 4) }),
      // Every set stays attached under a name of its own, so that disposing frees one that no map reads any more.
      ...Object.fromEntries(this.uvSets.map((uvs, set) => [set === 0 ? 'uv' : `set${set}`, uvs])),
    };
    for (const { material, firstTriangle, triangleCount } of parts) {
      const drawn = this.meshes.get(material) ?? this.addMesh(material, index, shared, 3 * firstTriangle);
      drawn.geometry.drawRange.count += 3 * triangleCount;
    }
  }

  get materials(): ShaderMaterial[] {
    return [...this.meshes.values()].map(({ material }) => material);
  }

  dress(materials: SceneMaterial[], create: (material: SceneMaterial) => ShaderMaterial): void {
    for (const [index, mesh] of this.meshes) {
      mesh.material = create(materials[index]);
      for (const slot of SLOTS) {
        const uvs = this.uvSets[materials[index].maps[slot]?.uv ?? -1];
        if (uvs) mesh.geometry.setAttribute(uvAttributeOf(slot), uvs);
        else mesh.geometry.deleteAttribute(uvAttributeOf(slot));
      }
    }
  }

  disposeGeometry(): void {
    for (const { geometry } of this.meshes.values()) geometry.dispose();
  }

  private addMesh(material: number, index: BufferAttribute, shared: BufferGeometry['attributes'], start: number): Mesh {
    const geometry = Object.assign(new BufferGeometry(), {
      index,
      attributes: { ...shared },
      drawRange: { start, count: 0 },
      boundingSphere: this.sphere,
    });
    const mesh = Object.assign(new Mesh<BufferGeometry, ShaderMaterial>(geometry), { frustumCulled: false });
    this.meshes.set(material, mesh);
    this.add(mesh);
    return mesh;
  }
}
