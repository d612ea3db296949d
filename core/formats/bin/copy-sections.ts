// Only the window's geometry has these. A written file is flat.

import type { Copy, Model } from '../../model/model.ts';
import { record, type Section } from './layout.ts';
import { itemAt, type Sections } from './sections.ts';

export function writeCopies({ copies = [] }: Model): Section[] {
  const pairs = copies.flatMap(({ joints = [] }, copy) => [...joints].flatMap((pair) => record([copy, ...pair])));
  return [
    ['COPY', copies.flatMap(({ node, of, frame }) => record([node, of], frame))],
    ['CJNT', pairs],
  ];
}

export function viewCopies(sections: Sections): Model['copies'] {
  const copies = sections.records('COPY', 2, ([node, of], frame): Copy => ({ node, of, frame }));
  sections.records('CJNT', 3, ([copy, from, to]) => (itemAt(copies, copy, 'copy').joints ??= new Map()).set(from, to));
  return copies.length > 0 ? copies : undefined;
}
