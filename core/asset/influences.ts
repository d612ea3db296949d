import { spread } from '../geometry/attribute.ts';
import type { Surface } from './asset.ts';

/** More than a model keeps, so that `buildModel` can tell when some are lost. */
const SLOTS = 5;

/** Collects the heaviest joints of each vertex, from weights that come in any order. */
export class Influences {
  private readonly joints: Float32Array;
  private readonly weights: Float32Array;

  constructor(vertices: number) {
    this.joints = new Float32Array(SLOTS * vertices);
    this.weights = new Float32Array(SLOTS * vertices);
  }

  add(vertex: number, joint: number, weight: number): void {
    let lightest = SLOTS * vertex;
    for (let slot = 1; slot < SLOTS; slot++) {
      if (this.weights[SLOTS * vertex + slot] < this.weights[lightest]) lightest = SLOTS * vertex + slot;
    }
    if (!(weight > this.weights[lightest])) return;
    this.joints[lightest] = joint;
    this.weights[lightest] = weight;
  }

  /** Gives the vertices that have no joint this one. */
  fill(joint: number): void {
    for (let at = 0; at < this.weights.length; at += SLOTS) if (this.weights[at] === 0) this.add(at / SLOTS, joint, 1);
  }

  /** The skin of a surface whose vertices are these. */
  of(rows: Int32Array): Surface['skin'] {
    const [joints, weights] = [this.joints, this.weights].map((values) => spread({ size: SLOTS, values, rows }));
    return { joints, weights };
  }
}
