import type { SceneNode } from './model.ts';

/** By node: whether the file hides it, or a node above it. */
export function hiddenOf(nodes: SceneNode[]): boolean[] {
  const hidden: boolean[] = [];
  for (const { isHidden, parent } of nodes) hidden.push(isHidden === true || (parent >= 0 && hidden[parent]));
  return hidden;
}
