import { signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { getOrInsert } from '../../core/memoize.ts';
import type { LoadedModel } from '../../core/protocol.ts';
import { DEFAULT_SETTINGS } from '../../core/recipe/settings.ts';
import { BlobCache } from '../link/blobs.ts';
import { ask } from '../link/state.ts';
import { fetchContent } from './content.ts';
import { snapshot } from './snapshot.ts';
import { Viewport } from './viewport.ts';

const SIDE = 96;
const MOST_KEPT = 2000;

interface Preview {
  path: string;
  /** A data URL; null when the model cannot be drawn. */
  picture: Signal<string | null | undefined>;
}

const previews = new Map<string, Preview>();
/** Those on screen that have no picture yet. */
const wanted = new Set<Preview>();
const blobs = new BlobCache();
let viewport: Viewport | undefined;
let isWorking = false;

/** The thumbnail of a listed model. It is drawn only between `want` and the call of what that returns. */
export function previewOf(
  path: string,
  stamp: string,
): { picture: ReadonlySignal<string | null | undefined>; want: () => () => void } {
  const preview = getOrInsert(previews, `${stamp} ${path}`, () => ({ path, picture: signal(undefined) }));
  if (previews.size > MOST_KEPT) previews.delete(previews.keys().next().value ?? '');
  return {
    picture: preview.picture,
    want() {
      if (preview.picture.peek() === undefined) wanted.add(preview);
      void work();
      return () => wanted.delete(preview);
    },
  };
}

/** One at a time, so that scrolling past a thousand models costs nothing. */
async function work(): Promise<void> {
  if (isWorking) return;
  isWorking = true;
  for (const preview of wanted) {
    preview.picture.value = await draw(preview.path).catch(() => null);
    wanted.delete(preview);
  }
  isWorking = false;
}

async function draw(path: string): Promise<string | null> {
  const model = await ask<LoadedModel>('preview', path);
  if (!model) return null;
  const content = await fetchContent({ model }, blobs);
  viewport ??= new Viewport(document.createElement('canvas'));
  viewport.configure(DEFAULT_SETTINGS);
  viewport.place(content);
  return (await snapshot(viewport, { width: SIDE, height: SIDE, isTransparent: true })).toDataURL();
}
