import type { SceneNode } from './model.ts';

/** By node: its own value, or else that of the nearest node above it that has one. */
export function inherited<Value>(
  nodes: SceneNode[],
  own: (node: SceneNode, at: number) => Value | undefined,
): (Value | undefined)[] {
  const values: (Value | undefined)[] = [];
  for (const [at, node] of nodes.entries()) values.push(own(node, at) ?? values[node.parent]);
  return values;
}
