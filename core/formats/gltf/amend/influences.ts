import type { GLTF } from '@gltf-transform/core';
import { JointSorter } from '../../../model/skin.ts';
import { FLOAT, greatestOf, type Values } from '../elements.ts';
import type { Gltf } from '../gltf.ts';
import { influenceSetsOf } from '../surfaces.ts';

/** The joints and the weights of a primitive, in all their sets. */
export class Influences {
  readonly accessors: [joints: GLTF.IAccessor, weights: GLTF.IAccessor][];
  private joints: Values[];
  private weights: Values[];
  /** What a weight of 1 is stored as, in each set. */
  private readonly ones: number[];
  private readonly gathered = new JointSorter();
  private isCopied = false;

  constructor(
    private readonly gltf: Gltf,
    attributes: Record<string, number>,
  ) {
    this.accessors = Array.from({ length: influenceSetsOf(attributes) }, (_, set) => [
      gltf.accessor(attributes[`JOINTS_${set}`]),
      gltf.accessor(attributes[`WEIGHTS_${set}`]),
    ]);
    this.joints = this.accessors.map(([joints]) => gltf.valuesOf(joints));
    this.weights = this.accessors.map(([, weights]) => gltf.valuesOf(weights));
    this.ones = this.accessors.map(([, { componentType }]) =>
      componentType === FLOAT ? 1 : greatestOf(componentType),
    );
  }

  get slots(): number {
    return 4 * this.accessors.length;
  }

  jointAt(vertex: number, slot: number): number {
    return this.joints[slot >> 2][4 * vertex + (slot & 3)];
  }

  weightAt(vertex: number, slot: number): number {
    return this.weights[slot >> 2][4 * vertex + (slot & 3)] / this.ones[slot >> 2];
  }

  /** Adds a share of a vertex's weights to those that are put next. */
  gather(vertex: number, share: number): void {
    for (let slot = 0; slot < this.slots; slot++) {
      const weight = share * this.weightAt(vertex, slot);
      if (weight > 0 && weight < Infinity) this.gathered.add(this.jointAt(vertex, slot), weight);
    }
  }

  /** Stores those that fit, so that they add up to 1. With none, the vertex follows `otherwise`, or stays as it is. */
  put(vertex: number, otherwise?: number): void {
    const heaviest = this.gathered.take(this.slots);
    if (heaviest.length === 0) {
      if (otherwise === undefined) return;
      heaviest.push([otherwise, 1]);
    }
    if (!this.isCopied)
      [this.joints, this.weights] = [this.joints, this.weights].map((sets) => sets.map((set) => set.slice()));
    this.isCopied = true;
    const total = heaviest.reduce((sum, [, weight]) => sum + weight, 0);
    let rest = 1;
    // The heaviest comes last, and takes what rounding has left.
    for (let slot = this.slots - 1; slot >= 0; slot--) {
      const [joint, weight] = heaviest.at(slot) ?? [0, 0];
      const [set, at] = [slot >> 2, 4 * vertex + (slot & 3)];
      const stored = this.ones[set] * (slot === 0 ? rest : weight && weight / total);
      this.weights[set][at] = this.ones[set] === 1 ? stored : Math.round(stored);
      this.joints[set][at] = this.weights[set][at] > 0 ? joint : 0;
      rest -= this.weightAt(vertex, slot);
    }
  }

  /** Says whether anything was put. */
  save(): boolean {
    for (const [set, [joints, weights]] of this.isCopied ? this.accessors.entries() : []) {
      this.gltf.setValues(joints, this.joints[set]);
      this.gltf.setValues(weights, this.weights[set]);
    }
    return this.isCopied;
  }
}
