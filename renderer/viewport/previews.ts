import { signal, type Signal } from '@preact/signals';
import pLimit from 'p-limit';
import { useEffect } from 'preact/hooks';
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

/** Each is a data URL, or null when its model cannot be drawn. */
const previews = new Map<string, Signal<string | null | undefined>>();
const blobs = new BlobCache();
const inTurn = pLimit(1);
let viewport: Viewport | undefined;

/** The thumbnail of a listed model. It is drawn only if it is still on screen at its turn, so scrolling costs nothing. */
export function usePreview(path: string, stamp: string): string | undefined {
  const preview = getOrInsert(previews, `${stamp} ${path}`, () => signal(undefined));
  if (previews.size > MOST_KEPT) previews.delete(previews.keys().next().value ?? '');
  useEffect(() => {
    let isWanted = true;
    void inTurn(async () => {
      if (isWanted && preview.peek() === undefined) preview.value = await draw(path).catch(() => null);
    });
    return () => void (isWanted = false);
  }, [preview]);
  return preview.value ?? undefined;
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
