import { computed, signal } from '@preact/signals';
import type { Effect } from '../../core/effects/effect.ts';
import type { Driver, Tuning } from '../../core/effects/tuning.ts';
import { pickedObjectOf, withTuning } from '../../core/recipe/recipe.ts';
import { edit, settings } from '../link/state.ts';
import { shownEffects } from '../viewport/live-state.ts';

export const pickedObject = computed(() => pickedObjectOf(settings.value));
export const pickedEffect = computed<Effect | undefined>(() => shownEffects.value.at(pickedObject.value));
export const tuning = computed<Tuning>(() => settings.value.tuning.at(pickedObject.value) ?? {});

export const showsCode = signal(false);

export function tune(values: Tuning): void {
  edit((recipe) => withTuning(recipe, pickedObject.value, values));
}

/** Without a driver, the parameter goes back to its own value. */
export function drive(name: string, driver: Driver | undefined): void {
  if (driver) tune({ values: { ...tuning.value.values, [name]: driver } });
  else forget('values', name);
}

export function forget(kind: 'values' | 'textures' | 'choices', name: string): void {
  tune({ [kind]: Object.fromEntries(Object.entries(tuning.value[kind] ?? {}).filter(([other]) => other !== name)) });
}
