import { countingUp } from './attribute.ts';

/** Union and find. Each set is known by its lowest member. */
export class DisjointSets {
  private readonly parents: Uint32Array;

  constructor(count: number) {
    this.parents = countingUp(count);
  }

  find(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(a: number, b: number): void {
    const first = this.find(a);
    const second = this.find(b);
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }

  /** The corners of each triangle come into one set. */
  joinTriangles(indices: Uint32Array): this {
    for (let at = 0; at < indices.length; at += 3) {
      this.join(indices[at], indices[at + 1]);
      this.join(indices[at], indices[at + 2]);
    }
    return this;
  }
}
