// The keys of an ASE controller, which are nearly all of a file of captured motion.

import { CLOSE, OPEN, QUOTE, skipToMark, STAR } from './ase-keywords';
import { skipSpace } from './ase-rows';
import { push, pushDouble } from './columns';
import { advance, isBlankOrEnd, moveTo, offset, peek } from './cursor';
import { readNumber } from './numbers';
import { END, KeyColumn } from './terms';

/** Reads `*CONTROL_... 160 1.0 2.0 3.0` over and over. Stops at a brace, or at an entry with a block or a string. */
export function readAseKeys(): void {
  while (skipSpace() === STAR) {
    const star = offset();
    advance(1);
    skipToMark();
    const isKey = peek() !== OPEN && peek() !== QUOTE;
    moveTo(star);
    if (!isKey) return;

    do advance(1);
    while (!isBlankOrEnd(peek()) && !endsKey(peek()));
    let count = 0;
    for (; !endsKey(skipSpace()); count++) pushDouble(KeyColumn.Numbers, readNumber());
    push(KeyColumn.Offsets, star);
    push(KeyColumn.Counts, count);
  }
}

function endsKey(code: i32): bool {
  return code === STAR || code === CLOSE || code === END;
}
