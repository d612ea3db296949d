import type { CaptureJob } from '../core/content.ts';
import { formatPlace, messageOf } from '../core/diagnostic.ts';
import { noSuchName } from '../core/suggest.ts';
import { sceneBlobs } from './link/blobs.ts';
import { fetchContent } from './viewport/content.ts';
import { snapshot } from './viewport/snapshot.ts';
import { Viewport } from './viewport/viewport.ts';

// The page behind `drydock render`: the window's own viewport, with no grid and no panels.
let viewport: Viewport | undefined;

async function draw({ state, request }: CaptureJob): Promise<string> {
  viewport ??= new Viewport(document.createElement('canvas'));
  viewport.configure(state.settings);
  viewport.place(await fetchContent(state, sceneBlobs));
  const [refusal] = viewport.objects.flatMap((object) => object?.refusals ?? []);
  if (refusal) throw new Error(`${formatPlace(refusal)}: ${refusal.message}`);
  const { clip } = state.settings;
  const names = viewport.view?.model.clips?.map(({ name }) => name) ?? [];
  if (!viewport.clip && !['0', 'none'].includes(clip)) throw new Error(noSuchName('clip', clip, 'model', names));
  return snapshot(viewport, request).toDataURL('image/png');
}

for (let answer = ''; ;) {
  const response = await fetch('job', { method: 'POST', body: answer });
  answer = await draw((await response.json()) as CaptureJob).catch(messageOf);
}
