/** Four floats a vertex in each: places in the model's `joints`, and their weights. */
export interface JointSet {
  joints: Float32Array;
  weights: Float32Array;
}

/** The heaviest four joints of each vertex, with weights that add up to 1. With all at 0, it follows its node. */
export interface Skin extends JointSet {
  /** The others, which only a GLB holds. Their weights are in proportion to the four's. */
  lighter?: JointSet[];
}

export const MOST_INFLUENCES = 32;

export const setsOf = (skin: Skin): JointSet[] => [skin, ...(skin.lighter ?? [])];

/** With room for this many joints a vertex. */
export function emptySkin(vertices: number, influences: number): Skin {
  const [first, ...lighter] = Array.from({ length: Math.max(1, Math.ceil(influences / 4)) }, () => ({
    joints: new Float32Array(4 * vertices),
    weights: new Float32Array(4 * vertices),
  }));
  return lighter.length > 0 ? { ...first, lighter } : first;
}

/** Gathers the joints of one vertex at a time, heaviest first. Of equal weights, the earlier stays ahead. */
export class JointSorter {
  private readonly joints: number[] = [];
  private readonly weights: number[] = [];
  private count = 0;

  /** Weights for one joint add up. */
  add(joint: number, weight: number): void {
    const { joints, weights } = this;
    let at = 0;
    while (at < this.count && joints[at] !== joint) at++;
    if (at < this.count) weight += weights[at];
    else this.count++;
    for (; at > 0 && weights[at - 1] < weight; at--) {
      joints[at] = joints[at - 1];
      weights[at] = weights[at - 1];
    }
    joints[at] = joint;
    weights[at] = weight;
  }

  /** The heaviest so many, as joint and weight, and starts afresh. */
  take(most: number): [joint: number, weight: number][] {
    const length = Math.min(this.count, most);
    this.count = 0;
    return Array.from({ length }, (_, at) => [this.joints[at], this.weights[at]]);
  }

  /** Gives a vertex as many as it has room for, and starts afresh. Tells how many there were. */
  store(sets: JointSet[], vertex: number): number {
    const { count } = this;
    let total = 0;
    for (let slot = 0; slot < Math.min(count, 4); slot++) total += this.weights[slot];
    for (let slot = 0; slot < 4 * sets.length; slot++) {
      const { joints, weights } = sets[slot >> 2];
      joints[4 * vertex + (slot & 3)] = slot < count ? this.joints[slot] : 0;
      weights[4 * vertex + (slot & 3)] = slot < count ? this.weights[slot] / total : 0;
    }
    this.count = 0;
    return count;
  }
}
