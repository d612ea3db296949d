import { parseSelector, type Region } from '../../recipe/region.ts';
import { unlikeness } from './likeness.ts';

/** Two clicks on one paint seldom give the very same numbers. Within this share of the tolerance, they mean the same. */
const SAME_PAINT = 1 / 3;

/** Whether the second takes the place of the first. */
export function isSameRegion(first: string, second: string): boolean {
  const [a, b] = [first, second].map(parseSelector);
  if (a?.by !== 'colour' || b?.by !== 'colour') return first === second;
  return unlikeness(Uint8Array.of(...b.colour, 255), a.colour)[0] <= SAME_PAINT * Math.min(a.tolerance, b.tolerance);
}

/** It goes over all the others. One that is there already moves to the end, with its tolerance and the new team. */
export function withRegion(regions: Region[], { team, from }: Region): Region[] {
  const known = regions.findLast((each) => isSameRegion(each.from, from));
  return [...regions.filter((each) => each !== known), { team, from: known?.from ?? from }];
}
