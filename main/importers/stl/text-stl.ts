import { InputError } from '../../../core/diagnostic.ts';
import { floatList } from '../../../core/growing-list.ts';
import { enforceLimit, LIMITS } from '../../../core/limits.ts';
import { LineCounter } from '../../../core/text/line-counter.ts';
import { decodeText, parseNumber } from '../../../core/text/scanner.ts';
import type { Solid } from './solid.ts';

/** A solid's name runs to the end of its line, unless the whole file is one line. */
const STATEMENT = /vertex\s+(\S+)\s+(\S+)\s+(\S+)|(endfacet)|(end ?)?solid([^\r\n]*?)(?=facet normal|[\r\n]|$)/gi;

/** three's loader is slower, knows only lower case, and passes over what it cannot read. */
export function readTextSolids(bytes: Uint8Array, file: string): Solid[] {
  enforceLimit(LIMITS.textBytes, bytes.length);
  const text = decodeText(bytes);
  const fault = (message: string, offset: number): InputError =>
    new InputError(message, new LineCounter(text, file).place(offset));
  const solids: Solid[] = [];
  let [name, positions, corners, isOpen] = ['', floatList(), 0, false];
  for (const match of text.matchAll(STATEMENT)) {
    const { 1: x, 4: endsFacet, 5: endsSolid, 6: words, index } = match;
    if (x !== undefined) {
      for (let axis = 1; axis <= 3; axis++) {
        const plain = Number(match[axis]);
        const value = Number.isNaN(plain) ? parseNumber(match[axis]) : plain;
        if (value === undefined) throw fault('this vertex is not three numbers', index);
        positions.push(value);
      }
      corners++;
    } else if (corners !== (endsFacet ? 3 : 0)) {
      throw fault('the facet that ends here does not have three vertices and an "endfacet"', index);
    } else if (endsFacet) {
      corners = 0;
    } else if (endsSolid) {
      solids.push({ name, positions: positions.view() });
      [positions, isOpen] = [floatList(), false];
    } else {
      [name, isOpen] = [words.trim(), true];
    }
  }
  if (isOpen || positions.length > 0)
    throw fault('the file is cut short: it ends before "endsolid"', text.trimEnd().length);
  return solids;
}
