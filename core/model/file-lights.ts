import { hiddenOf } from './hidden.ts';
import type { SceneNode } from './model.ts';

/** Each costs every shader uniforms, and time to compile. */
export const MOST_LIT = 64;

/** The nodes whose lights shine: those that the file neither hides nor has turned down to nothing. */
export function shiningNodesOf(nodes: SceneNode[]): number[] {
  const hidden = hiddenOf(nodes);
  return [...nodes.keys()].filter((node) => {
    const { light } = nodes[node];
    return light && !hidden[node] && light.intensity * Math.max(...light.colour) > 0;
  });
}
