import { computed, signal } from '@preact/signals';
import type { Effect } from '../../core/effects/effect.ts';
import { withEntry, type Driver, type Tuning } from '../../core/effects/tuning.ts';
import { change, settings, workspace } from '../link/state.ts';
import { shownEffects } from '../viewport/live-state.ts';

/** The object that the effect panel and the keys act on. */
export const pickedObject = computed(() =>
  settings.value.object < (workspace.value?.objects?.length ?? 0) ? settings.value.object : 0,
);
export const pickedEffect = computed<Effect | undefined>(() => shownEffects.value.at(pickedObject.value));
export const tuning = computed<Tuning>(() => settings.value.tuning.at(pickedObject.value) ?? {});

export const showsCode = signal(false);

export function tune(values: Tuning): void {
  change({ tuning: withEntry(settings.value.tuning, pickedObject.value, values) });
}

/** Without a driver, the parameter goes back to its own value. */
export function drive(name: string, driver: Driver | undefined): void {
  const others = Object.entries(tuning.value.values ?? {}).filter(([other]) => other !== name);
  tune({ values: Object.fromEntries(driver ? [...others, [name, driver]] : others) });
}
