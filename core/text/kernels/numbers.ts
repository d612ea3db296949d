import { advance, at, COMMA, isBlankOrEnd, MINUS, moveTo, offset, peek, POINT } from './cursor';
import { fail, rareNumber, rareNumberEnd } from './host';
import { Fault } from './terms';

/** Every power of ten that a double holds exactly. */
const POWERS_OF_TEN = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
  1e21, 1e22,
]);
const MOST_DIGITS: usize = 22;
const EACH_BYTE: u64 = u64.MAX_VALUE / 0xff;
const EACH_PAIR: u64 = u64.MAX_VALUE / 0xffff;
const EACH_HALF: u64 = u64.MAX_VALUE / 0xffffffff;

function powerOfTen(exponent: usize): f64 {
  return load<f64>(POWERS_OF_TEN + 8 * exponent);
}

/** The number that eight bytes of 0 to 9 spell, found by joining neighbours three times. */
function joinDigits(digits: u64): i32 {
  const pairs = ((digits * (1 + (10 << 8))) >> 8) & (0xff * EACH_PAIR);
  const fours = ((pairs * (1 + (100 << 16))) >> 16) & (0xffff * EACH_HALF);
  return i32((fours * (1 + (u64(10000) << 32))) >> 32);
}

/** Writes the digits at the cursor after those of `value`. Eight are read at once, since a branch for each is slow. */
function appendDigits(value: f64): f64 {
  let count: i32;
  do {
    const digits = load<u64>(at) ^ (0x30 * EACH_BYTE);
    const others = ((digits + 0x76 * EACH_BYTE) | digits) & (0x80 * EACH_BYTE);
    count = i32(ctz(others)) >> 3;
    if (count === 0) break;
    value = value * powerOfTen(count) + inline.always(joinDigits(digits << (64 - 8 * count)));
    advance(count);
  } while (count === 8);
  return value;
}

/** A comma counts as a decimal point. */
export function readNumber(): f64 {
  const start = offset();
  const signs = i32(peek() === MINUS);
  advance(signs);
  const first = at;
  let digits = inline.always(appendDigits(0));
  let decimals: usize = 0;
  if (at > first && (peek() === POINT || peek() === COMMA)) {
    advance(1);
    const fraction = at;
    digits = inline.always(appendDigits(digits));
    decimals = at - fraction;
  }
  if (at > first && at - first <= MOST_DIGITS && isBlankOrEnd(peek())) {
    return (digits / powerOfTen(decimals)) * f64(1 - 2 * signs);
  }
  const value = rareNumber(start);
  moveTo(rareNumberEnd());
  return value;
}

/** Stops at the first character that is not a digit, whatever it is. */
export function readInteger(): i32 {
  const start = offset();
  const negative = peek() === MINUS;
  if (negative) advance(1);
  const first = at;
  const value = inline.always(appendDigits(0));
  if (value > i32.MAX_VALUE) fail(Fault.TooLarge, start, offset() - start);
  if (at === first || peek() === POINT) fail(Fault.NotWhole, start, 0);
  return negative ? -i32(value) : i32(value);
}
