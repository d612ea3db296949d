import { enforceLimit, LIMITS } from '../limits.ts';

/** A long string or comment, a short comment, a short string, or else a brace or a separator. */
const MARK = /(?:--)?\[(=*)\[[^]*?(?:\]\1\]|$)|--.*|(["'])(?:\\[^]|[^\\\r\n]){0,4096}?\2|[{},;]/g;

/** The parser holds the items of every table that is still open, so too many would fill the heap before it could tell. */
export function checkListLengths(text: string, file: string): void {
  if (text.length < 2 * LIMITS.records.most) return;
  const heldOutside: number[] = [];
  let held = 0;
  for (const { 0: mark } of text.matchAll(MARK)) {
    if (mark === '{') enforceLimit(LIMITS.nesting, heldOutside.push(held), { file });
    else if (mark === '}') held = heldOutside.pop() ?? 0;
    else if (mark === ',' || mark === ';') enforceLimit(LIMITS.records, ++held, { file });
  }
}
