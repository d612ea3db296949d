// Divides a run of facets in two by the surface area heuristic, over bins along its longest axis.

import { boxAt } from './facets';
import { perLane } from './memory';
import { dot, least, minus, most, plus, rolled, splat, xOf, yOf, zOf } from './simd';

/** A run of facet boxes, and their bounds. The w of `high` is the largest facet area among them. */
@unmanaged
export class Run {
  low: v128;
  high: v128;
  first: i32;
  count: i32;

  @inline
  clear(): void {
    this.low = splat(f32.MAX_VALUE);
    this.high = splat(-f32.MAX_VALUE);
    this.count = 0;
  }

  @inline
  include(low: v128, high: v128, count: i32): void {
    this.low = least(this.low, low);
    this.high = most(this.high, high);
    this.count += count;
  }

  @inline
  halfArea(): f32 {
    const extent = minus(this.high, this.low);
    return dot(extent, rolled(extent));
  }

  measure(first: i32, count: i32): void {
    this.clear();
    this.first = first;
    for (let index = first; index < first + count; index++) this.include(boxAt(index).low, boxAt(index).high, 1);
  }
}

export const RUN_BYTES: i32 = 48;

const MAX_BINS: i32 = 16;
const bins = perLane(MAX_BINS, RUN_BYTES);
const costsAbove = perLane(MAX_BINS, 4);
const sweep = changetype<Run>(perLane(1, RUN_BYTES));

// The binning of the run in hand.
let axisOffset: usize = 0;
let binOrigin: f32 = 0;
let binScale: f32 = 0;

function binAt(index: i32): Run {
  return changetype<Run>(bins + index * RUN_BYTES);
}

function binOf(index: i32): i32 {
  const at = changetype<usize>(boxAt(index)) + axisOffset;
  return i32((load<f32>(at) + load<f32>(at, 16) - binOrigin) * binScale);
}

function useAxis(axis: i32, origin: f32): void {
  axisOffset = axis * 4;
  binOrigin = origin;
}

/** Returns false when all the facets have the same centre. Centres are doubled throughout. */
function chooseAxis(first: i32, end: i32, binCount: i32): bool {
  let low = splat(f32.MAX_VALUE);
  let high = splat(-f32.MAX_VALUE);
  for (let index = first; index < end; index++) {
    const centre = plus(boxAt(index).low, boxAt(index).high);
    low = least(low, centre);
    high = most(high, centre);
  }
  const extent = minus(high, low);
  const longest = max(xOf(extent), max(yOf(extent), zOf(extent)));
  if (longest === xOf(extent)) useAxis(0, xOf(low));
  else if (longest === yOf(extent)) useAxis(1, yOf(low));
  else useAxis(2, zOf(low));
  binScale = (f32(binCount) * 0.999) / longest;
  return longest > 1e-20;
}

function sweepCost(): f32 {
  return sweep.halfArea() * f32((sweep.count + 3) >> 2);
}

/** The first bin of the upper part. The end bins are never empty, so neither part is. */
function cheapestCut(binCount: i32): i32 {
  sweep.clear();
  for (let cut = binCount - 1; cut > 0; cut--) {
    sweep.include(binAt(cut).low, binAt(cut).high, binAt(cut).count);
    store<f32>(costsAbove + cut * 4, sweepCost());
  }
  sweep.clear();
  let best = 1;
  let bestCost = f32.MAX_VALUE;
  for (let cut = 1; cut < binCount; cut++) {
    sweep.include(binAt(cut - 1).low, binAt(cut - 1).high, binAt(cut - 1).count);
    const cost = sweepCost() + load<f32>(costsAbove + cut * 4);
    if (cost < bestCost) {
      best = cut;
      bestCost = cost;
    }
  }
  return best;
}

function partition(first: i32, end: i32, cut: i32): void {
  let boundary = first;
  for (let index = first; index < end; index++) {
    // Swapping every box, needed or not, is quicker than a branch that cannot be predicted.
    const isLower = binOf(index) < cut;
    const box = boxAt(index);
    const other = boxAt(boundary);
    const low = box.low;
    const high = box.high;
    box.low = other.low;
    box.high = other.high;
    other.low = low;
    other.high = high;
    boundary += i32(isLower);
  }
}

/** Leaves the lower part in `run` and puts the rest in `upper`. `evenly` cuts by count, which bounds the depth. */
export function splitRun(run: Run, upper: Run, evenly: bool): void {
  const first = run.first;
  const end = first + run.count;
  const binCount = min(MAX_BINS, run.count);
  if (evenly || !chooseAxis(first, end, binCount)) {
    const middle = (first + end) >> 1;
    run.measure(first, middle - first);
    upper.measure(middle, end - middle);
    return;
  }
  for (let bin = 0; bin < binCount; bin++) binAt(bin).clear();
  for (let index = first; index < end; index++) binAt(binOf(index)).include(boxAt(index).low, boxAt(index).high, 1);
  const cut = cheapestCut(binCount);
  partition(first, end, cut);
  run.clear();
  upper.clear();
  for (let bin = 0; bin < binCount; bin++) {
    (bin < cut ? run : upper).include(binAt(bin).low, binAt(bin).high, binAt(bin).count);
  }
  upper.first = first + run.count;
}
