import { boundsOf, type Bounds } from './bounds.ts';
import type { Model } from './model.ts';

export interface ModelSummary {
  triangles: number;
  vertices: number;
  objects: number;
  bounds: Bounds;
}

export function summarise({ mesh, nodes }: Model): ModelSummary {
  return {
    triangles: mesh.indices.length / 3,
    vertices: mesh.positions.length / 3,
    objects: nodes.filter((node) => node.isObject).length,
    bounds: boundsOf(mesh.positions),
  };
}
