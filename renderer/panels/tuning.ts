import { computed, signal } from '@preact/signals';
import type { Effect } from '../../core/effects/effect.ts';
import type { Driver, Tuning } from '../../core/effects/tuning.ts';
import { pickedObjectOf, withTuning } from '../../core/recipe/recipe.ts';
import { edit, settings } from '../link/state.ts';
import { guesses, shownEffects } from '../viewport/live-state.ts';

export const pickedObject = computed(() => pickedObjectOf(settings.value));
export const pickedEffect = computed<Effect | undefined>(() => shownEffects.value.at(pickedObject.value));
export const tuning = computed<Tuning>(() => settings.value.tuning.at(pickedObject.value) ?? {});
/** By parameter. */
export const guessed = computed(() => guesses.value.at(pickedObject.value)?.values ?? {});

export const showsCode = signal(false);

export function tune(values: Tuning): void {
  edit((recipe) => withTuning(recipe, pickedObject.value, values));
}

/**
 * Without a driver, the parameter goes back to its own value. The first value ends the guessing, so those that were
 * guessed become the user's with it.
 */
export function drive(name: string, driver: Driver | undefined): void {
  if (driver) tune({ values: { ...guessed.value, ...tuning.value.values, [name]: driver } });
  else forget('values', name);
}

export function forget(kind: 'values' | 'textures' | 'choices', name: string): void {
  tune({ [kind]: Object.fromEntries(Object.entries(tuning.value[kind] ?? {}).filter(([other]) => other !== name)) });
}
