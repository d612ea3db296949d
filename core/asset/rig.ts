import { mat4 } from 'gl-matrix';
import { InputError } from '../diagnostic.ts';
import { getOrInsert } from '../memoize.ts';
import { frameOf, identity, matrixOf, product, storableInverseOf } from '../model/frame.ts';
import type { Joint, SceneNode } from '../model/model.ts';
import { setsOf } from '../model/skin.ts';
import type { CompactSurface } from './compact-surface.ts';
import type { AssetJoint } from './asset.ts';

/** Where a skinned node's vertices are stored, and the number that each of its joints has in the model. */
export interface Binding {
  matrix: mat4;
  numbers: Map<number, number>;
}

/** Gathers the joints that vertices follow into the model's one list. */
export class Rig {
  readonly joints: Joint[] = [];
  private readonly numbers = new Map<string, number>();

  constructor(private readonly nodes: SceneNode[]) {}

  /** The bind shape is stored where the topmost joint puts it at rest, so it is as large as the rig. */
  bind(joints: AssetJoint[], inUse: Set<number>): Binding | undefined {
    const used = [...inUse].map((index) => {
      const joint = joints[index];
      if (!joint || !this.nodes[joint.node]) throw new InputError('a vertex follows a joint that is not there');
      const inverseBind = Array.from(joint.inverseBind) as mat4;
      if (inverseBind.length !== 16 || !Array.from(inverseBind).every(Number.isFinite))
        throw new InputError(`the bind matrix of the joint "${this.nodes[joint.node].name}" is not a number`);
      return { index, node: joint.node, inverseBind };
    });
    if (used.length === 0) return undefined;

    used.sort((a, b) => a.node - b.node);
    const atRest = used.map(({ node, inverseBind }) => product(matrixOf(this.nodes[node].frame), inverseBind));
    const matrix = atRest.find(storableInverseOf) ?? identity();
    const unplace = storableInverseOf(matrix) ?? identity();
    const numbers = used.map(({ index, node, inverseBind }): [number, number] => [
      index,
      this.numberOf({ node, inverseBind: frameOf(product(inverseBind, unplace)) }),
    ]);
    return { matrix, numbers: new Map(numbers) };
  }

  private numberOf(joint: Joint): number {
    const key = `${joint.node} ${joint.inverseBind.map(Math.fround).join()}`;
    return getOrInsert(this.numbers, key, () => this.joints.push(joint) - 1);
  }
}

export function jointsInUse(surfaces: CompactSurface[]): Set<number> {
  const used = new Set<number>();
  for (const { joints, weights } of surfaces.flatMap(({ skin }) => (skin ? setsOf(skin) : [])))
    for (let at = 0; at < weights.length; at++) if (weights[at] > 0) used.add(joints[at]);
  return used;
}
