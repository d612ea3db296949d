// The kernel sees a window of the text, one byte a character, which lies above everything else in memory.

import { PADDING } from './terms';

export const SPACE = 32;
export const COMMA = 44;
export const MINUS = 45;
export const POINT = 46;
export const ZERO = 48;
/** Setting this bit makes a letter lower case. */
export const LOWER_CASE = 0x20;

const PAGE_BITS = 16;

/** The address of the next character. */
export let at: usize = 0;
/** The address that offset 0 of the text would have. */
let origin: usize = 0;

/** Makes room for `length` characters from offset `start` on, and returns their address. */
export function openWindow(start: i32, length: i32): usize {
  const pages = i32((__heap_base + length + PADDING) >> PAGE_BITS) + 1;
  if (pages > memory.size()) memory.grow(pages - memory.size());
  origin = __heap_base - start;
  return __heap_base;
}

export function isAscii(address: usize, length: i32): bool {
  let seen = i8x16.splat(0);
  const end = address + length;
  for (; address + 16 <= end; address += 16) seen = v128.or(seen, v128.load(address));
  for (; address < end; address++) seen = v128.or(seen, v128.load8_splat(address));
  return i8x16.bitmask(seen) === 0;
}

export function offset(): i32 {
  return i32(at - origin);
}

export function moveTo(offset: i32): void {
  at = origin + offset;
}

export function advance(count: i32): void {
  at += count;
}

export function peek(ahead: i32 = 0): i32 {
  return load<i8>(at + ahead);
}

export function isBlank(code: i32): bool {
  return u32(code) <= u32(SPACE);
}

export function isBlankOrEnd(code: i32): bool {
  return code <= SPACE;
}

export function isDigit(code: i32): bool {
  return u32(code - ZERO) < 10;
}
