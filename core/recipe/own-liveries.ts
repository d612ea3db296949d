// The liveries that a model was exported with lie under its recipe. Only what differs from them is saved, so that the
// recipe follows the next export.

import type { Liveries, Livery, PaintJob } from '../model/livery.ts';
import type { RecipeSettings } from './settings.ts';

export type SavedPaint = Partial<Pick<RecipeSettings, keyof PaintJob | 'liveries'>> & {
  /** The names of those of the model's own that the user has removed. */
  removedLiveries?: string[];
};

const PAINT_NAMES = ['primary', 'secondary', 'dirt', 'dirtColor'] as const;

const jobOf = ({ primary, secondary, dirt, dirtColor }: PaintJob): PaintJob => ({
  primary,
  secondary,
  dirt,
  dirtColor,
});
const liveryOf = (livery: Livery): Livery => ({ name: livery.name, ...jobOf(livery) });
const isSame = (first: unknown, second: unknown): boolean => JSON.stringify(first) === JSON.stringify(second);

/** The settings of what is saved over the model's own. A saved livery takes the place of its namesake. */
export function overOwn(own: Liveries, saved: SavedPaint): Pick<RecipeSettings, keyof PaintJob | 'liveries'> {
  const { liveries = [], removedLiveries = [] } = saved;
  const kept = own.liveries.filter(({ name }) => !removedLiveries.includes(name)).map(liveryOf);
  const merged = kept.map((each) => liveries.find(({ name }) => name === each.name) ?? each);
  return {
    ...jobOf({ ...own.livery, ...saved }),
    liveries: [...merged, ...liveries.filter((each) => !merged.includes(each))],
  };
}

/** The reverse of `overOwn`. What is the model's own is undefined. */
export function apartFromOwn(own: Liveries, settings: RecipeSettings): SavedPaint {
  const { liveries } = settings;
  const job = PAINT_NAMES.map((name) => [name, isSame(settings[name], own.livery[name]) ? undefined : settings[name]]);
  const removed = own.liveries.flatMap(({ name }) => (liveries.some((each) => each.name === name) ? [] : name));
  return {
    ...(Object.fromEntries(job) as Partial<PaintJob>),
    liveries: liveries.filter((each) => !own.liveries.some((other) => isSame(liveryOf(each), liveryOf(other)))),
    removedLiveries: removed.length > 0 ? removed : undefined,
  };
}
