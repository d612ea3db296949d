import type { Tuning } from '../effects/tuning.ts';
import type { RecipeSettings } from './settings.ts';

type SavedSettings = Partial<RecipeSettings> & { tuning?: Tuning[] };

/** Without the dust that a product of decimals gathers. */
const rounded = (value: number): number => Number(value.toPrecision(12));

/** Settings that were saved for a model in its own unit, as they give the same for that model in metres. */
export function inMetres(saved: SavedSettings, unit: number): SavedSettings {
  const length = (value: number): number => rounded(Math.min(value * unit, Number.MAX_SAFE_INTEGER));
  const settings = { ...saved };
  for (const name of ['minDistance', 'maxDistance'] as const) {
    const distance = saved[name];
    if (typeof distance === 'number') settings[name] = length(distance);
  }
  if (saved.scale !== undefined) settings.scale = Math.min(1e9, Math.max(1e-9, rounded(saved.scale / unit)));
  settings.tuning = saved.tuning?.map(({ position, ...others }) =>
    position ? { ...others, position: position.map(length) as Tuning['position'] } : others,
  );
  return settings;
}
