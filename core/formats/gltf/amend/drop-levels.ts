import { LOD, setExtension } from '../extensions.ts';
import type { Gltf } from '../gltf.ts';
import { lowerLevelsIn } from '../levels.ts';
import { takeOutOfScenes } from './list-levels.ts';
import { Pruner } from './prune.ts';

/**
 * Takes the lower levels of detail out, and says whether there were any. Where other nodes or meshes follow theirs, they
 * are left unused, so that none is renumbered.
 */
export function dropLevels(gltf: Gltf): boolean {
  const { nodes = [], meshes = [], materials = [], animations = [] } = gltf.json;
  const lower = new Set<number | undefined>([...lowerLevelsIn(gltf.json).values()].flat());
  if (lower.size === 0) return false;
  const pruner = new Pruner(gltf);
  const spare = new Set(nodes.filter((_, at) => lower.has(at)).map(({ mesh }) => mesh));
  takeOutOfScenes(gltf, lower);
  for (const [at, node] of nodes.entries()) {
    if (node.extensions?.[LOD]) setExtension(node, LOD, undefined);
    if (lower.has(at)) nodes[at] = {};
    else spare.delete(node.mesh);
  }
  for (const clip of animations) clip.channels = clip.channels.filter(({ target }) => !lower.has(target.node));
  while (lower.has(nodes.length - 1)) nodes.pop();
  while (spare.has(meshes.length - 1)) meshes.pop();
  if (!materials.some(({ extensions }) => extensions?.[LOD])) gltf.undeclare(LOD);
  pruner.pruneGeometry();
  // Beside an unknown extension, that has pruned nothing.
  pruner.pruneOwn('accessors', 'bufferViews');
  return true;
}
