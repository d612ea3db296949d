import type { GLTF } from '@gltf-transform/core';
import { memoize } from '../../memoize.ts';

/** Gives each node a mesh of its own. They share their bytes until a step changes one. */
export function separateMeshes({ nodes = [], meshes = [], accessors = [] }: GLTF.IGLTF): void {
  const taken = new Set<number>();
  for (const node of nodes) {
    if (node.mesh === undefined) continue;
    if (taken.has(node.mesh)) {
      const mesh = structuredClone(meshes[node.mesh]);
      // Primitives with the same accessors would be given one long list of all their new vertices.
      const copyOf = memoize((index: number) => accessors.push(structuredClone(accessors[index])) - 1);
      for (const { attributes } of mesh.primitives)
        if ('POSITION' in attributes) attributes.POSITION = copyOf(attributes.POSITION);
      node.mesh = meshes.push(mesh) - 1;
    }
    taken.add(node.mesh);
  }
}
