import { fileURLToPath } from 'node:url';
import { parseMapChoice, type MapChoice } from '../../core/maps/map-choice.ts';
import { SLOTS } from '../../core/model/material.ts';
import { BAKE_SETTINGS, type BakeKind } from '../../core/recipe/bake-settings.ts';
import { choiceKind, numberKind } from '../../core/recipe/kinds.ts';
import { withBakeFiles } from '../../core/recipe/recipe.ts';
import { teamRegionsOf } from '../../core/recipe/region-flags.ts';
import { pickSettings } from '../../core/recipe/setting.ts';
import { RECIPE_SETTINGS, type RecipeSettings } from '../../core/recipe/settings.ts';
import { didYouMean } from '../../core/suggest.ts';
import { absolute } from '../files/typed-path.ts';
import type { ModelFlags } from '../open/open-input.ts';
import { UsageError } from './errors.ts';
import type { BakeKinds, BakeOptions, ConvertOptions, HowToMask, OpenOptions, Path } from './types.ts';

// Options that are no setting of a recipe.
export const THREADS = numberKind(1, 256, true);
export const DEVICE = choiceKind(['cpu', 'gpu', 'auto']);

export const asText = (path: Path): string => (typeof path === 'string' ? path : fileURLToPath(path));

export const pathOf = (path: Path): string => absolute(asText(path));

export const kindsOf = (kinds: BakeKinds): BakeKind[] => BAKE_SETTINGS.kinds.kind.fromText(String(kinds)) as BakeKind[];

/** `kind`, `bake` and `ao` all name maps, and together they take the place of the recipe's. */
function bakeSettingsOf(options: BakeOptions & ConvertOptions): Partial<RecipeSettings> {
  const { kind, bake, ao, vertex, uvSet, material } = options;
  const kinds = kindsOf([kind ?? [], bake ?? [], ao || vertex ? 'ao' : []].flat() as BakeKind[]);
  return {
    ...(kinds.length > 0 && { kinds, ao: true }),
    ...pickSettings(BAKE_SETTINGS, { bakeUvSet: uvSet?.toString(), bakeMaterial: material }),
  };
}

/** `--no-regions` stands for an empty list. */
export function withoutNoRegions<Options extends Pick<HowToMask, 'regions'>>(options: Options): Options {
  return options.regions === false ? { ...options, regions: [] } : options;
}

export function modelFlagsOf(given: OpenOptions & HowToMask & Pick<ConvertOptions, 'livery'>): ModelFlags {
  const options = withoutNoRegions(given);
  const { root, map = [], livery } = options;
  return {
    root: root && pathOf(root),
    maps: [map].flat().map(mapChoiceOf),
    regions: teamRegionsOf(options),
    livery,
    settings: withBakeFiles({ ...pickSettings(RECIPE_SETTINGS, options), ...bakeSettingsOf(options) }, pathOf),
  };
}

export function mapChoiceOf(text: string): MapChoice {
  const choice = parseMapChoice(text);
  if (choice) return { ...choice, file: absolute(choice.file) };
  const slot = text.split('=')[0].split(':').at(-1) ?? '';
  const suggestion = text.includes('=') ? didYouMean(slot, SLOTS) : '';
  throw new UsageError(
    (spell) =>
      `${spell('map')} ${text} must be [MATERIAL:]SLOT=FILE, where SLOT is one of ${SLOTS.join(', ')}${suggestion}`,
  );
}

/** The two sides of `NAME=VALUE`. */
export function parseAssignment(text: string): [name: string, value: string] | undefined {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  return name ? [name.trim(), value.trim()] : undefined;
}
