import { batch, computed, effect, untracked } from '@preact/signals';
import { drawablesOf, sourceOf } from '../../core/content.ts';
import { warning } from '../../core/diagnostic.ts';
import { viewBin } from '../../core/formats/bin/view-bin.ts';
import { locateTJunctions } from '../../core/geometry/t-junctions.ts';
import { sceneBlobs } from '../link/blobs.ts';
import { holdPanels, releasePanels } from '../link/picture-first.ts';
import { send, settings, workspace } from '../link/state.ts';
import { flatSheetOf } from './bake-marks.ts';
import { fetchContent, type FetchedContent } from './content.ts';
import * as state from './live-state.ts';
import { playhead } from './playback.ts';
import type { Presenter } from './presenter.ts';
import type { Viewport } from './viewport.ts';

/** Keeps a viewport on the workspace's newest content, or on the save before it while the user asks for that. */
export function followContent(viewport: Viewport, presenter: Presenter): void {
  let revision = 0;
  let newest: FetchedContent | undefined;
  let previous: FetchedContent | undefined;

  function place(): void {
    if (state.showsPreviousSave.peek() && settings.peek().markJunctions) previous &&= withJunctions(previous);
    const content = (state.showsPreviousSave.peek() && previous) || newest;
    if (!content || content === viewport.content) return;
    const isAnother = content.model?.id !== viewport.content.model?.id;
    const isNext = isAnother && viewport.content.model !== undefined;
    viewport.place(content);
    batch(() => {
      if (isAnother) state.showAsSaved();
      // Not when it is asked for: the model before plays on until this one has come.
      if (isNext) playhead.value = 0;
      state.shownContent.value = content;
      state.shownModel.value = viewport.view?.model;
      state.shownEffects.value = viewport.objects.map((object) => object?.effect?.definition);
      state.gpuProblems.value = viewport.objects.flatMap((object) => object?.refusals ?? []);
      showGuesses(viewport);
      state.hasPreviousSave.value = previous !== undefined;
    });
    applyVisibility(viewport);
  }

  effect(() => {
    const current = workspace.value;
    if (!current || current.revision === revision) return;
    revision = current.revision;
    state.isFetching.value = true;
    if (newest && current.reload && current.reload.readyAt !== state.lastReload.peek()?.readyAt) holdPanels();
    fetchContent(current, sceneBlobs).then(
      (content) => {
        if (revision !== current.revision || current.painting?.isAwaited) return;
        const fetchedAt = Date.now();
        if (sceneOf(content) !== sceneOf(newest)) previous = undefined;
        else if (differsBySave(content, newest)) previous = newest;
        newest = content;
        place();
        presenter.show({
          onShown() {
            viewport.renderer.domElement.dataset.revision = String(current.revision);
            state.lastReload.value = current.reload && { ...current.reload, fetchedAt, drawnAt: Date.now() };
            releasePanels();
          },
        });
        state.isFetching.value = false;
      },
      // A blob is withdrawn only for a newer state, and a lost link ends with the whole state sent again.
      () => (revision = revision === current.revision ? 0 : revision),
    );
  });
  for (const flag of [state.showsPreviousSave, computed(() => settings.value.markJunctions)]) {
    flag.subscribe(() => {
      untracked(place);
      presenter.show();
    });
  }
}

/** Another model, or another number of objects, has no earlier save. */
function sceneOf(content: FetchedContent | undefined): string | undefined {
  return content && `${content.model?.id} ${drawablesOf(content).length}`;
}

/** The workspace has only the newest save, so one that went by unmarked is searched here. */
function withJunctions(content: FetchedContent): FetchedContent {
  const geometry = content.blobs.get(content.painted?.geometry ?? content.model?.geometry ?? '');
  if (content.junctions || !geometry) return content;
  const [key, bytes] = ['junctions', new Uint8Array(locateTJunctions(viewBin(geometry)).buffer)];
  return { ...content, junctions: { key }, blobs: new Map(content.blobs).set(key, bytes) };
}

/** A bake or a skybox is no save, and a save that changes nothing must not replace the one before it. */
function differsBySave(after: FetchedContent, before: FetchedContent | undefined): boolean {
  const [a, b] = [after, before].map((content) =>
    JSON.stringify([content?.model?.geometry, content?.model?.materials, content?.objects]),
  );
  return a !== b;
}

/** Tells the panels, and the workspace, whose exports ship what is on show. */
export function showGuesses({ objects }: Viewport): void {
  const [guesses, before] = [objects.map((object) => object?.guesser.guess), state.guesses.peek()];
  if ([...guesses, ...before].every((_, at) => guesses.at(at) === before.at(at))) return;
  const found = objects.flatMap((object) => {
    const [guess, loaded] = [object?.guesser.guess, object?.effect?.loaded];
    return guess && loaded && !guess.startsBlank
      ? { ...guess, ...loaded, helps: Object.keys(guess.values).length > 0 }
      : [];
  });
  state.guesses.value = guesses;
  state.effectNeeds.value = found.flatMap(({ helps, message, file }) => (helps ? [] : warning(message, { file })));
  const helped = found.filter(({ helps }) => helps);
  send({ type: 'guessed', byEffect: Object.fromEntries(helped.map(({ key, values }) => [key, values])) });
}

/** Only the triangles of a map's own material are drawn over it. */
const flatMaterial = computed(() => flatSheetOf(workspace.value?.baked, settings.value)?.material);

export function applyVisibility(viewport: Viewport): void {
  const [hidden, { view }] = [state.hiddenNodes.value, viewport];
  const solo = flatMaterial.value ?? state.soloMaterial.value;
  viewport.showOnly(
    ({ node, material }) => !hidden[node] && (solo === undefined || sourceOf(viewport.content, material) === solo),
  );
  state.junctionCount.value = viewport.content.junctions && viewport.junctions.geometry.index?.count;
  state.shownDrawCalls.value = view?.drawCalls ?? 0;
}
