// The leaves of the tree that lie near one line. The lines of neighbouring texels start from these, and not from the root.

import { perLane } from './memory';
import { storeLanes } from './packing';
import { allX, allY, allZ, choose, lanesOf, least, minus, most, plus, scaled, splat, times } from './simd';
import { facetLanesOf, MAX_DEPTH, Node, nodeAt, ROOT, targetOf } from './tree';

/** With more, the root is the quicker start. */
export const MOST_LEAVES: i32 = 48;

/** The leaves' boxes and links, four to a node. */
const bundles = perLane(MOST_LEAVES / 4, offsetof<Node>());
const stack = perLane(3 * MAX_DEPTH + 8, 4);

let leafCount = 0;
let start = splat(0);
let end = splat(0);
/** Negative when there is no beam. */
let radius: f32 = -1;

/** Zero would make NaN of a box whose side the line lies in. */
export function inverseOf(direction: v128): v128 {
  const tiny = splat(1e-20);
  return f32x4.div(splat(1), choose(f32x4.lt(f32x4.abs(direction), tiny), tiny, direction));
}

export function dropBeam(): void {
  radius = -1;
}

function addLeaf(node: Node, child: i32): void {
  const to = bundles + (leafCount >> 2) * offsetof<Node>() + (leafCount & 3) * 4;
  const from = changetype<usize>(node) + child * 4;
  for (let field = 0; field < offsetof<Node>(); field += 16) store<i32>(to + field, load<i32>(from + field));
  leafCount++;
}

/** The line goes `length` either way from its origin, and the beam is `width` wider along each axis. */
export function aimBeam(origin: v128, direction: v128, length: f32, width: f32): void {
  const inverse = inverseOf(direction);
  const above = plus(origin, splat(width));
  const below = minus(origin, splat(width));
  dropBeam();
  leafCount = 0;
  store<i32>(stack, ROOT);
  for (let top = stack + 4; top > stack;) {
    top -= 4;
    const node = nodeAt(targetOf(load<i32>(top)));
    const x0 = times(minus(node.lowX, allX(above)), allX(inverse));
    const x1 = times(minus(node.highX, allX(below)), allX(inverse));
    const y0 = times(minus(node.lowY, allY(above)), allY(inverse));
    const y1 = times(minus(node.highY, allY(below)), allY(inverse));
    const z0 = times(minus(node.lowZ, allZ(above)), allZ(inverse));
    const z1 = times(minus(node.highZ, allZ(below)), allZ(inverse));
    const entry = most(most(least(x0, x1), least(y0, y1)), most(least(z0, z1), splat(-length)));
    const exit = least(least(most(x0, x1), most(y0, y1)), least(most(z0, z1), splat(length)));
    const lanes = lanesOf(v128.andnot(f32x4.le(entry, exit), i32x4.eq(node.links, i32x4.splat(0))));
    const inner = lanes & lanesOf(i32x4.eq(v128.and(node.links, i32x4.splat(facetLanesOf(-1))), i32x4.splat(0)));
    storeLanes(top, node.links, inner);
    top += popcnt(inner) * 4;
    if (leafCount + popcnt(lanes ^ inner) > MOST_LEAVES) return;
    for (let leaves = lanes ^ inner; leaves !== 0; leaves &= leaves - 1) inline.always(addLeaf(node, ctz(leaves)));
  }
  start = minus(origin, scaled(direction, length));
  end = plus(origin, scaled(direction, length));
  radius = 0.99 * width;
}

/** Whether the line from `first` to `last` runs within the beam. */
export function isInBeam(first: v128, last: v128): bool {
  const gaps = most(f32x4.abs(minus(first, start)), f32x4.abs(minus(last, end)));
  return (lanesOf(f32x4.le(gaps, splat(radius))) & 7) === 7;
}

/** Appends the links of the beam's leaves that a line enters to a list, and returns its new end. */
export function enterBeam(top: usize, origin: v128, inverse: v128, from: v128, to: v128): usize {
  for (let first = 0; first < leafCount; first += 4) {
    const node = changetype<Node>(bundles + (first >> 2) * offsetof<Node>());
    const entered = node.crossingsOf(origin, inverse, from, to);
    const lanes = lanesOf(entered) & ((1 << min(4, leafCount - first)) - 1);
    storeLanes(top, node.links, lanes);
    top += popcnt(lanes) * 4;
  }
  return top;
}
