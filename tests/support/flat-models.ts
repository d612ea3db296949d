import { createMaterial } from '../../core/model/material.ts';
import { IDENTITY_FRAME, type Model } from '../../core/model/model.ts';

/** A model with an object for each list of corners, nine numbers a triangle. Normals are +Z, and u, v are x, y. */
export function modelOf(...objects: number[][]): Model {
  const positions = Float32Array.from(objects.flat());
  const vertices = positions.length / 3;
  let triangles = 0;
  return {
    mesh: {
      positions,
      normals: positions.map((_, at) => Number(at % 3 === 2)),
      uvSets: [new Float32Array(2 * vertices).map((_, at) => positions[3 * (at >> 1) + (at & 1)])],
      indices: new Uint32Array(vertices).map((_, vertex) => vertex),
    },
    parts: objects.map(({ length }, node) => {
      const firstTriangle = triangles;
      triangles += length / 9;
      return { node, material: 0, firstTriangle, triangleCount: length / 9, uvSetMask: 1 };
    }),
    nodes: objects.map((_, node) => ({
      name: `Object ${node}`,
      parent: -1,
      isObject: true,
      frame: [...IDENTITY_FRAME],
    })),
    materials: [createMaterial('paint')],
  };
}

/** Two triangles that face +Z. */
export function rectangle(left: number, bottom: number, right: number, top: number) {
  return [left, bottom, 0, right, bottom, 0, right, top, 0, left, bottom, 0, right, top, 0, left, top, 0];
}
