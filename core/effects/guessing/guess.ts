import type { Effect, Technique } from '../effect.ts';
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

interface Trouble {
  fault: Fault;
  isOnModel: boolean;
  /** The file has more techniques, so a black one is likely to be a mask for those. */
  hasOthers: boolean;
}

const SYMPTOMS: Record<Fault, string> = {
  nothing: 'draws nothing',
  black: 'draws only black',
  white: 'draws only plain white',
  glaring: 'burns the picture out',
  streaked: 'smears the scene into stripes',
  flat: 'leaves no trace of the scene',
  unchanged: 'leaves the picture unchanged',
};
const FILLS = "it is meant to clear or mask a buffer, or it needs its game's own picture";
/** Why an effect may look so with all its values. */
const PURPOSES: Partial<Record<Fault, string>> = {
  black: FILLS,
  flat: FILLS,
  unchanged: 'it is meant to copy the scene, or it acts only on colours that this scene lacks',
};
/** The merit of a picture that is good enough without a sprite. */
const FAIR = 0.5;
const MOST_NAMED = 8;

/** For an effect that shows by itself at this time. */
export function lateStart(fault: Fault, time: number): Guess {
  return {
    values: {},
    message: `the effect ${SYMPTOMS[fault]} at 0 s, and shows with --time ${time}`,
    startsBlank: true,
  };
}

/** For a guess that shows only at this time, as one for particles that are not yet born does. */
export function withLateStart(guess: Guess, time: number): Guess {
  return { ...guess, message: `${guess.message}; it then shows with --time ${time}` };
}

/** Where nothing shows, the file may have more to offer than the part that was tried. */
export function withAlternatives(guess: Guess, { techniques, choices }: Effect, tried: Technique): Guess {
  const others = techniques.filter((each) => each !== tried).map(({ name }) => name);
  const offers = [
    ...(others.length > 0 ? [`another technique (${listOf(others)})`] : []),
    ...(choices.some(({ name }) => name === 'output') ? ['another colour output'] : []),
  ];
  return offers.length > 0 ? { ...guess, message: `${guess.message}; or choose ${offers.join(' or ')}` } : guess;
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

function needsOf(unset: Unknown[]): string {
  const [maps, numbers] = [true, false].map((wanted) =>
    unset.filter((unknown) => !unknown.options && isTexture(unknown) === wanted).map(({ name }) => name),
  );
  return [
    ...(numbers.length > 0 ? [`its game's values for ${listOf(numbers)}`] : []),
    ...(maps.length > 0 ? [`its own images for ${listOf(maps)}`] : []),
  ].join(', or ');
}

/** Nothing, where the files settle every input and the picture may well be what their author meant. */
export function guessFor(
  { fault, isOnModel, hasOthers }: Trouble,
  all: Unknown[],
  extent: Extent,
  meritOf: (values: Values) => number,
  trials: number,
): Guess | undefined {
  const symptom = `the effect ${SYMPTOMS[fault]}`;
  const unset = all.filter((unknown) => isUnset(unknown) && !unknown.isLastResort);
  // Cutting the scene out changes nearly any picture, so it would hide a better guess.
  const plain = search(
    unset.filter(({ isForSprite }) => !isForSprite),
    all,
    extent,
    meritOf,
    trials,
  );
  const merit = plain ? meritOf(plain) : 0;
  const cut =
    merit < FAIR && unset.some(({ isForSprite }) => isForSprite) && search(unset, all, extent, meritOf, trials);
  const values = cut && meritOf(cut) > merit ? cut : plain;
  const guessed = (found: Values): string => `${symptom} without its game, so Drydock guessed ${describe(found, all)}`;
  if (values) return { values, message: guessed(values) };
  // These two are also what some effects are for.
  if (fault === 'streaked' || fault === 'glaring') return undefined;

  const needs = needsOf(unset);
  const lastResorts = all.filter(({ isLastResort }) => isLastResort);
  const resort = search(lastResorts, all, extent, meritOf, trials);
  // That may show only a part of what the effect does.
  if (resort) return { values: resort, message: guessed(resort) + (needs && `; it may also need ${needs}`) };
  if (fault === 'white' && !needs) return undefined;

  // A file's zero is often a placeholder for its game to fill in. It is named, and never overruled.
  const zeros = all
    .filter(({ start, isFree }) => start.some((value, at) => value === 0 && !isFree(at)))
    .map((unknown) => ({ ...unknown, isFree: (at: number) => unknown.start[at] === 0 }));
  // So is a distance that suits the size of its game's world.
  const distances = all
    .filter((unknown) => !isUnset(unknown) && /\bfar\b|range|radius|distance|depth/.test(unknown.words))
    .map((unknown) => ({ ...unknown, isFree: () => true }));
  for (const set of [zeros, distances]) {
    const cure = search(set, all, extent, meritOf, trials / 4);
    if (cure) return { values: {}, message: `${symptom} with the values in its file: try ${describe(cure, set)}` };
  }

  if (!needs && isOnModel && !hasOthers && fault !== 'nothing') return undefined;
  const advice = needs
    ? `no guess helps: it needs ${needs}, or its game's own ${isOnModel ? 'geometry' : 'picture'}`
    : `has no unset parameter: ${PURPOSES[fault] ?? "it needs its game's own geometry, camera or other passes"}`;
  return { values: {}, message: `${symptom}, and ${advice}` };
}
