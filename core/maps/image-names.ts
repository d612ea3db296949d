import { basename, normalize } from '../files/paths.ts';
import { BASE_SLOTS, type Slot } from '../model/material.ts';
import { foldName, imageStem, SUFFIXES } from './names.ts';

/** Kinds of map that have no slot. */
const OTHER_KINDS = new RegExp(
  '^(rough(ness)?|metal(lic|ness)?|gloss(iness)?|smoothness|height|disp(lacement)?|depth|curvature|cavity|thickness|' +
    'position|id|mask|bent(normal)?|(world|object)(space)?normal|transmission|sss|rma|mra|r|m|h)(map)?$',
);
/** What tools write after the kind: a size, a tile, or which way green points. */
const TRAILER = /^(\d+k?|gl|dx|open(gl)?|directx?)$/;

/** Its words in lower case, parted at punctuation and capitals, with a space between. */
export function subjectOf(name: string): string {
  const words = foldName(name.replace(/(?<=\p{Ll})(?=\p{Lu}\p{L})/gu, ' ')).match(/[\p{L}\p{N}]+/gu);
  return words?.join(' ') ?? '';
}

/** What an image's name says: `Hull_BaseColor_4k.png` is of the subject `hull`, and for the diffuse slot. */
export function readImageName(path: string, materials: string[] = []): { subject: string; kind?: Slot | 'other' } {
  const whole = subjectOf(imageStem(basename(normalize(path))));
  // A material may well be called Metal.
  if (materials.some((name) => subjectOf(name) === whole)) return { subject: whole };
  const words = whole.split(' ');
  const end = words.findLastIndex((word) => !TRAILER.test(word)) + 1;
  for (let start = Math.max(0, end - 3); start < end; start++) {
    const suffix = words.slice(start, end).join('');
    const kind = OTHER_KINDS.test(suffix) ? 'other' : BASE_SLOTS.find((slot) => SUFFIXES[slot]?.includes(suffix));
    // A letter alone, as in `e.png`, is a name.
    if (kind && (start > 0 || suffix.length > 1)) return { subject: words.slice(0, start).join(' '), kind };
  }
  return { subject: whole };
}
