import { batch, effect, untracked } from '@preact/signals';
import { sceneBlobs } from '../link/blobs.ts';
import { workspace } from '../link/state.ts';
import { fetchContent, type FetchedContent } from './content.ts';
import * as state from './live-state.ts';
import type { Presenter } from './presenter.ts';
import type { Viewport } from './viewport.ts';

/** Keeps a viewport on the workspace's newest content, or on the save before it while the user asks for that. */
export function followContent(viewport: Viewport, presenter: Presenter): void {
  let revision = 0;
  let newest: FetchedContent | undefined;
  let previous: FetchedContent | undefined;

  function place(): void {
    const content = (state.showsPreviousSave.peek() && previous) || newest;
    if (!content || content === viewport.content) return;
    const isAnother = content.model?.id !== viewport.content.model?.id;
    viewport.place(content);
    batch(() => {
      if (isAnother) [state.hiddenNodes.value, state.soloMaterial.value] = [new Set(), undefined];
      state.shownModel.value = viewport.view?.model;
      state.shownEffects.value = viewport.objects.map((object) => object?.effect?.definition);
      state.gpuProblems.value = viewport.objects.flatMap((object) => object?.refusals ?? []);
      state.hasPreviousSave.value = previous !== undefined;
    });
    applyVisibility(viewport);
  }

  effect(() => {
    const current = workspace.value;
    if (!current || current.revision === revision) return;
    revision = current.revision;
    fetchContent(current, sceneBlobs).then(
      (content) => {
        if (revision !== current.revision) return;
        const fetchedAt = Date.now();
        if (content.model?.id !== newest?.model?.id) previous = undefined;
        else if (differsBySave(content, newest)) previous = newest;
        newest = content;
        place();
        presenter.show({
          onShown() {
            viewport.renderer.domElement.dataset.revision = String(current.revision);
            state.lastReload.value = current.reload && { ...current.reload, fetchedAt, drawnAt: Date.now() };
          },
        });
      },
      // A blob is withdrawn only for a newer state, and a lost link ends with the whole state sent again.
      () => (revision = revision === current.revision ? 0 : revision),
    );
  });
  state.showsPreviousSave.subscribe(() => {
    untracked(place);
    presenter.show();
  });
}

/** A bake or a skybox is no save, and a save that changes nothing must not replace the one before it. */
function differsBySave(after: FetchedContent, before: FetchedContent | undefined): boolean {
  const [a, b] = [after, before].map((content) =>
    JSON.stringify([content?.model?.geometry, content?.model?.materials, content?.objects]),
  );
  return a !== b;
}

export function applyVisibility(viewport: Viewport): void {
  const [hidden, solo, { view }] = [state.hiddenNodes.value, state.soloMaterial.value, viewport];
  const keys = view && hidden.size > 0 ? state.nodeKeysOf(view.model) : [];
  view?.showOnly(({ node, material }) => !hidden.has(keys[node]) && material === (solo ?? material));
  state.drawCosts.value = { drawCalls: view?.drawCalls ?? 0, textureBytes: viewport.textures.mapBytes };
}
