import type { mat4 } from 'gl-matrix';
import { InputError } from '../../../diagnostic.ts';
import { getOrInsert } from '../../../memoize.ts';
import { inverseOf, matrixOf, product } from '../../../model/frame.ts';
import type { Joint, Mesh, Model, Skin } from '../../../model/model.ts';
import type { PlacedNode } from './hierarchy.ts';
import { append } from './buffer.ts';
import type { Output } from './output.ts';

/** Stands for the mesh's own node, which the vertices with no weights follow. */
const OWN_NODE = -1;
const MOST_JOINTS = 65_536;

/** Makes the skins of a GLB. Meshes that are bound alike share one. */
export class Skins {
  private readonly joints: Joint[];
  /** With one rig, every skin lists all of it, the bones that move no vertex too. */
  private readonly alwaysListed: number[];
  private readonly known = new Map<string, number>();

  constructor(
    private readonly output: Output,
    private readonly model: Model,
    private readonly nodes: PlacedNode[],
  ) {
    this.joints = model.joints ?? [];
    const isOneRig = new Set(this.joints.map(({ node }) => node)).size === this.joints.length;
    this.alwaysListed = isOneRig ? [...this.joints.keys()] : [];
  }

  /** Gives a node its skin, and renumbers the joints in its pieces. False if no vertex has a weight. */
  bind(node: number, pieces: Mesh[]): boolean {
    const influences = pieces.flatMap(({ skin }) => skin ?? []);
    if (!influences.some(({ weights }) => weights.some((weight) => weight > 0))) return false;

    const used = new Set(this.alwaysListed);
    for (const each of influences) {
      tidy(each);
      each.joints.forEach((joint, at) => each.weights[at] > 0 && used.add(joint));
    }
    if (used.size > MOST_JOINTS) throw new InputError(`a GLB holds at most ${MOST_JOINTS} joints in a skin`);
    const listed = [...used].sort((a, b) => a - b);
    const places = new Map(listed.map((joint, place) => [joint, place]));
    for (const { joints, weights } of influences) {
      joints.forEach((joint, at) => (joints[at] = weights[at] > 0 ? (places.get(joint) ?? 0) : 0));
    }

    const key = JSON.stringify([listed, this.nodes[node].world, used.has(OWN_NODE) && node]);
    const skin = getOrInsert(this.known, key, () => this.create(node, listed));
    this.output.lists.nodes[this.nodes[node].node].skin = skin;
    return true;
  }

  private create(owner: number, listed: number[]): number {
    const { output } = this;
    const joints: number[] = [];
    const matrices = new Float32Array(16 * listed.length);
    const taken = new Set<number>();
    for (const [place, joint] of listed.entries()) {
      const index = joint === OWN_NODE ? owner : this.joints[joint].node;
      const { node, world } = this.nodes[index];
      // A child stands in for a node that the skin has named already, which glTF forbids, and for one with morphs,
      // whose tracks three.js loses once it is a bone.
      const { name, morphWeights } = this.model.nodes[index];
      joints.push(taken.has(index) || morphWeights ? output.addNode({ name: `${name} (binding)` }, node) : node);
      taken.add(index);
      matrices.set(product(inverseOf(world), this.moveAtRest(joint), this.nodes[owner].world), 16 * place);
      matrices[16 * place + 15] = 1;
    }
    return append(output.lists.skins, { joints, inverseBindMatrices: output.addAccessor('MAT4', matrices) });
  }

  private moveAtRest(joint: number): mat4 {
    if (joint === OWN_NODE) return product();
    const { node, inverseBind } = this.joints[joint];
    return product(matrixOf(this.model.nodes[node].frame), matrixOf(inverseBind));
  }
}

/** glTF wants each joint named once in a vertex, and weights that add up to 1. */
function tidy({ joints, weights }: Skin): void {
  for (let first = 0; first < weights.length; first += 4) {
    let total = 0;
    for (let at = first; at < first + 4; at++) {
      const weight = Math.max(weights[at], 0);
      weights[at] = 0;
      weights[joints.indexOf(joints[at], first)] += weight;
      total += weight;
    }
    if (total === 0) [joints[first], weights[first]] = [OWN_NODE, 1];
    else for (let at = first; at < first + 4; at++) weights[at] /= total;
  }
}
