// Builds the tree on all threads at once. Which thread builds what changes where a node is stored, but not the tree.

import { findFacets, writeFacet } from './facets';
import { triangleCount } from './job';
import { perLane, shared } from './memory';
import { splat, wOf, xOf, yOf, zOf } from './simd';
import { LEAF_SIZE, leafLink, MAX_DEPTH, Node, nodeAt, nodeLink, ROOT } from './tree';
import { Run, RUN_BYTES, splitRun } from './tree-split';

/** A subtree that any thread may build. `count` is written last, and says that the rest can be read. */
@unmanaged
class Task {
  count: i32;
  first: i32;
  node: i32;
  depth: i32;
}

const SMALLEST_TASK: i32 = 2048;
/** Below this depth, runs are cut evenly: 13 more levels of four hold any model. */
const BALANCED_DEPTH: i32 = MAX_DEPTH - 16;
const NOWHERE: f32 = 1e9;

const tasks = shared((triangleCount / SMALLEST_TASK + 2) * MAX_DEPTH, offsetof<Task>());
const tasksPosted = shared(1, 4);
const tasksTaken = shared(1, 4);
const tasksFinished = shared(1, 4);
const lastNode = shared(1, 4);
const runs = perLane(MAX_DEPTH * 4, RUN_BYTES);

function taskAt(index: i32): Task {
  return changetype<Task>(tasks + index * offsetof<Task>());
}

function runAt(depth: i32, child: i32): Run {
  return changetype<Run>(runs + (depth * 4 + child) * RUN_BYTES);
}

function post(node: i32, first: i32, count: i32, depth: i32): void {
  const task = taskAt(atomic.add<i32>(tasksPosted, 1));
  task.first = first;
  task.node = node;
  task.depth = depth;
  atomic.store<i32>(changetype<usize>(task), count);
}

/** Cuts a run into as many as four, the widest first, and returns how many. */
function divide(first: i32, count: i32, depth: i32): i32 {
  runAt(depth, 0).measure(first, count);
  for (let parts = 1; parts < 4; parts++) {
    let widest = -1;
    for (let part = 0; part < parts; part++) {
      const run = runAt(depth, part);
      if (run.count <= LEAF_SIZE) continue;
      if (widest < 0 || run.halfArea() > runAt(depth, widest).halfArea()) widest = part;
    }
    if (widest < 0) return parts;
    splitRun(runAt(depth, widest), runAt(depth, parts), depth >= BALANCED_DEPTH);
  }
  return 4;
}

function setChild(node: Node, child: i32, low: v128, high: v128, link: i32): void {
  const at = changetype<usize>(node) + child * 4;
  store<f32>(at, xOf(low), offsetof<Node>('lowX'));
  store<f32>(at, yOf(low), offsetof<Node>('lowY'));
  store<f32>(at, zOf(low), offsetof<Node>('lowZ'));
  store<f32>(at, xOf(high), offsetof<Node>('highX'));
  store<f32>(at, yOf(high), offsetof<Node>('highY'));
  store<f32>(at, zOf(high), offsetof<Node>('highZ'));
  store<f32>(at, wOf(high), offsetof<Node>('largestArea'));
  store<i32>(at, link, offsetof<Node>('links'));
}

function buildChild(run: Run, depth: i32): i32 {
  if (run.count <= LEAF_SIZE) {
    for (let index = run.first; index < run.first + run.count; index++) writeFacet(index);
    return leafLink(run.first, run.count);
  }
  const node = atomic.add<i32>(lastNode, 1) + 1;
  if (run.count >= SMALLEST_TASK) post(node, run.first, run.count, depth);
  else buildNode(node, run.first, run.count, depth);
  return nodeLink(node);
}

function buildNode(index: i32, first: i32, count: i32, depth: i32): void {
  const node = nodeAt(index);
  const parts = divide(first, count, depth);
  for (let child = 0; child < 4; child++) {
    const run = runAt(depth, child);
    if (child < parts) setChild(node, child, run.low, run.high, buildChild(run, depth + 1));
    else setChild(node, child, splat(NOWHERE), splat(NOWHERE), 0);
  }
}

/** Called by one thread. With no facets the root is left without children. */
export function startTree(): void {
  const count = findFacets();
  if (count > 0) post(ROOT, 0, count, 0);
}

/** Does a waiting task, and returns false if there was none. */
export function growTree(): bool {
  const index = atomic.load<i32>(tasksTaken);
  const task = taskAt(index);
  if (atomic.load<i32>(changetype<usize>(task)) === 0) return false;
  if (atomic.cmpxchg<i32>(tasksTaken, index, index + 1) === index) {
    buildNode(task.node, task.first, task.count, task.depth);
    atomic.add<i32>(tasksFinished, 1);
  }
  return true;
}

/** Only meaningful once `startTree` has returned. */
export function isTreeBuilt(): bool {
  return atomic.load<i32>(tasksFinished) === atomic.load<i32>(tasksPosted);
}
