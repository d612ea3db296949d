const [COMMA, MINUS, POINT, ZERO, SPACE] = [44, 45, 46, 48, 32];
/** Whole numbers of this many digits, and these powers of ten, are exact, so their quotient is rounded rightly. */
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/** The numbers in a text, between blanks or commas. What is no number gives NaN. Far quicker than splitting it. */
export function numbersIn(text: string): Float64Array {
  const numbers = new Float64Array((text.length + 1) >> 1);
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    const start = at;
    let [whole, digits, point] = [0, 0, -1];
    let isPlain = true;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9) {
        whole = 10 * whole + code - ZERO;
        digits++;
      } else if (code <= SPACE || code === COMMA) break;
      else if (code === POINT && point < 0) point = digits;
      else if (code !== MINUS || at > start) isPlain = false;
    }
    if (at === start) continue;
    const sign = text.charCodeAt(start) === MINUS ? -1 : 1;
    numbers[count++] =
      isPlain && digits > 0 && digits < POWERS_OF_TEN.length
        ? (sign * whole) / POWERS_OF_TEN[point < 0 ? 0 : digits - point]
        : Number(text.slice(start, at));
  }
  return numbers.slice(0, count);
}
