// A mask has one bit for each of up to 512 directions: four vectors, one cache line. Masks are passed by address.
// Each vector is a quadrant about the normal: +x +y, -x +y, +x -y, -x -y. Most facets lie in only one or two.
// The compiler unrolls no loops, so the hot operations spell out their four parts.

export const MASK_BITS: i32 = 512;
export const MASK_SHIFT: i32 = 6;
export const MASK_BYTES: i32 = 1 << MASK_SHIFT;

export function copyMask(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
}

export function clearMask(mask: usize): void {
  const none = i32x4.splat(0);
  v128.store(mask, none);
  v128.store(mask, none, 16);
  v128.store(mask, none, 32);
  v128.store(mask, none, 48);
}

export function isEmpty(mask: usize): bool {
  const low = v128.or(v128.load(mask), v128.load(mask, 16));
  return !v128.any_true(v128.or(low, v128.or(v128.load(mask, 32), v128.load(mask, 48))));
}

export function intersect(to: usize, a: usize, b: usize): void {
  v128.store(to, v128.and(v128.load(a), v128.load(b)));
  v128.store(to, v128.and(v128.load(a, 16), v128.load(b, 16)), 16);
  v128.store(to, v128.and(v128.load(a, 32), v128.load(b, 32)), 32);
  v128.store(to, v128.and(v128.load(a, 48), v128.load(b, 48)), 48);
}

export function unite(to: usize, a: usize, b: usize): void {
  v128.store(to, v128.or(v128.load(a), v128.load(b)));
  v128.store(to, v128.or(v128.load(a, 16), v128.load(b, 16)), 16);
  v128.store(to, v128.or(v128.load(a, 32), v128.load(b, 32)), 32);
  v128.store(to, v128.or(v128.load(a, 48), v128.load(b, 48)), 48);
}

/** The directions of `a` that are not in `b`. */
export function subtract(to: usize, a: usize, b: usize): void {
  v128.store(to, v128.andnot(v128.load(a), v128.load(b)));
  v128.store(to, v128.andnot(v128.load(a, 16), v128.load(b, 16)), 16);
  v128.store(to, v128.andnot(v128.load(a, 32), v128.load(b, 32)), 32);
  v128.store(to, v128.andnot(v128.load(a, 48), v128.load(b, 48)), 48);
}

function countPerByte(a: usize, b: usize): v128 {
  return i8x16.popcnt(v128.and(v128.load(a), v128.load(b)));
}

/** How many directions two masks share. */
export function countCommon(a: usize, b: usize): i32 {
  const low = i8x16.add(countPerByte(a, b), countPerByte(a + 16, b + 16));
  const bytes = i8x16.add(low, i8x16.add(countPerByte(a + 32, b + 32), countPerByte(a + 48, b + 48)));
  const pairs = i16x8.extadd_pairwise_i8x16_u(bytes);
  // The multiplication adds four 16-bit counts into the top one.
  return i32((u64(i64x2.extract_lane(pairs, 0) + i64x2.extract_lane(pairs, 1)) * 0x0001000100010001) >> 48);
}

export function countInQuadrant(mask: usize, quadrant: i32): i32 {
  return i32(popcnt(load<u64>(mask + quadrant * 16)) + popcnt(load<u64>(mask + quadrant * 16, 8)));
}

export function addDirection(mask: usize, direction: i32): void {
  const at = mask + (direction >> 3);
  store<u8>(at, i32(load<u8>(at)) | (1 << (direction & 7)));
}
