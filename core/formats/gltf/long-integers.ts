// An id in extras may be a whole number of 64 bits, whose last digits JSON.parse would lose.

import { groupBy } from '../../group-by.ts';

const MAY_HAVE_ONE = /[:,[]\s*-?\d{16,}\s*[,}\]]/;
const STRING_OR_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;

/** How the text spells each, in order, by the double that it becomes. */
export type LongIntegers = Map<number, string[]>;

export function findLongIntegers(text: string): LongIntegers {
  const tokens = MAY_HAVE_ONE.test(text) ? (text.match(STRING_OR_INTEGER) ?? []) : [];
  return groupBy(
    tokens.filter((token) => !token.startsWith('"')),
    Number,
  );
}

export function restoreLongIntegers(text: string, integers: LongIntegers): string {
  if (integers.size === 0) return text;
  return text.replace(STRING_OR_INTEGER, (token) => {
    const spellings = integers.get(Number(token)) ?? [token];
    return spellings.length > 1 ? String(spellings.shift()) : spellings[0];
  });
}
