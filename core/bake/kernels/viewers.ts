// Points that look at facets, in the cell's frame: all the texels of a cell, or its probes.

import { MASK_BYTES } from './mask';
import { perLane } from './memory';
import { xOf, yOf, zOf } from './simd';

export const MAX_VIEWERS: i32 = 256;
/** A set is a row of arrays with four bytes for each viewer. The extra line keeps them apart in the cache. */
const ARRAY_BYTES: i32 = MAX_VIEWERS * 4 + 64;

// A viewer is named by the address of its x. The rest of it lies at these offsets.
export const VIEWER_Y: i32 = ARRAY_BYTES;
export const VIEWER_Z: i32 = 2 * ARRAY_BYTES;
export const VIEWER_HORIZON_X: i32 = 3 * ARRAY_BYTES;
export const VIEWER_HORIZON_Y: i32 = 4 * ARRAY_BYTES;
export const VIEWER_HORIZON_Z: i32 = 5 * ARRAY_BYTES;
/** The address of its mask of open directions. */
export const VIEWER_OPENINGS: i32 = 6 * ARRAY_BYTES;
/** All ones if any direction was open for it at the last `review`. */
export const VIEWER_IS_AWAKE: i32 = 7 * ARRAY_BYTES;
/** What it has met of masked facets and not yet closed a direction for: see holes.ts. */
export const VIEWER_SOLIDITY: i32 = 8 * ARRAY_BYTES;

const ANY_OPEN_AT: i32 = 64;
const ARRAYS_AT: i32 = ANY_OPEN_AT + MASK_BYTES;
const MASKS_AT: i32 = ARRAYS_AT + 9 * ARRAY_BYTES;

/** These fields are followed by the mask `anyOpen`, the arrays, and the viewers' masks. */
@unmanaged
export class Viewers {
  count: i32;
  /** Whether the viewers have horizons: planes, given by their normals, below which they do not look. */
  hasHorizons: bool;
  /** A bit for each quadrant of `anyOpen` that is not empty. */
  openQuadrants: i32;

  @inline
  at(index: i32): usize {
    return changetype<usize>(this) + ARRAYS_AT + index * 4;
  }

  @inline
  openings(index: i32): usize {
    return changetype<usize>(this) + MASKS_AT + index * MASK_BYTES;
  }

  /** The directions that were open for any viewer at the last `review`. */
  @inline
  anyOpen(): usize {
    return changetype<usize>(this) + ANY_OPEN_AT;
  }

  @inline
  position(index: i32): v128 {
    const at = this.at(index);
    return f32x4(load<f32>(at), load<f32>(at, VIEWER_Y), load<f32>(at, VIEWER_Z), 0);
  }

  @inline
  horizon(index: i32): v128 {
    const at = this.at(index);
    return f32x4(load<f32>(at, VIEWER_HORIZON_X), load<f32>(at, VIEWER_HORIZON_Y), load<f32>(at, VIEWER_HORIZON_Z), 0);
  }

  @inline
  setPosition(index: i32, position: v128): void {
    const at = this.at(index);
    store<f32>(at, xOf(position));
    store<f32>(at, yOf(position), VIEWER_Y);
    store<f32>(at, zOf(position), VIEWER_Z);
    store<usize>(at, this.openings(index), VIEWER_OPENINGS);
    store<f32>(at, 0.5, VIEWER_SOLIDITY);
  }

  @inline
  setHorizon(index: i32, normal: v128): void {
    const at = this.at(index);
    store<f32>(at, xOf(normal), VIEWER_HORIZON_X);
    store<f32>(at, yOf(normal), VIEWER_HORIZON_Y);
    store<f32>(at, zOf(normal), VIEWER_HORIZON_Z);
  }

  /** Notes what is still open, so that later facets can skip the rest. */
  review(): void {
    let any0 = i32x4.splat(0);
    let any1 = any0;
    let any2 = any0;
    let any3 = any0;
    const count = this.count;
    for (let index = 0; index < count; index++) {
      const open0 = v128.load(this.openings(index));
      const open1 = v128.load(this.openings(index), 16);
      const open2 = v128.load(this.openings(index), 32);
      const open3 = v128.load(this.openings(index), 48);
      const isAwake = v128.any_true(v128.or(v128.or(open0, open1), v128.or(open2, open3)));
      store<i32>(this.at(index), -i32(isAwake), VIEWER_IS_AWAKE);
      any0 = v128.or(any0, open0);
      any1 = v128.or(any1, open1);
      any2 = v128.or(any2, open2);
      any3 = v128.or(any3, open3);
    }
    // Viewers are read in fours.
    v128.store(this.at(count), i32x4.splat(0), VIEWER_IS_AWAKE);
    v128.store(this.anyOpen(), any0);
    v128.store(this.anyOpen(), any1, 16);
    v128.store(this.anyOpen(), any2, 32);
    v128.store(this.anyOpen(), any3, 48);
    const lowQuadrants = i32(v128.any_true(any0)) | (i32(v128.any_true(any1)) << 1);
    this.openQuadrants = lowQuadrants | (i32(v128.any_true(any2)) << 2) | (i32(v128.any_true(any3)) << 3);
  }
}

export function reserveViewers(capacity: i32): Viewers {
  return changetype<Viewers>(perLane(1, MASKS_AT + capacity * MASK_BYTES));
}
