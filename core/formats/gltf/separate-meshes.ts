import type { GLTF } from '@gltf-transform/core';

/** Gives each node a mesh of its own. They share their accessors until a step changes one. */
export function separateMeshes({ nodes = [], meshes = [] }: GLTF.IGLTF): void {
  const taken = new Set<number>();
  for (const node of nodes) {
    if (node.mesh === undefined) continue;
    if (taken.has(node.mesh)) node.mesh = meshes.push(structuredClone(meshes[node.mesh])) - 1;
    taken.add(node.mesh);
  }
}
