import { parseSelector, spellSelector, type Region, type Selector, type Team } from './region.ts';

/** The flags that give regions, by their names in the library and in a recipe's settings. */
export const REGION_FLAGS = {
  primaryFrom: { team: 'primary', help: 'give a region to the primary colour' },
  secondaryFrom: { team: 'secondary', help: 'give a region to the secondary colour' },
  unpainted: { team: 'none', help: 'keep a region out of both' },
} as const satisfies Record<string, { team: Team; help: string }>;

type RegionFlag = keyof typeof REGION_FLAGS;
export const REGION_FLAG_NAMES = Object.keys(REGION_FLAGS) as RegionFlag[];

export const HOW_TO_MASK = 'make one with --primary-from R,G,B, material:NAME or object:NAME, or in the Paint panel';

type OneWhat = string | readonly [red: number, green: number, blue: number];
/** `'R,G,B'`, `'R,G,B~TOLERANCE'`, `'material:NAME'`, `'object:NAME'`, `'island:OBJECT@X,Y,Z'` or `[r, g, b]`, or a list of those. */
export type What = OneWhat | readonly OneWhat[];

/** For each team that was named, what it is made from. */
export type TeamRegions = Partial<Record<Team, string[]>>;

const BROAD_TO_NARROW: Selector['by'][] = ['material', 'object', 'colour', 'island'];

const isNumbers = (value: unknown): boolean =>
  Array.isArray(value) && value.length > 0 && value.every((each) => typeof each === 'number');

/** Each as Drydock spells it. Undefined for what is no `What`. */
export function selectorsIn(what: unknown): string[] | undefined {
  const listed: unknown[] = Array.isArray(what) && !isNumbers(what) ? what : [what];
  const selectors = listed.map((each) =>
    typeof each === 'string' || isNumbers(each) ? parseSelector(String(each)) : undefined,
  );
  return selectors.every((each) => each !== undefined) ? selectors.map(spellSelector) : undefined;
}

export function teamRegionsOf(flags: Partial<Record<RegionFlag, unknown>>): TeamRegions {
  const given = REGION_FLAG_NAMES.filter((name) => flags[name] !== undefined);
  return Object.fromEntries(given.map((name) => [REGION_FLAGS[name].team, selectorsIn(flags[name])]));
}

/**
 * Each team that is given loses its saved regions. Flags have no order that a build script could rely on, so a new region
 * goes over those that are no narrower, and what is to stay unpainted goes over all.
 */
export function withTeamRegions(saved: Region[], given: TeamRegions): Region[] {
  const narrowness = (from: string): number => BROAD_TO_NARROW.indexOf(parseSelector(from)?.by ?? 'island');
  const regions = saved.filter(({ team }) => !given[team]);
  for (const team of ['primary', 'secondary'] as const) {
    for (const from of new Set(given[team])) {
      const under = regions.findLastIndex((each) => narrowness(each.from) <= narrowness(from));
      regions.splice(under + 1, 0, { team, from });
    }
  }
  return [...regions, ...[...new Set(given.none)].map((from): Region => ({ team: 'none', from }))];
}
