// Finds how far the high model stands off the low one, by rays from points spread evenly over the low surface.

import { InputError } from '../diagnostic.ts';
import { triangleAreasOf } from '../geometry/measure.ts';
import type { Model } from '../model/model.ts';
import { resolveDistance } from '../recipe/kinds.ts';
import { tablesOf } from './kernel.ts';
import type { PreparedBake } from './prepare.ts';
import type { HighModel } from './subject.ts';

type Spot = [triangle: number, b: number, c: number];

const SPOT_COUNT = 8192;
// Shares of the diagonal.
const FARTHEST = 0.25;
const LEAST_REACH = 0.001;
/** Beyond a gap this wide, and as wide again as the distances before it, lie other surfaces seen through holes. */
const GAP = 0.05;
const HEADROOM = 1.25;
/** With less than this share of the low surface near the high one, they are not the same object in the same place. */
const LEAST_OVERLAP = 0.005;

function spotsOn({ mesh }: Model): Spot[] {
  const areas = triangleAreasOf(mesh);
  const each = areas.reduce((sum, area) => sum + area, 0) / SPOT_COUNT;
  const spots: Spot[] = [];
  for (let triangle = 0, sum = 0; triangle < areas.length; triangle++) {
    for (sum += areas[triangle]; (spots.length + 0.5) * each < sum;) {
      // The plastic number's sequence, folded into the triangle.
      const [b, c] = [0.7548776662, 0.569840291].map((step) => (0.3 + step * spots.length) % 1);
      spots.push(b + c > 1 ? [triangle, 1 - b, 1 - c] : [triangle, b, c]);
    }
  }
  return spots;
}

function reachOver(distances: Float32Array, diagonal: number): number {
  let last = distances.length >> 1;
  while (distances[last + 1] <= 2 * distances[last] + GAP * diagonal) last++;
  return Math.max(HEADROOM * distances[last], LEAST_REACH * diagonal);
}

/** Tells the kernels the reach, and returns it in model units. The tree must be built. */
export function settleReach({ shared, kernel, space, diagonal }: PreparedBake, low: Model, high: HighModel): number {
  const given =
    high.reach === undefined ? undefined : Math.min(resolveDistance(high.reach, diagonal), 1e3 * space.unit);
  const within = given ?? FARTHEST * diagonal;
  const spots = spotsOn(low);
  const distances = Float32Array.from(
    spots,
    (spot) => Math.abs(kernel.survey(...spot, within / space.unit)) * space.unit,
  )
    .filter(Number.isFinite)
    .sort();
  if (distances.length <= LEAST_OVERLAP * spots.length) {
    const where = `within ${Number(within.toPrecision(3))} of its surface`;
    const advice = `Check that the two have the same place and scale, and that the high model's faces point outwards`;
    throw new InputError(
      `the high model does not overlap the low one: next to nothing of it is ${where}. ${advice}${given === undefined ? '' : ', or give a longer reach'}`,
    );
  }
  const reach = given ?? reachOver(distances, diagonal);
  tablesOf(shared, kernel).floats('reach')[0] = reach / space.unit;
  return reach;
}
