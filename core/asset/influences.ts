import { spread } from '../geometry/attribute.ts';
import { MOST_INFLUENCES } from '../model/skin.ts';
import type { Surface } from './asset.ts';

/** More than a model keeps, so that `buildModel` can tell when some are lost. */
const MOST_SLOTS = MOST_INFLUENCES + 4;

/** Collects the joints of each vertex, from weights that come in any order. */
export class Influences {
  private slots = 4;
  private joints: Float32Array;
  private weights: Float32Array;

  constructor(private readonly vertices: number) {
    this.joints = new Float32Array(this.slots * vertices);
    this.weights = new Float32Array(this.slots * vertices);
  }

  add(vertex: number, joint: number, weight: number): void {
    if (weight > 0 && this.slots < MOST_SLOTS && this.weights[this.slots * (vertex + 1) - 1] > 0) this.widen();
    const { slots, weights } = this;
    let lightest = slots * vertex;
    for (let at = lightest + 1; at < slots * (vertex + 1); at++) if (weights[at] < weights[lightest]) lightest = at;
    if (!(weight > weights[lightest])) return;
    this.joints[lightest] = joint;
    weights[lightest] = weight;
  }

  /** Gives the vertices that have no joint this one. */
  fill(joint: number): void {
    for (let vertex = 0; vertex < this.vertices; vertex++)
      if (this.weights[this.slots * vertex] === 0) this.add(vertex, joint, 1);
  }

  /** The skin of a surface whose vertices are these. */
  of(rows: Int32Array): Surface['skin'] {
    const [joints, weights] = [this.joints, this.weights].map((values) => spread({ size: this.slots, values, rows }));
    return { joints, weights };
  }

  private widen(): void {
    const [narrow, wide] = [this.slots, this.slots + 4];
    [this.joints, this.weights] = [this.joints, this.weights].map((values) => {
      const wider = new Float32Array(wide * this.vertices);
      for (let at = 0; at < values.length; at++) wider[wide * Math.floor(at / narrow) + (at % narrow)] = values[at];
      return wider;
    });
    this.slots = wide;
  }
}
