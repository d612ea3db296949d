const SPACE = 32;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
/** Whole numbers of this many digits, and these powers of ten, are exact, so their quotient is rounded rightly. */
const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
/** Characters for one call. V8 optimises a function that is called again better than one long loop. */
const STRETCH = 1 << 14;

/** The numbers in a text, between blanks or commas. What is no number gives NaN. Far quicker than splitting it. */
export function numbersIn(text: string): Float64Array {
  const numbers = new Float64Array((text.length + 1) >> 1);
  let count = 0;
  for (let start = 0, end; start < text.length; start = end) {
    end = Math.min(start + STRETCH, text.length);
    while (end < text.length && !isGap(text.charCodeAt(end))) end++;
    count = readStretch(Buffer.from(`${text.slice(start, end)} `), numbers, count);
  }
  return numbers.slice(0, count);
}

function isGap(code: number): boolean {
  return code <= SPACE || code === COMMA;
}

/** The bytes end with a gap. Returns the new count. */
function readStretch(bytes: Buffer, numbers: Float64Array, count: number): number {
  for (let at = 0; at < bytes.length; at++) {
    const start = at;
    const sign = bytes[at] === MINUS ? -1 : 1;
    if (sign < 0) at++;
    let whole = 0;
    let digits = 0;
    let point = -1;
    for (; ; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        whole = 10 * whole + digit;
        digits++;
      } else if (bytes[at] === POINT && point < 0) point = digits;
      else break;
    }
    if (isGap(bytes[at]) && digits > 0 && digits < POWERS_OF_TEN.length) {
      numbers[count++] = (sign * whole) / POWERS_OF_TEN[point < 0 ? 0 : digits - point];
    } else {
      while (!isGap(bytes[at])) at++;
      if (at > start) numbers[count++] = Number(bytes.toString('utf8', start, at));
    }
  }
  return count;
}
