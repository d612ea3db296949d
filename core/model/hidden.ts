import { inherited } from './inherited.ts';
import type { SceneNode } from './model.ts';

/** By node: whether the file hides it, or a node above it. */
export function hiddenOf(nodes: SceneNode[]): boolean[] {
  return inherited(nodes, ({ isHidden }) => isHidden || undefined).map(Boolean);
}
