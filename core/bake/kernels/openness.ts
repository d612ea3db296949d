// Turns masks into a texel's value: the weight of the directions that neither near nor far facets close.

import { areSkiesTrimmed, isFlat, localNormalOf, nearOpeningsOf, skyOf } from './cell-shape';
import { byteSums } from './directions';
import { directionCount } from './job';
import { countCommon, isEmpty, MASK_BYTES } from './mask';
import { probeOpenings, weightsOf } from './probes';
import { dot, plus, splat, sumOfLanes, times } from './simd';

function flatOpenness(index: i32): f32 {
  const open = nearOpeningsOf(index);
  const counts = i32x4(
    inline.always(countCommon(open, probeOpenings(0))),
    inline.always(countCommon(open, probeOpenings(1))),
    inline.always(countCommon(open, probeOpenings(2))),
    inline.always(countCommon(open, probeOpenings(3))),
  );
  const total = areSkiesTrimmed ? countCommon(skyOf(index), skyOf(index)) : directionCount;
  return sumOfLanes(times(f32x4.convert_i32x4_s(counts), weightsOf(index))) / f32(total);
}

/** The sum of the weighted directions in the eight bytes of a mask from `at`. */
function sumOfWord(bits: u64, at: i32): v128 {
  let sum = splat(0);
  for (let sums = byteSums + at * 256 * 16; bits !== 0; bits >>= 8, sums += 256 * 16) {
    sum = plus(sum, v128.load(sums + usize(bits & 255) * 16));
  }
  return sum;
}

function curvedOpenness(index: i32): f32 {
  const normal = localNormalOf(index);
  const sky = skyOf(index);
  let agreed = splat(0);
  let whole = splat(0);
  let disputed0 = splat(0);
  let disputed1 = splat(0);
  let disputed2 = splat(0);
  let disputed3 = splat(0);
  for (let at = 0; at < MASK_BYTES; at += 8) {
    const near = load<u64>(nearOpeningsOf(index) + at);
    const open0 = near & load<u64>(probeOpenings(0) + at);
    const open1 = near & load<u64>(probeOpenings(1) + at);
    const open2 = near & load<u64>(probeOpenings(2) + at);
    const open3 = near & load<u64>(probeOpenings(3) + at);
    const openToAll = open0 & open1 & open2 & open3;
    whole = plus(whole, sumOfWord(load<u64>(sky + at), at));
    agreed = plus(agreed, sumOfWord(openToAll, at));
    if (openToAll === (open0 | open1 | open2 | open3)) continue;
    disputed0 = plus(disputed0, sumOfWord(open0 ^ openToAll, at));
    disputed1 = plus(disputed1, sumOfWord(open1 ^ openToAll, at));
    disputed2 = plus(disputed2, sumOfWord(open2 ^ openToAll, at));
    disputed3 = plus(disputed3, sumOfWord(open3 ^ openToAll, at));
  }
  const disputed = f32x4(
    dot(disputed0, normal),
    dot(disputed1, normal),
    dot(disputed2, normal),
    dot(disputed3, normal),
  );
  const total = dot(whole, normal);
  return total > 0 ? (dot(agreed, normal) + sumOfLanes(times(disputed, weightsOf(index)))) / total : 1;
}

/** From 0 to 1, or a little beyond for a texel outside the probes. */
export function opennessOf(index: i32): f32 {
  if (isEmpty(nearOpeningsOf(index))) return f32(isEmpty(skyOf(index)));
  return isFlat ? flatOpenness(index) : curvedOpenness(index);
}
