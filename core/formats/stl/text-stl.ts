import type { Warn } from '../../asset/asset.ts';
import { doubleList, type DoubleList } from '../../growing-list.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { LINE_FEED, RETURN } from '../../text/line-counter.ts';
import { decodeText } from '../../text/text-file.ts';
import { wordsOfFile, type Words } from '../../text/words.ts';
import { toFloats } from '../far-positions.ts';
import type { Solid } from './solid.ts';

const NO_END = 'it ends before "endsolid"';

/** three's loader is slower, knows only lower case, and passes over what it cannot read. */
export function readTextSolids(bytes: Uint8Array, file: string, warn: Warn): Solid[] {
  const words = wordsOfFile(bytes, file);
  const solids: Solid[] = [];
  let [name, positions, corners, isOpen] = ['', doubleList(), 0, false];
  const finishFacet = (wanted: number): void => {
    if (corners !== wanted)
      throw words.error('the facet that ends here does not have three vertices and an "endfacet"');
    corners = 0;
  };
  while (words.hasMore()) {
    if (words.takes('vertex')) {
      readVertex(words, positions);
      corners++;
    } else if (words.takes('endfacet')) {
      finishFacet(3);
    } else if (words.takes('endsolid') || words.takes('end solid')) {
      finishFacet(0);
      readName(words);
      enforceLimit(LIMITS.objects, solids.push({ name, ...toFloats(positions.view(), warn) }));
      [positions, isOpen] = [doubleList(), false];
    } else if (words.takes('solid')) {
      finishFacet(0);
      [name, isOpen] = [readName(words), true];
    } else {
      words.skipWord();
    }
  }
  if (isOpen || positions.length > 0) throw words.cutShort(NO_END);
  return solids;
}

function readVertex(words: Words, positions: DoubleList): void {
  for (let axis = 0; axis < 3; axis++) {
    if (!words.hasMore()) throw words.cutShort(NO_END);
    positions.push(words.number());
  }
}

/** A solid's name runs to the end of its line, unless the whole file is one line. */
function readName(words: Words): string {
  const { bytes, at: start } = words;
  let end = start;
  while (end < bytes.length && bytes[end] !== LINE_FEED && bytes[end] !== RETURN && !words.takes('facet normal')) {
    words.at = ++end;
  }
  return decodeText(bytes.subarray(start, end)).trim();
}
