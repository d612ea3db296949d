import { LOD, setExtension, VISIBILITY } from '../extensions.ts';
import type { Gltf } from '../gltf.ts';
import { lowerLevelsIn } from '../levels.ts';

/** Takes the lower levels of detail out of the scenes, and lists them in the `MSFT_lod` of their first. */
export function listLevels(gltf: Gltf): void {
  const { nodes = [] } = gltf.json;
  const unlisted = [...lowerLevelsIn(gltf.json)].filter(([first]) => !nodes[first].extensions?.[LOD]);
  if (unlisted.length === 0) return;
  takeOutOfScenes(gltf, new Set(unlisted.flatMap(([, ids]) => ids)));
  for (const [first, ids] of unlisted) setExtension(nodes[first], LOD, { ids });
  gltf.declare(LOD);
}

/** They need not be hidden any more. */
export function takeOutOfScenes(gltf: Gltf, lower: Set<number | undefined>): void {
  const { nodes = [], scenes = [] } = gltf.json;
  const others = (list: number[]): number[] => list.filter((node) => !lower.has(node));
  for (const scene of scenes) scene.nodes &&= others(scene.nodes);
  for (const [at, node] of nodes.entries()) {
    node.children &&= others(node.children);
    if (lower.has(at)) setExtension(node, VISIBILITY, undefined);
  }
  if (!nodes.some(({ extensions }) => extensions?.[VISIBILITY])) gltf.undeclare(VISIBILITY);
}
