import { isDeepStrictEqual } from 'node:util';
import type { MapChoice } from '../../../core/maps/map-choice.ts';
import { MASK_SETTINGS } from '../../../core/recipe/paint-settings.ts';
import { withMaps, withSettings, type Recipe } from '../../../core/recipe/recipe.ts';
import { pickSettings } from '../../../core/recipe/setting.ts';
import type { StateStore } from './state-store.ts';

/** Offers the masks that were last saved in place of the rules that made them, for as long as those stay the same. */
export class SavedMasks {
  private last?: { model: string; made: object; choices: MapChoice[] };

  constructor(private readonly store: StateStore) {
    store.derive(({ model, recipe }) => {
      const { last } = this;
      const fits = last && last.model === model?.path && isDeepStrictEqual(last.made, madeOf(recipe));
      return { savedMasks: fits ? last.choices.map(({ file }) => file) : undefined };
    });
  }

  offer(model: string, recipe: Recipe, choices: MapChoice[] | undefined): void {
    const { regions, autoDirt } = recipe.settings;
    this.last = choices && (regions.length > 0 || autoDirt) ? { model, made: madeOf(recipe), choices } : undefined;
  }

  /** The files hold the dirt too, and only the whitening is left to do. */
  usedIn(recipe: Recipe): Recipe {
    if (!this.last || !this.store.state.savedMasks) return recipe;
    const { regions, whiten } = recipe.settings;
    const settings = { regions: [], autoDirt: false, whiten: whiten || regions.length > 0 };
    return withSettings(withMaps(recipe, this.last.choices), settings);
  }
}

const madeOf = ({ settings, maps }: Recipe): object => [pickSettings(MASK_SETTINGS, settings), settings.variant, maps];
