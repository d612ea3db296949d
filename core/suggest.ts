import { distance } from 'fastest-levenshtein';

const MOST_LISTED = 12;

const sorted = (text: string): string => text.split('').sort().join('');

/** Two letters that changed places are one slip, though they are two edits. */
const slipsBetween = (a: string, b: string): number => (distance(a, b) + distance(sorted(a), sorted(b))) / 2;

/** The name that `typed` is most likely a slip or a short form of, if any is near enough. */
export function closestName(typed: string, names: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const mostSlips = Math.min(3, Math.max(1.5, word.length / 3));
  const near = names
    .map((name) => ({ name, slips: slipsBetween(word, name.toLowerCase()) }))
    .filter(({ slips }) => slips <= mostSlips && slips < word.length)
    .sort((a, b) => a.slips - b.slips);
  const longer = word.length < 3 ? [] : names.filter((name) => name.toLowerCase().includes(word));
  return near.at(0)?.name ?? (longer.length === 1 ? longer[0] : undefined);
}

/** To end a message with: `. Did you mean "walk"?`, or nothing. */
export function didYouMean(typed: string, names: readonly string[]): string {
  const name = closestName(typed, names);
  return name === undefined ? '' : `. Did you mean "${name}"?`;
}

/** `there is no clip "wlak": the model has "walk", "run". Did you mean "walk"?` */
export function noSuchName(noun: string, typed: string, owner: string, names: readonly string[]): string {
  const listed = names.slice(0, MOST_LISTED).map((name) => `"${name}"`);
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
  return `there is no ${noun} "${typed}": the ${owner} has ${listed.join(', ') || 'none'}${more}${didYouMean(typed, names)}`;
}
