import { computed, signal } from '@preact/signals';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Effect } from '../../core/effects/effect.ts';
import type { Guess } from '../../core/effects/guessing/guess.ts';
import { hiddenOf } from '../../core/model/hidden.ts';
import type { Model } from '../../core/model/model.ts';
import type { Reload } from '../../core/protocol.ts';
import { workspace } from '../link/state.ts';
import type { FetchedContent } from './content.ts';
import { nodeKeysOf } from './node-keys.ts';
import type { Probed } from './probe.ts';
import type { Viewport } from './viewport.ts';

// What the window's viewport and its panels tell each other. The workspace knows none of it.

/** When the bytes had arrived and when the GPU had been given them, by `Date.now()`. */
export const lastReload = signal<(Reload & { fetchedAt: number; drawnAt: number }) | undefined>(undefined);
export const live = signal<{ viewport: Viewport; redraw: () => void } | undefined>(undefined);
/** The workspace has content that is not yet in the viewport. */
export const isFetching = signal(false);
export const shownContent = signal<FetchedContent | undefined>(undefined);
export const shownModel = signal<Model | undefined>(undefined);
/** By object: the effect that is drawn. With what the GPU had against newer ones. */
export const shownEffects = signal<(Effect | undefined)[]>([]);
export const gpuProblems = signal<Diagnostic[]>([]);
/** By object. */
export const guesses = signal<(Guess | undefined)[]>([]);
/** What each effect needs that no guess helps. */
export const effectNeeds = signal<Diagnostic[]>([]);
export const allProblems = computed(() => [
  ...gpuProblems.value,
  ...effectNeeds.value,
  ...(workspace.value?.diagnostics ?? []),
]);
/** Of the open model, without what is hidden. */
export const shownDrawCalls = signal(0);
/** Of the dots in the picture, once they are known. */
export const junctionCount = signal<number | undefined>(undefined);

/** The nodes that the user has hidden or shown against the file, by `nodeKeysOf`, which outlast a reload. */
const overruled = signal<ReadonlyMap<string, boolean>>(new Map());
const hiddenByFile = computed(() => hiddenOf(shownModel.value?.nodes ?? []));
const nodeKeys = computed(() => nodeKeysOf(shownModel.value?.nodes.map(({ name }) => name) ?? []));
/** By node. */
export const hiddenNodes = computed(() =>
  overruled.value.size === 0
    ? hiddenByFile.value
    : hiddenByFile.value.map((isHidden, node) => overruled.value.get(nodeKeys.value[node]) ?? isHidden),
);
export const soloMaterial = signal<number | undefined>(undefined);

export function hideNodes(isHidden: (node: number) => boolean): void {
  const changed = [...hiddenByFile.value.keys()].filter((node) => isHidden(node) !== hiddenByFile.value[node]);
  overruled.value = new Map(changed.map((node) => [nodeKeys.value[node], isHidden(node)]));
}

export function showAll(): void {
  hideNodes(() => false);
  soloMaterial.value = undefined;
}

export function showAsSaved(): void {
  [overruled.value, soloMaterial.value] = [new Map(), undefined];
}

export const hasPreviousSave = signal(false);
export const showsPreviousSave = signal(false);

export const isProbing = signal(false);
/** With the cursor's place in the viewport, in CSS pixels. */
export const probed = signal<(Probed & { x: number; y: number }) | undefined>(undefined);
