// Values gather in small columns that stay in the cache. The host takes each one as it fills.

import { take } from './host';
import { COLUMN_COUNT } from './terms';

const CAPACITY = 4000;
const counts = memory.data(4 * COLUMN_COUNT, 4);
const cells = memory.data(4 * CAPACITY * COLUMN_COUNT, 8);

export function push(column: i32, value: i32): void {
  const count = load<i32>(counts + 4 * column);
  store<i32>(cells + 4 * (CAPACITY * column + count), value);
  store<i32>(counts + 4 * column, count + 1);
  if (count + 1 === CAPACITY) flush(column);
}

export function pushFloat(column: i32, value: f64): void {
  inline.always(push(column, reinterpret<i32>(f32(value))));
}

/** It takes the room of two values, so its column holds nothing else. */
export function pushDouble(column: i32, value: f64): void {
  const count = load<i32>(counts + 4 * column);
  store<f64>(cells + 4 * (CAPACITY * column + count), value);
  store<i32>(counts + 4 * column, count + 2);
  if (count + 2 === CAPACITY) flush(column);
}

function flush(column: i32): void {
  const count = load<i32>(counts + 4 * column);
  if (count > 0) take(column, cells + 4 * CAPACITY * column, count);
  store<i32>(counts + 4 * column, 0);
}

export function flushColumns(): void {
  for (let column = 0; column < COLUMN_COUNT; column++) flush(column);
}

export function emptyColumns(): void {
  memory.fill(counts, 0, 4 * COLUMN_COUNT);
}
