import { candidatesFor, type Candidates, type Extent } from './candidates.ts';
import { TAP } from './kernels.ts';
import { isTexture, type Unknown } from './unknowns.ts';

export type Values = Record<string, number[]>;

/** By unknown: which of its candidates it takes. Those that are absent stay as they are. */
type Picks = ReadonlyMap<number, number>;

/** Enough to stop looking for another cause. */
const GOOD = 0.6;
/** Less is a few stray pixels, or noise. */
const LEAST = 0.12;
/** A value must earn its place by this much. */
const MARGIN = 1.1;
const MIXTURES = 40;

/**
 * The fewest values that make a good picture. `meritOf` draws one, and gives 0 for a fault. `trials` bounds the hunt
 * for a cause, and is a count so that every machine finds the same.
 */
export function search(
  unknowns: Unknown[],
  all: Unknown[],
  extent: Extent,
  meritOf: (values: Values) => number,
  trials: number,
): Values | undefined {
  const candidates = unknowns.map((unknown) => candidatesFor(unknown, all, extent));
  const valuesOf = (picks: Picks): Values =>
    Object.fromEntries([...picks].map(([at, pick]) => [unknowns[at].name, candidates[at].values[pick]]));
  const known = new Map<string, number>();
  /** What a name suggests is trusted over what merely works, and a number over a texture. */
  const trustIn = ([at, pick]: [number, number]): number =>
    pick < candidates[at].meant ? 1 - 0.02 * pick : isTexture(unknowns[at]) ? 0.7 : 0.8;
  const drawn = (picks: Picks): number => {
    const key = String([...picks].toSorted(([a], [b]) => a - b));
    if (!known.has(key) && known.size < 2 * trials) known.set(key, meritOf(valuesOf(picks)));
    return known.get(key) ?? 0;
  };
  const scoreOf = (picks: Picks): number => drawn(picks) * Math.min(1, ...[...picks].map(trustIn));

  let best: Picks = new Map();
  const consider = (picks: Picks, margin = 1): void => {
    if (picks.size > 0 && scoreOf(picks) > margin * (best.size > 0 ? scoreOf(best) : 0)) best = picks;
  };
  for (const picks of attempts(candidates)) {
    consider(picks);
    if (known.size >= trials || (best.size > 0 && scoreOf(best) >= GOOD)) break;
  }
  if (best.size === 0) return undefined;

  const prune = (): void => {
    for (const [at] of [...best].toSorted((a, b) => trustIn(a) - trustIn(b))) {
      const fewer = new Map([...best].filter(([other]) => other !== at));
      if (fewer.size > 0 && MARGIN * drawn(fewer) >= drawn(best)) best = fewer;
    }
  };
  prune();
  for (const at of best.keys())
    for (const pick of candidates[at].values.keys()) consider(new Map(best).set(at, pick), MARGIN);
  // A poor picture may have a second cause.
  for (const [at, { values, meant }] of candidates.entries())
    for (let pick = 0; pick < Math.min(values.length, meant + 4) && drawn(best) < GOOD; pick++) {
      const more = new Map(best).set(at, pick);
      if (pick < meant || drawn(more) >= GOOD) consider(more, MARGIN ** 3);
    }
  prune();
  return drawn(best) >= LEAST ? valuesOf(best) : undefined;
}

/** First all as their names suggest, then each alone, then mixtures, for causes that hide one another. */
function* attempts(candidates: Candidates[]): Generator<Picks> {
  const entries = [...candidates.entries()].filter(([, { values }]) => values.length > 0);
  const suggested = (rank: number): Picks =>
    new Map(entries.flatMap(([at, { meant }]) => (meant > 0 ? [[at, Math.min(rank, meant - 1)] as const] : [])));
  const everywhere = (number: number): Picks =>
    new Map(
      entries.flatMap(([at, { values }]) => {
        const pick = values.findIndex((value) => value.every((each) => Math.abs(each - number) < 1e-5));
        return pick < 0 ? [] : [[at, pick] as const];
      }),
    );
  function* singles(from: number, to: number, base: Picks = new Map()): Generator<Picks> {
    for (let pick = from; pick < to; pick++)
      for (const [at, { values }] of entries) if (pick < values.length) yield new Map(base).set(at, pick);
  }
  yield suggested(0);
  yield* singles(0, 4);
  yield suggested(1);
  for (const number of [2 * TAP, 0, 0.5]) yield everywhere(number);
  yield* singles(0, 3, suggested(0));
  let seed = 1;
  const below = (limit: number): number => (seed = (seed * 48271) % 0x7fffffff) % limit;
  for (let round = 0; round < MIXTURES; round++)
    yield new Map(
      entries.flatMap(([at, { values, meant }]) =>
        below(3) ? [[at, below(Math.min(values.length, meant + 4))] as const] : [],
      ),
    );
  yield* singles(4, Math.max(0, ...candidates.map(({ values }) => values.length)));
}
