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

/** Gives a vertex the heaviest of these weights, by joint. */
export function storeInfluences(influences: Map<number, number>, sets: JointSet[], vertex: number): void {
  const heaviest = [...influences].sort((a, b) => b[1] - a[1]);
  const total = heaviest.reduce((sum, [, weight], at) => (at < 4 ? sum + weight : sum), 0);
  for (let slot = 0; slot < 4 * sets.length; slot++) {
    const [joint, weight] = heaviest.at(slot) ?? [0, 0];
    const { joints, weights } = sets[slot >> 2];
    joints[4 * vertex + (slot & 3)] = joint;
    weights[4 * vertex + (slot & 3)] = weight && weight / total;
  }
}
