import { formatPlace } from '../core/diagnostic.ts';
import type { Capture } from '../core/protocol.ts';
import { sceneBlobs } from './link/blobs.ts';
import { fetchContent } from './viewport/content.ts';
import { snapshot } from './viewport/snapshot.ts';
import { Viewport } from './viewport/viewport.ts';

// The page behind `drydock render`: the window's own viewport, with no grid and no panels.
let viewport: Viewport | undefined;

const drydockCapture: Capture = async (state, request) => {
  viewport ??= new Viewport(document.createElement('canvas'));
  viewport.configure(state.settings);
  viewport.place(await fetchContent(state, sceneBlobs));
  const [refusal] = viewport.actors.flatMap((actor) => actor?.refusals ?? []);
  if (refusal) throw new Error(`${formatPlace(refusal)}: ${refusal.message}`);
  const { clip } = state.settings;
  const names = viewport.view?.model.clips?.map(({ name }) => `"${name}"`) ?? [];
  if (!viewport.clip && !['0', 'none'].includes(clip))
    throw new Error(`there is no clip "${clip}": the model has ${names.join(', ') || 'none'}`);
  return snapshot(viewport, request).toDataURL('image/png');
};

Object.assign(globalThis, { drydockCapture });
