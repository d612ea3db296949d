import { computed } from '@preact/signals';
import { change, settings } from '../link/state.ts';
import { shownContent } from '../viewport/live-state.ts';
import { isPainting } from '../viewport/paint-tool.ts';

// The ways to look at an export, for its bar and the keys.

/** That of the picture, which may be a step behind the state's. */
export const shownExport = computed(() => shownContent.value?.optimized);

export const shownLevel = computed(() => Math.min(settings.value.level, (shownExport.value?.levels.length ?? 1) - 1));

export const isSourceShown = computed(() => settings.value.showsSource || isPainting.value || !shownExport.value);

export function showLevel(level: number): void {
  isPainting.value = false;
  change({ view: 'optimized', bakedMap: 'none', showsHigh: false, showsSource: false, level });
}

/** From another view, it goes to the export. */
export function flipSource(): void {
  const { view, showsSource, level } = settings.value;
  if (view === 'optimized' && !showsSource && !isPainting.value) change({ showsSource: true });
  else showLevel(level);
}

/** After the last comes the first. */
export function stepLevel(step: number): void {
  const count = shownExport.value?.levels.length ?? 1;
  const isOn = settings.value.view === 'optimized';
  showLevel((shownLevel.value + count + (isOn ? step : 0)) % count);
}
