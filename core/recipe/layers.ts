// Settings lie in layers: Drydock's own, each folder's, a painted file's liveries, and the recipe. A recipe holds only what
// differs from the layers under it, so that it follows them when they change.

import type { Liveries, Livery } from '../model/livery.ts';
import { teamRegionsOf, withTeamRegions, type REGION_FLAGS } from './region-flags.ts';
import { pickSettings } from './setting.ts';
import { RECIPE_SETTINGS, type RecipeSettings } from './settings.ts';
import { LIVERY_SETTINGS } from './view-settings.ts';

export type Layer = Partial<RecipeSettings & Record<keyof typeof REGION_FLAGS, unknown>> & {
  /** The names of those from the layers below that the user has removed. */
  removedLiveries?: string[];
};

const liveryOf = (livery: Livery): Livery => ({ name: livery.name, ...pickPaint(livery) }) as Livery;
const pickPaint = ({ primary, secondary, dirt, dirtColor }: Layer): Layer => ({ primary, secondary, dirt, dirtColor });
const isSame = (first: unknown, second: unknown): boolean => JSON.stringify(first) === JSON.stringify(second);

/** What a GLB or a `.bin` was exported with. */
export function layerOfOwn({ livery, liveries }: Liveries): Layer {
  return { ...pickPaint(livery), liveries: liveries.map(liveryOf) };
}

/** A setting takes the place of the one below, and a livery that of its namesake. Ignored rules add up. */
export function layOver(base: RecipeSettings, layer: Layer): RecipeSettings {
  const { liveries = [], removedLiveries = [], regions = base.regions, ignore = [] } = layer;
  const kept = base.liveries.filter(({ name }) => !removedLiveries.includes(name));
  const merged = kept.map((each) => liveries.find(({ name }) => name === each.name) ?? each);
  return {
    ...base,
    ...pickSettings(RECIPE_SETTINGS, layer),
    regions: withTeamRegions(regions, teamRegionsOf(layer)),
    liveries: [...merged, ...liveries.filter((each) => !merged.includes(each))],
    ignore: [...base.ignore, ...ignore],
  };
}

/** The reverse of `layOver`. What was `stated` before and has not changed stays stated, even if the base agrees with it. */
export function apartFrom(base: RecipeSettings, settings: RecipeSettings, stated: Layer = {}): Layer {
  const { liveries, ignore, ...others } = settings;
  const decided = (Object.keys(others) as (keyof typeof others)[]).filter(
    (name) => !isSame(others[name], base[name]) || isSame(others[name], stated[name]),
  );
  const lists = {
    liveries: liveries.filter((each) => !base.liveries.some((other) => isSame(liveryOf(each), liveryOf(other)))),
    removedLiveries: base.liveries.flatMap(({ name }) => (liveries.some((each) => each.name === name) ? [] : name)),
    ignore: ignore.slice(base.ignore.length),
  };
  return Object.fromEntries([
    ...decided.map((name) => [name, others[name]]),
    ...Object.entries(lists).filter(([, list]) => list.length > 0),
  ]) as Layer;
}

/** A painted file's colours follow its next export, unless they differ from it. */
export function withoutPaint(layer: Layer = {}): Layer {
  return Object.fromEntries(Object.entries(layer).filter(([name]) => !(name in LIVERY_SETTINGS)));
}
