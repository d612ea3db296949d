import type { GLTF } from '@gltf-transform/core';
import type { Asset } from '../../asset/asset.ts';
import { levelName, withoutLevel } from '../../model/levels.ts';
import { isHidden } from './details.ts';
import { LOD } from './extensions.ts';
import type { GltfAsset } from './read-gltf.ts';

/** Each list of nodes that share a parent or a scene. */
export const siblingListsIn = ({ nodes = [], scenes = [] }: GLTF.IGLTF): number[][] =>
  [...scenes.map((scene) => scene.nodes), ...nodes.map((node) => node.children)].filter((list) => list !== undefined);

/**
 * For each node that has levels of detail, those that take its place from level 1 on. Either its `MSFT_lod` lists them,
 * or it is `NAME_LOD0`, and they follow it among its siblings, hidden, as `NAME_LOD1` and so on.
 */
export function lowerLevelsIn(json: GLTF.IGLTF): Map<number, number[]> {
  const { nodes = [] } = json;
  const levels = new Map<number, number[]>();
  for (const [first, { extensions }] of nodes.entries()) {
    const ids = (extensions?.[LOD] as { ids?: unknown } | undefined)?.ids;
    if (Array.isArray(ids)) levels.set(first, ids.filter(Number.isInteger));
  }
  for (const siblings of siblingListsIn(json)) {
    for (const [at, first] of siblings.entries()) {
      let count = 1;
      while (isLevelOf(nodes[first], nodes[siblings[at + count]], count)) count++;
      if (count > 1) levels.set(first, siblings.slice(at + 1, at + count));
    }
  }
  return levels;
}

/** With the first. Only a glTF holds more than that. */
export function levelCountOf(asset?: Asset | GltfAsset): number {
  const lists = asset && 'gltf' in asset ? [...lowerLevelsIn(asset.gltf.json).values()] : [];
  return 1 + lists.reduce((most, { length }) => Math.max(most, length), 0);
}

function isLevelOf(first: GLTF.INode, node: GLTF.INode | undefined, level: number): boolean {
  if (!node || !isHidden(node) || node.children || node.mesh === undefined || first.mesh === undefined) return false;
  const object = withoutLevel(String(first.name));
  return first.name === levelName(object, 0) && node.name === levelName(object, level);
}

/** Gives each node the mesh of one of its lower levels, or of the lowest that it has. */
export function showLevel(json: GLTF.IGLTF, level: number): void {
  const { nodes = [] } = json;
  for (const [first, levels] of lowerLevelsIn(json)) {
    const lower = nodes[levels.slice(0, level).at(-1) ?? -1] as GLTF.INode | undefined;
    if (lower?.mesh !== undefined) nodes[first].mesh = lower.mesh;
  }
}
