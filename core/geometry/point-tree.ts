import { countingUp } from './attribute.ts';

const LEAF_POINTS = 8;
const REMEMBERED_BITS = 14;

/** A balanced tree over points, which finds those along a segment however long it is and whichever way it runs. */
export class PointTree {
  /** Each node has a run of these, and gives half of it to each child. Node n has the children 2n and 2n + 1. */
  private readonly order: Uint32Array;
  /** By node: the least x, y and z, then the greatest. */
  private readonly boxes: Float32Array;
  private readonly axes: Uint8Array;
  private readonly splits: Float32Array;
  /** The search under way. */
  private readonly from = new Float64Array(3);
  private readonly to = new Float64Array(3);
  private reach = 0;
  private found: number[] = [];
  /** Recent searches that found nothing, by a hash: both points and the reach. Most edges are asked for twice. */
  private readonly misses = new Float64Array(3 << REMEMBERED_BITS).fill(-1);

  constructor(private readonly points: Float32Array) {
    const count = points.length / 3;
    const nodes = 2 ** Math.ceil(Math.log2(count / LEAF_POINTS + 1) + 1);
    this.order = countingUp(count);
    this.boxes = new Float32Array(6 * nodes);
    this.axes = new Uint8Array(nodes);
    this.splits = new Float32Array(nodes);
    this.build(1, 0, count);
  }

  /** The other points that lie within `reach` of the segment between two of them, and perhaps a few more. */
  along(first: number, second: number, reach: number): number[] {
    if (first > second) return this.along(second, first, reach);
    const { misses } = this;
    const slot = 3 * (Math.imul(Math.imul(first, 0x85ebca6b) ^ second, 0x9e3779b1) >>> (32 - REMEMBERED_BITS));
    if (misses[slot] === first && misses[slot + 1] === second && misses[slot + 2] >= reach) return [];

    for (let axis = 0; axis < 3; axis++) {
      this.from[axis] = this.points[3 * first + axis];
      this.to[axis] = this.points[3 * second + axis];
    }
    this.reach = reach;
    this.found = [];
    this.search(1, 0, this.order.length, first, second);
    if (this.found.length === 0) {
      misses[slot] = first;
      misses[slot + 1] = second;
      misses[slot + 2] = reach;
    }
    return this.found;
  }

  private search(node: number, start: number, end: number, first: number, second: number): void {
    const { from, to, reach, points, boxes } = this;
    while (end - start > LEAF_POINTS) {
      const axis = this.axes[node];
      const middle = (start + end) >> 1;
      const split = this.splits[node];
      const isLeft = from[axis] - reach <= split || to[axis] - reach <= split;
      const isRight = from[axis] + reach >= split || to[axis] + reach >= split;
      if (isLeft && isRight) {
        if (!this.crosses(boxes, 6 * node, 6 * node + 3)) return;
        this.search(2 * node, start, middle, first, second);
      }
      node = 2 * node + (isRight ? 1 : 0);
      if (isRight) start = middle;
      else end = middle;
    }
    if (!this.crosses(boxes, 6 * node, 6 * node + 3)) return;
    for (let at = start; at < end; at++) {
      const point = this.order[at];
      if (point !== first && point !== second && this.crosses(points, 3 * point, 3 * point)) this.found.push(point);
    }
  }

  /** Whether the segment meets the box between two corners, grown by the reach. */
  private crosses(corners: Float32Array, least: number, greatest: number): boolean {
    const { from, to, reach } = this;
    let enter = 0;
    let leave = 1;
    for (let axis = 0; axis < 3 && enter <= leave; axis++) {
      const run = to[axis] - from[axis] + 0;
      // Along an axis that the segment does not run on, these are infinite or NaN, and still compare rightly.
      const low = (corners[least + axis] - reach - from[axis]) / run;
      const high = (corners[greatest + axis] + reach - from[axis]) / run;
      const near = run < 0 ? high : low;
      const far = run < 0 ? low : high;
      if (near > enter) enter = near;
      if (far < leave) leave = far;
    }
    return enter <= leave;
  }

  private build(node: number, start: number, end: number): void {
    const { boxes } = this;
    let widest = -1;
    for (let axis = 0; axis < 3; axis++) {
      this.measure(6 * node + axis, start, end, axis);
      const width = boxes[6 * node + 3 + axis] - boxes[6 * node + axis];
      if (width <= widest) continue;
      widest = width;
      this.axes[node] = axis;
    }
    if (end - start <= LEAF_POINTS) return;
    const middle = (start + end) >> 1;
    this.splits[node] = this.select(middle, start, end - 1, this.axes[node]);
    this.build(2 * node, start, middle);
    this.build(2 * node + 1, middle, end);
  }

  /** Inside `build`, this loop made V8 drop its optimised code at every node. */
  private measure(side: number, start: number, end: number, axis: number): void {
    const { points, order, boxes } = this;
    boxes[side] = Infinity;
    boxes[side + 3] = -Infinity;
    for (let at = start; at < end; at++) {
      const value = points[3 * order[at] + axis];
      if (value < boxes[side]) boxes[side] = value;
      if (value > boxes[side + 3]) boxes[side + 3] = value;
    }
  }

  /** Hoare's selection: puts the point of this rank in its place, with no greater before it, and gives its value. */
  private select(rank: number, low: number, high: number, axis: number): number {
    const { points, order } = this;
    for (let seed = rank; low < high;) {
      // A mesh's points come in patterns that would defeat any fixed choice of pivot.
      seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
      const pivot = points[3 * order[low + (seed % (high - low + 1))] + axis];
      let left = low;
      let right = high;
      while (left <= right) {
        while (points[3 * order[left] + axis] < pivot) left++;
        while (points[3 * order[right] + axis] > pivot) right--;
        if (left > right) break;
        const held = order[left];
        order[left++] = order[right];
        order[right--] = held;
      }
      if (rank <= right) high = right;
      else if (rank >= left) low = left;
      else break;
    }
    return points[3 * order[rank] + axis];
  }
}
