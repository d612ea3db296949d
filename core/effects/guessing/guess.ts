import type { Extent } from './candidates.ts';
import type { Fault } from './judge.ts';
import { search, type Values } from './search.ts';
import { isTexture, isUnset, type Unknown } from './unknowns.ts';

/** What became of an effect that shows nothing by itself. */
export interface Guess {
  /** By parameter. There are none if nothing helps. */
  values: Values;
  /** What was guessed, or else what the effect needs. */
  message: string;
  /** It lacks only time, so the message holds for a picture at 0 s alone. */
  startsBlank?: boolean;
}

const SYMPTOMS: Record<Fault, string> = {
  nothing: 'draws nothing',
  black: 'draws only black',
  glaring: 'burns the picture out',
  streaked: 'smears the scene into stripes',
  flat: 'leaves no trace of the scene',
  unchanged: 'leaves the picture unchanged',
};
const MOST_NAMED = 8;

/** For an effect that shows by itself at this time. A post-process that starts with no change needs no word. */
export function lateStart(fault: Fault, time: number): Guess | undefined {
  if (fault === 'unchanged') return undefined;
  return {
    values: {},
    message: `the effect ${SYMPTOMS[fault]} at 0 s, and shows with --time ${time}`,
    startsBlank: true,
  };
}

function listOf(names: string[]): string {
  const rest = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names.slice(0, MOST_NAMED), ...rest]);
}

const describe = (values: Values, unknowns: Unknown[]): string =>
  listOf(
    unknowns.flatMap((unknown) => {
      const { name } = unknown;
      if (!Object.hasOwn(values, name)) return [];
      return isTexture(unknown) || values[name].length > 4 ? name : `${name}=${values[name].join()}`;
    }),
  );

/** Nothing, where the files settle every input and the picture may well be what their author meant. */
export function guessFor(
  fault: Fault,
  all: Unknown[],
  extent: Extent,
  meritOf: (values: Values) => number,
  trials: number,
): Guess | undefined {
  const symptom = `the effect ${SYMPTOMS[fault]}`;
  const unset = all.filter(isUnset);
  const values = search(unset, all, extent, meritOf, trials);
  if (values) return { values, message: `${symptom} without its game, so Drydock guessed ${describe(values, unset)}` };
  // These two are also what some effects are for.
  if (fault === 'streaked' || fault === 'glaring') return undefined;

  // A file's zero is often a placeholder for its game to fill in. It is named, and never overruled.
  const zeros = all
    .filter(({ start, isFree }) => start.some((value, at) => value === 0 && !isFree(at)))
    .map((unknown) => ({ ...unknown, isFree: (at: number) => unknown.start[at] === 0 }));
  const cure = search(zeros, all, extent, meritOf, trials / 4);
  if (cure) return { values: {}, message: `${symptom} with the values in its file: try ${describe(cure, zeros)}` };

  const [maps, numbers] = [true, false].map((wanted) =>
    unset.filter((unknown) => isTexture(unknown) === wanted).map(({ name }) => name),
  );
  const needs = [
    ...(numbers.length > 0 ? [`its game's values for ${listOf(numbers)}`] : []),
    ...(maps.length > 0 ? [`its own images for ${listOf(maps)}`] : []),
  ];
  if (needs.length === 0 && fault !== 'nothing') return undefined;
  const advice =
    needs.length > 0
      ? `no guess helps: it needs ${needs.join(', or ')}, or its game's own geometry`
      : "has no unset parameter: it needs its game's own geometry, camera or other passes";
  return { values: {}, message: `${symptom}, and ${advice}` };
}
