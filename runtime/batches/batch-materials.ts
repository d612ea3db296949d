import { Matrix4, Vector3, type Material } from 'three';
import { getOrInsert } from '../../core/memoize.ts';
import { matrixOf } from '../../core/model/frame.ts';
import type { Model } from '../../core/model/model.ts';
import { hasVolume } from '../../core/model/glass.ts';
import type { Batch, Drawing } from './batch.ts';

/** For the lit picture, and for the channel views and the probe. They may be the same. */
export interface BatchMaterials {
  lit: Material;
  inspected: Material;
}

export function drawingOf({ materials, mesh, nodes }: Model, batch: Batch): Drawing {
  const { material, primitive, isInstanced, node, object } = batch;
  return {
    primitive,
    isInstanced,
    hasAlphas: object.geometry.attributes.color.itemSize === 4,
    hasTangents: mesh.tangents !== undefined,
    scale: hasVolume(materials[material]) ? meanScaleOf(nodes[node].frame) : 1,
  };
}

/** One for each batch. Those that are alike in material and in how they are drawn share it. */
export function materialsFor<Made>(
  model: Model,
  batches: Batch[],
  create: (material: number, drawing: Drawing) => Made,
): Made[] {
  const made = new Map<string, Made>();
  return batches.map((batch) => {
    const [{ material }, drawing] = [batch, drawingOf(model, batch)];
    return getOrInsert(made, JSON.stringify([material, drawing]), () => create(material, drawing));
  });
}

function meanScaleOf(frame: number[]): number {
  const { x, y, z } = new Vector3().setFromMatrixScale(new Matrix4().fromArray(matrixOf(frame)));
  return (x + y + z) / 3;
}
