import { atRest } from '../animation/pose-mesh.ts';
import { boundsOf, type Bounds } from '../model/bounds.ts';
import type { Model } from '../model/model.ts';

export interface ModelSummary {
  triangles: number;
  vertices: number;
  objects: number;
  bounds: Bounds;
}

export function summarise(model: Model): ModelSummary {
  const { mesh, nodes } = atRest(model);
  return {
    triangles: mesh.indices.length / 3,
    vertices: mesh.positions.length / 3,
    objects: nodes.filter((node) => node.isObject).length,
    bounds: boundsOf(mesh.positions),
  };
}
