// The mean open direction, weighted by cosine as AO is, from the masks that the cell in hand already has.
//
// A whole sky's mean is its normal. So only the closed directions are summed, and taken from that.

import { isFlat, nearOpeningsOf, skyOf } from './cell-shape';
import { memberAt, texelCount } from './cells';
import { byteSums, CURVED_SET, directionIn, DirectionSet, FLAT_SET } from './directions';
import { fromFrame, toFrame } from './frame';
import { cellSide, roundCount } from './job';
import { bakes, Kind } from './kinds';
import { writeDirection } from './map';
import { MASK_BITS, MASK_BYTES } from './mask';
import { perLane, shared } from './memory';
import { probeOpenings, weightsOf } from './probes';
import { toTangentSpace } from './receivers';
import { allW, allX, allY, allZ, dot, minus, plus, rolled, scaled, splat, times, unit, zOf } from './simd';
import { placeInMap, texelAt } from './tile';

/** Where next to nothing is open, this much of the normal outweighs the noise. */
const LEAST_OPENING: f32 = 0.02;

/**
 * For each set, each byte of a mask and each of its values: the sum of xx, yy, zz and then of xy, yz, zx over its
 * directions. Times a normal, that is their weighted sum, as a share of a whole sky's weight.
 */
const TABLE_BYTES: i32 = MASK_BYTES * 256 * 32;
const moments = shared(bakes(Kind.Bent) ? 2 : 0, TABLE_BYTES);
const closedSums = perLane(cellSide * cellSide, 16);

/** A direction over its density. */
function weighted(set: DirectionSet, bit: i32): v128 {
  const direction = directionIn(set.axes, bit);
  if (set === CURVED_SET) return v128.load(byteSums + ((bit >> 3) * 256 + (1 << (bit & 7))) * 16);
  return zOf(direction) > 0 ? scaled(direction, 1 / zOf(direction)) : splat(0);
}

/** Once the set's directions are there. */
export function prepareMoments(set: DirectionSet): void {
  let whole: f32 = 0;
  for (let bit = 0; bit < MASK_BITS; bit++) whole += max<f32>(0, zOf(weighted(set, bit)));
  for (let byte = 0; byte < MASK_BYTES; byte++) {
    const table = moments + i32(set === FLAT_SET) * TABLE_BYTES + byte * 256 * 32;
    for (let bits = 1; bits < 256; bits++) {
      const direction = directionIn(set.axes, byte * 8 + ctz(bits));
      const share = scaled(weighted(set, byte * 8 + ctz(bits)), 1 / max<f32>(whole, 1e-9));
      const rest = table + (bits & (bits - 1)) * 32;
      v128.store(table + bits * 32, plus(v128.load(rest), times(direction, share)));
      v128.store(table + bits * 32, plus(v128.load(rest, 16), times(rolled(direction), share)), 16);
    }
  }
}

let squares = splat(0);
let products = splat(0);

function addWord(bits: u64, table: usize, weight: v128): void {
  if (bits === 0) return;
  let squareSum = splat(0);
  let productSum = splat(0);
  for (; bits !== 0; bits >>= 8, table += 256 * 32) {
    squareSum = plus(squareSum, v128.load(table + usize(bits & 255) * 32));
    productSum = plus(productSum, v128.load(table + usize(bits & 255) * 32, 16));
  }
  squares = plus(squares, times(squareSum, weight));
  products = plus(products, times(productSum, weight));
}

function closedSumOf(index: i32): v128 {
  const weights = weightsOf(index);
  squares = products = splat(0);
  for (let at = 0; at < MASK_BYTES; at += 8) {
    const table = moments + i32(isFlat) * TABLE_BYTES + at * 256 * 32;
    const near = load<u64>(nearOpeningsOf(index) + at);
    const open0 = near & load<u64>(probeOpenings(0) + at);
    const open1 = near & load<u64>(probeOpenings(1) + at);
    const open2 = near & load<u64>(probeOpenings(2) + at);
    const open3 = near & load<u64>(probeOpenings(3) + at);
    const openToAny = open0 | open1 | open2 | open3;
    inline.always(addWord(load<u64>(skyOf(index) + at) & ~openToAny, table, splat(1)));
    inline.always(addWord(openToAny ^ open0, table, allX(weights)));
    inline.always(addWord(openToAny ^ open1, table, allY(weights)));
    inline.always(addWord(openToAny ^ open2, table, allZ(weights)));
    inline.always(addWord(openToAny ^ open3, table, allW(weights)));
  }
  const normal = toFrame(texelAt(memberAt(index)).normal);
  const mixed = plus(times(products, rolled(normal)), rolled(rolled(times(products, normal))));
  return fromFrame(plus(times(squares, normal), mixed));
}

/** Once the near and far openings of a round are known. */
export function addBent(round: i32): void {
  for (let index = 0; index < texelCount; index++) {
    const at = closedSums + index * 16;
    v128.store(at, plus(round === 0 ? splat(0) : v128.load(at), closedSumOf(index)));
  }
}

export function writeBent(): void {
  for (let index = 0; index < texelCount; index++) {
    const texel = texelAt(memberAt(index));
    const closed = scaled(v128.load(closedSums + index * 16), 1 / f32(roundCount));
    const open = minus(scaled(texel.normal, 2.0 / 3), closed);
    const bent = unit(plus(open, scaled(texel.normal, max<f32>(0, LEAST_OPENING - dot(open, texel.normal)))));
    writeDirection(Kind.Bent, placeInMap(memberAt(index)), toTangentSpace(bent, texel.triangle, texel.b, texel.c));
  }
}
