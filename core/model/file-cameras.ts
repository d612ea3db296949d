import { distinctNames } from './distinct-names.ts';
import type { SceneNode } from './model.ts';

/** What a glTF's node is called when it has no name. */
const UNNAMED = /^(Node \d+)?$/;

const cameraNodesOf = (nodes: SceneNode[]): number[] => [...nodes.keys()].filter((node) => nodes[node].camera);

/** Each goes by its node's name, which is the one that an artist sees. */
export function cameraNamesOf(nodes: SceneNode[]): string[] {
  const names = cameraNodesOf(nodes).map((node, at) => {
    const { name, camera } = nodes[node];
    return UNNAMED.test(name) ? (camera?.name ?? `Camera ${at}`) : name;
  });
  return distinctNames(names);
}

/** By name, or else by number from 0. It is -1 for no camera. */
export function cameraNumberOf(names: string[], choice: string): number {
  const isNumber = !names.includes(choice) && /^\d+$/.test(choice) && Number(choice) < names.length;
  return isNumber ? Number(choice) : names.indexOf(choice);
}

export function findCameraNode(nodes: SceneNode[], choice: string): number | undefined {
  return cameraNodesOf(nodes)[cameraNumberOf(cameraNamesOf(nodes), choice)];
}
