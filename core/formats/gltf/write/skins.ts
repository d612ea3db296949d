import type { mat4 } from 'gl-matrix';
import { InputError } from '../../../diagnostic.ts';
import { getOrInsert } from '../../../memoize.ts';
import { identity, inverseOf, matrixOf, product } from '../../../model/frame.ts';
import type { Joint, Mesh, Model } from '../../../model/model.ts';
import { setsOf, type JointSet } from '../../../model/skin.ts';
import type { PlacedNode } from './hierarchy.ts';
import { append } from './buffer.ts';
import type { Output } from './output.ts';

/** Stands for the mesh's own node, which the vertices with no weights follow. */
const OWN_NODE = -1;
const MOST_JOINTS = 65_536;

/** Makes the skins of a GLB. Meshes that are bound alike share one. */
export class Skins {
  private readonly joints: Joint[];
  private readonly isOneRig: boolean;
  private readonly known = new Map<string, number>();

  constructor(
    private readonly output: Output,
    private readonly model: Model,
    private readonly nodes: PlacedNode[],
  ) {
    this.joints = model.joints ?? [];
    this.isOneRig = new Set(this.joints.map(({ node }) => node)).size === this.joints.length;
  }

  /** With one rig, every skin lists all of it, the bones that move no vertex too. The places of a mesh may each have one. */
  alwaysListed(isShared: boolean): Iterable<number> {
    return this.isOneRig && !isShared ? this.joints.keys() : [];
  }

  /** The skin for a node whose vertices are in `space`. */
  add(owner: number, listed: number[], space: mat4): number {
    const key = JSON.stringify([listed, space, listed.includes(OWN_NODE) && owner]);
    return getOrInsert(this.known, key, () => this.create(owner, listed, space));
  }

  private create(owner: number, listed: number[], space: mat4): number {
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
      matrices.set(product(inverseOf(world), this.moveAtRest(joint), space), 16 * place);
      matrices[16 * place + 15] = 1;
    }
    return append(output.lists.skins, { joints, inverseBindMatrices: output.addAccessor('MAT4', matrices) });
  }

  private moveAtRest(joint: number): mat4 {
    if (joint === OWN_NODE) return identity();
    const { node, inverseBind } = this.joints[joint];
    return product(matrixOf(this.model.nodes[node].frame), matrixOf(inverseBind));
  }
}

/** The joints that a skin for these meshes must list, by which they are renumbered. Undefined if no vertex has a weight. */
export function listJoints(meshes: Mesh[], alwaysListed: Iterable<number>): number[] | undefined {
  const skins = meshes.flatMap(({ skin }) => (skin ? [setsOf(skin)] : []));
  if (!skins.some(([{ weights }]) => weights.some((weight) => weight > 0))) return undefined;

  for (const sets of skins) tidy(sets);
  const used = new Set(alwaysListed);
  for (const { joints, weights } of skins.flat()) joints.forEach((joint, at) => weights[at] > 0 && used.add(joint));
  if (used.size > MOST_JOINTS) throw new InputError(`a GLB holds at most ${MOST_JOINTS} joints in a skin`);
  const listed = [...used].sort((a, b) => a - b);
  const places = new Map(listed.map((joint, place) => [joint, place]));
  for (const { joints, weights } of skins.flat())
    joints.forEach((joint, at) => (joints[at] = weights[at] > 0 ? (places.get(joint) ?? 0) : 0));
  return listed;
}

/** glTF wants each joint named once in a vertex, and weights that add up to 1. */
function tidy(sets: JointSet[]): void {
  const size = 4 * sets.length;
  const [joints, weights] = [new Float32Array(size), new Float32Array(size)];
  for (let first = 0; first < sets[0].weights.length; first += 4) {
    let total = 0;
    for (let slot = 0; slot < size; slot++) {
      const weight = Math.max(sets[slot >> 2].weights[first + (slot & 3)], 0);
      joints[slot] = sets[slot >> 2].joints[first + (slot & 3)];
      weights[slot] = 0;
      weights[joints.indexOf(joints[slot])] += weight;
      total += weight;
    }
    for (let slot = 0; slot < size; slot++)
      sets[slot >> 2].weights[first + (slot & 3)] = total && weights[slot] / total;
    if (total === 0) [sets[0].joints[first], sets[0].weights[first]] = [OWN_NODE, 1];
  }
}
