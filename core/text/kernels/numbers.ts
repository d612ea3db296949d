import { advance, at, COMMA, isBlankOrEnd, isDigit, MINUS, moveTo, offset, POINT, ZERO } from './cursor';
import { fail, rareNumber, rareNumberEnd } from './host';
import { Fault } from './terms';

const POWERS_OF_TEN = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17,
]);
/** With its point. A longer number might not fit in 64 bits. */
const LONGEST_PLAIN: usize = 18;

// Both readers work on a copy of the cursor, which stays in a register.

/** A comma counts as a decimal point. */
export function readNumber(): f64 {
  let end = at;
  const negative = load<i8>(end) === MINUS;
  if (negative) end++;
  const first = end;
  let digits: i64 = 0;
  let code: i32;
  for (; isDigit((code = load<i8>(end))); end++) digits = 10 * digits + (code - ZERO);
  let fraction = end;
  if (end > first && (code === POINT || code === COMMA)) {
    for (fraction = ++end; isDigit((code = load<i8>(end))); end++) digits = 10 * digits + (code - ZERO);
  }
  if (end === first || end - first > LONGEST_PLAIN || !isBlankOrEnd(code)) return readRareNumber();
  advance(i32(end - at));
  const size = f64(digits) / load<f64>(POWERS_OF_TEN + 8 * (end - fraction));
  return negative ? -size : size;
}

function readRareNumber(): f64 {
  const value = rareNumber(offset());
  moveTo(rareNumberEnd());
  return value;
}

/** Stops at the first character that is not a digit, whatever it is. */
export function readInteger(): i32 {
  let end = at;
  const negative = load<i8>(end) === MINUS;
  if (negative) end++;
  const first = end;
  let value: i64 = 0;
  let code: i32;
  for (; isDigit((code = load<i8>(end))); end++) {
    value = 10 * value + (code - ZERO);
    if (value > i32.MAX_VALUE) fail(Fault.TooLarge, offset());
  }
  if (end === first || code === POINT) fail(Fault.NotWhole, offset());
  advance(i32(end - at));
  return i32(negative ? -value : value);
}
