import { signal } from '@preact/signals';
import type { ExportKind } from '../../core/commands.ts';
import type { WorkspaceState } from '../../core/protocol.ts';
import { focusTab } from '../controls/tabs.tsx';
import { workspace } from '../link/state.ts';
import { recall, remember } from '../link/tab-storage.ts';
import { showsSettings } from './layout.ts';

export const TABS = ['Look', 'Paint', 'Bake', 'Effect', 'Export'] as const;
export type Tab = (typeof TABS)[number];

const TABS_OF_EXPORTS: Partial<Record<ExportKind, Tab>> = {
  'export-effect': 'Effect',
  'export-maps': 'Bake',
  'export-masks': 'Paint',
};
const STORAGE_KEY = 'tab';

const tabBeforeReload = TABS.find((name) => name === recall(STORAGE_KEY));

export const chosenTab = signal<Tab>(tabBeforeReload ?? 'Look');

export function chooseTab(name: Tab): void {
  chosenTab.value = name;
  remember(STORAGE_KEY, name);
}

export function stepTab(step: number): void {
  showsSettings.value = true;
  chooseTab(TABS[(TABS.indexOf(chosenTab.value) + step + TABS.length) % TABS.length]);
  if (document.activeElement?.closest('.settings')) focusTab(chosenTab.value);
}

/** Brings forward the tab of an effect that has just been opened, or of an export that has just been refused. */
export function followWorkspace(): () => void {
  let before: WorkspaceState | undefined;
  return workspace.subscribe((state) => {
    if (!state?.model) return;
    const wanted = before || !tabBeforeReload ? tabFor(state, before) : undefined;
    before = state;
    if (wanted && !isAtWorkInTab()) chooseTab(wanted);
  });
}

function tabFor(state: WorkspaceState, before?: WorkspaceState): Tab | undefined {
  // Export on save may be refused at every save, which is news only once.
  if (state.refused && state.refused.join() !== before?.refused?.join())
    return TABS_OF_EXPORTS[state.refusedExport ?? 'export'] ?? 'Export';
  const isSameModel = state.model?.path === before?.model?.path;
  const isStepInFolder = !isSameModel && state.listing && state.listing.folder === before?.listing?.folder;
  const known = isSameModel ? before?.recipe.objects.map(({ effect }) => effect) : [];
  const hasNewEffect = state.recipe.objects.some(({ effect }) => effect !== undefined && !known?.includes(effect));
  return hasNewEffect && !isStepInFolder ? 'Effect' : undefined;
}

/** Typing or dragging. A field keeps the focus while the user is in another program, to fetch a file. */
function isAtWorkInTab(): boolean {
  return document.hasFocus() && document.querySelector('[role=tabpanel] :is([type=text]:focus, input:active)') !== null;
}
