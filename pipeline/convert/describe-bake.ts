import type { BakeSettings } from '../../core/recipe/bake-settings.ts';
import type { Bake } from '../bake/bake-model.ts';

/** What a conversion says of its bake. Notes are whole sentences. */
export function describeBake(bake: Bake, { kinds }: BakeSettings): { notes: string[]; warnings: string[] } {
  const { unwrapReason, maps } = bake;
  const [notes, warnings]: string[][] = [[], []];
  if (unwrapReason) {
    const [{ uvSet }] = maps;
    const what = String(kinds) === 'ao' ? 'AO map' : 'baked maps';
    notes.push(`Unwrapped UV set ${uvSet} for the ${what}, because ${unwrapReason}.`);
    const rank = uvSet === 2 ? 'third' : `number ${uvSet + 1}`;
    if (uvSet > 1) warnings.push(`the new UV set is the model's ${rank}, and some engines read only the first two`);
  }
  if (maps.some((map) => map.hasAuthored)) notes.push("Kept the model's own AO wherever it is darker than the bake.");
  return { notes, warnings: [...warnings, ...bake.warnings] };
}
