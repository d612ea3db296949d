import { distanceBetween, squaredDistanceToTriangle } from '../geometry/measure.ts';
import { boundsOf, diagonalOf } from '../model/bounds.ts';

const LEAF = 4;
const CELL_BITS = 9;
/** A key is a place on the curve times this, plus a triangle's number. */
const NUMBERS = 2 ** 26;

const SAMPLES = 2000;
/** A vertex strays if it is this many times farther off than nine in ten are, and at least this share of the size. */
const [UNUSUAL, VISIBLE] = [3, 0.01];
/** Of the strays, only the farthest are looked at. */
const MOST_STRAYS = 4096;

export interface Deviation {
  /** How far the farthest point lies from the triangles. */
  error: number;
  /** The farthest point of each part that the triangles have lost, the worst first. */
  strays: number[];
}

/** `triangles` have nine floats each. */
export function deviationOf(points: Float32Array, triangles: Float32Array): Deviation {
  const tree = new TriangleTree(triangles);
  const count = points.length / 3;
  const squaredAt = (point: number, enough: number): number =>
    tree.squaredDistance(points[3 * point], points[3 * point + 1], points[3 * point + 2], enough);
  const samples = new Float32Array(SAMPLES).map((_, at) => squaredAt(Math.floor((at * count) / SAMPLES), 0)).sort();
  const usual = Math.max(UNUSUAL ** 2 * samples[0.9 * SAMPLES], (VISIBLE * diagonalOf(boundsOf(points))) ** 2);
  const far: { point: number; distance: number }[] = [];
  let most = 0;
  for (let point = 0; point < count; point++) {
    const squared = squaredAt(point, Math.min(most, usual));
    if (squared > usual) far.push({ point, distance: Math.sqrt(squared) });
    most = Math.max(most, squared);
  }
  const strays: typeof far = [];
  for (const each of far.sort((a, b) => b.distance - a.distance).slice(0, MOST_STRAYS))
    if (strays.every(({ point, distance }) => distanceBetween(points, point, each.point) > distance)) strays.push(each);
  return { error: Math.sqrt(most), strays: strays.map(({ point }) => point) };
}

/** The triangles along a Morton curve, under a full binary tree of boxes. Node n has the children 2n and 2n + 1. */
class TriangleTree {
  private readonly order: Uint32Array;
  private readonly firstLeaf: number;
  private readonly boxes: Float32Array;
  private readonly stack = new Uint32Array(64);
  /** Neighbouring vertices are mostly near the same triangle. */
  private last = 0;

  constructor(private readonly corners: Float32Array) {
    const { min, max } = boundsOf(corners);
    const scale = (2 ** CELL_BITS - 1) / (Math.max(...max.map((most, axis) => most - min[axis])) || 1);
    const keys = new Float64Array(corners.length / 9).map((_, triangle) => {
      let code = 0;
      for (let axis = 0, at = 9 * triangle; axis < 3; axis++, at++) {
        const cell = ((corners[at] + corners[at + 3] + corners[at + 6]) / 3 - min[axis]) * scale;
        for (let bit = 0; bit < CELL_BITS; bit++) code |= ((cell >> bit) & 1) << (3 * bit + axis);
      }
      return code * NUMBERS + triangle;
    });
    this.order = Uint32Array.from(keys.sort(), (key) => key % NUMBERS);
    this.firstLeaf = 2 ** Math.ceil(Math.log2(Math.ceil(keys.length / LEAF)));
    const boxes = (this.boxes = new Float32Array(12 * this.firstLeaf).map((_, at) => (at % 6 < 3 ? 1 : -1) / 0));
    this.order.forEach((triangle, place) => {
      const box = 6 * (this.firstLeaf + Math.floor(place / LEAF));
      for (let at = 0; at < 9; at++) {
        boxes[box + (at % 3)] = Math.min(boxes[box + (at % 3)], corners[9 * triangle + at]);
        boxes[box + 3 + (at % 3)] = Math.max(boxes[box + 3 + (at % 3)], corners[9 * triangle + at]);
      }
    });
    for (let node = this.firstLeaf - 1; node > 0; node--)
      for (let lane = 0; lane < 6; lane++)
        boxes[6 * node + lane] = (lane < 3 ? Math.min : Math.max)(boxes[12 * node + lane], boxes[12 * node + 6 + lane]);
  }

  /** It stops at the first triangle that is within `enough`. */
  squaredDistance(x: number, y: number, z: number, enough: number): number {
    const { stack, order, firstLeaf, corners } = this;
    let least = squaredDistanceToTriangle(corners, 9 * this.last, x, y, z);
    stack[0] = 1;
    for (let depth = 1; depth > 0 && least > enough;) {
      const node = stack[--depth];
      if (this.toBox(node, x, y, z) >= least) continue;
      if (node < firstLeaf) {
        const nearer = 2 * node + Number(this.toBox(2 * node + 1, x, y, z) < this.toBox(2 * node, x, y, z));
        stack[depth++] = nearer ^ 1;
        stack[depth++] = nearer;
        continue;
      }
      for (let at = LEAF * (node - firstLeaf), end = Math.min(at + LEAF, order.length); at < end; at++) {
        const squared = squaredDistanceToTriangle(corners, 9 * order[at], x, y, z);
        if (squared >= least) continue;
        least = squared;
        this.last = order[at];
      }
    }
    return least;
  }

  private toBox(node: number, x: number, y: number, z: number): number {
    const { boxes } = this;
    const dx = Math.max(boxes[6 * node] - x, x - boxes[6 * node + 3], 0);
    const dy = Math.max(boxes[6 * node + 1] - y, y - boxes[6 * node + 4], 0);
    const dz = Math.max(boxes[6 * node + 2] - z, z - boxes[6 * node + 5], 0);
    return dx * dx + dy * dy + dz * dz;
  }
}
