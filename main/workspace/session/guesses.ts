import { isTuned, type Tuning } from '../../../core/effects/tuning.ts';
import { tuningOf, type Recipe } from '../../../core/recipe/recipe.ts';
import type { StateStore } from './state-store.ts';

/** What the page has guessed for the effects on show. Only it can draw the trials. */
export class Guesses {
  /** By the effect's key. */
  byEffect: Record<string, Record<string, number[]>> = {};

  constructor(private readonly store: StateStore) {}

  /** An object's tuning as it is drawn. */
  tuningOf(recipe: Recipe, object: number): Tuning {
    const [tuning, effect] = [tuningOf(recipe.objects[object]), this.store.state.objects?.at(object)?.effect];
    const values = effect && !isTuned(tuning, effect.textures) && this.byEffect[effect.key];
    return values ? { ...tuning, values } : tuning;
  }
}
