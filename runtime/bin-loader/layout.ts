import { BufferAttribute, type TypedArray } from 'three';
import { addClips } from '../../core/formats/gltf/write/clips.ts';
import { addHierarchy, type PlacedNode } from '../../core/formats/gltf/write/hierarchy.ts';
import { addMeshes } from '../../core/formats/gltf/write/meshes.ts';
import { Output } from '../../core/formats/gltf/write/output.ts';
import { mapsOf, tangentLayoutOf } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';

/**
 * A flat model as the nodes, meshes, skins and clips that its GLB would have. three.js wants them in that same shape,
 * so the GLB's writer works them out, and its arrays are taken as they are.
 */
export class Layout extends Output {
  /** By the model's nodes. */
  readonly placed: PlacedNode[];
  private readonly views: TypedArray[] = [];

  constructor(model: Model) {
    super();
    const nodes = (this.placed = addHierarchy(this, model));
    const materials = model.materials.map((source) => ({
      source,
      hasNormalMap: tangentLayoutOf(source) !== undefined,
      bakedUvs: [],
      uvSetsRead: Math.max(0, ...mapsOf(source).map(([, { uv }]) => uv + 1)),
    }));
    addClips(this, model, nodes, addMeshes(this, model, nodes, materials));
  }

  override addView(piece: ArrayBufferView): number {
    return this.views.push(piece as TypedArray) - 1;
  }

  valuesOf(accessor: number): TypedArray {
    const { bufferView, sparse, count } = this.lists.accessors[accessor];
    if (bufferView !== undefined) return this.views[bufferView];
    // Only the offsets of a morph are sparse.
    const dense = new Float32Array(3 * count);
    if (!sparse) return dense;
    const values = this.views[sparse.values.bufferView];
    this.views[sparse.indices.bufferView].forEach((vertex, at) =>
      dense.set(values.subarray(3 * at, 3 * at + 3), 3 * vertex),
    );
    return dense;
  }

  attributeOf(accessor: number): BufferAttribute {
    const values = this.valuesOf(accessor);
    return new BufferAttribute(values, values.length / this.lists.accessors[accessor].count);
  }
}
