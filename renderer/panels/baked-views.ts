import { computed } from '@preact/signals';
import { BAKE_KIND_NAMES, NO_FILE, type BakeKind } from '../../core/recipe/bake-settings.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import { kindLabel } from '../controls/wording.ts';
import { change, settings, workspace } from '../link/state.ts';
import { pickedSheetOf } from '../viewport/bake-marks.ts';
import { isSourceShown } from './optimized-view.ts';

// The ways to look at a bake, for its panel, the keys and the notes over the viewport.

export const pickedSheet = computed(() => pickedSheetOf(workspace.value?.baked, settings.value));
export const bakedKinds = computed(() => BAKE_KIND_NAMES.filter((kind) => pickedSheet.value?.images[kind]));

export const isHighShown = computed(() => {
  const { showsHigh, high, view } = settings.value;
  return showsHigh && high !== NO_FILE && view !== 'layout';
});

/** The map that is drawn as it is stored. A choice that this bake lacks waits for one that has it. */
export const shownKind = computed(() => {
  const { bakedMap } = settings.value;
  return bakedMap !== 'none' && pickedSheet.value?.images[bakedMap] && !isHighShown.value ? bakedMap : undefined;
});

export function flipHigh(): void {
  const { high, view } = settings.value;
  if (high !== NO_FILE) change({ showsHigh: !isHighShown.value, view: view === 'layout' ? 'final' : view });
}

/** The UV layout must be of the set that the map on show is on. */
export const uvSetOfMap = (): Partial<Settings> => (shownKind.value ? { uvSet: pickedSheet.value?.uvSet } : {});

/** Without a kind, it goes back to the lit model. */
export function showMap(kind: BakeKind | undefined, isFlat = false): void {
  const { uvSet = 0 } = pickedSheet.value ?? {};
  change({ bakedMap: kind ?? 'none', showsHigh: false, ...(isFlat ? { view: 'layout', uvSet } : { view: 'final' }) });
}

export function showNextMap(): void {
  const kinds = bakedKinds.value;
  const next = kinds.at(shownKind.value ? kinds.indexOf(shownKind.value) + 1 : 0);
  if (kinds.length > 0) showMap(next, next !== undefined && settings.value.view === 'layout');
}

/** Nothing, where none was missed. */
export function describeMisses(): string | undefined {
  const { missedShare = 0, sheets = [] } = workspace.value?.baked ?? {};
  if (!sheets.some(({ missed }) => missed)) return undefined;
  return `${missedShare < 0.001 ? 'Under 0.1' : (100 * missedShare).toFixed(1)}% of the texels missed the high model`;
}

export function bakeNotes(): string[] {
  const isExportShown = settings.value.view === 'optimized' && !isSourceShown.value;
  const misses = settings.value.marksMisses && !isHighShown.value && !isExportShown && describeMisses();
  return [
    shownKind.value ? `Baked map: ${kindLabel(shownKind.value)}` : [],
    misses ? `Red: ${misses.toLowerCase()}` : [],
  ].flat();
}
