import type { GLTF } from '@gltf-transform/core';
import { LOD } from './extensions.ts';

/** The nodes that take a node's place, from level 1 on. */
export function lowerLevelsOf({ extensions }: GLTF.INode): number[] {
  const ids = (extensions?.[LOD] as { ids?: unknown } | undefined)?.ids;
  return Array.isArray(ids) ? ids.filter(Number.isInteger) : [];
}

/** Gives each node the mesh of one of its lower levels, or of the lowest that it has. */
export function showLevel({ nodes = [] }: GLTF.IGLTF, level: number): void {
  for (const node of nodes) {
    const lower = nodes[lowerLevelsOf(node).slice(0, level).at(-1) ?? -1] as GLTF.INode | undefined;
    if (lower?.mesh !== undefined) Object.assign(node, { name: lower.name, mesh: lower.mesh });
  }
}
