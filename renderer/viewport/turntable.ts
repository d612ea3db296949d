import { animatedWebp } from '../../core/images/animated-webp.ts';
import type { PictureRequest } from '../../core/protocol.ts';
import { frameMillisecondsOf } from '../../core/recipe/turntable.ts';
import { snapshot } from './snapshot.ts';
import { Viewport } from './viewport.ts';

export const WEBP_QUALITY = 0.92;

/** Apart from the window's, so that the user may go on working meanwhile. */
let spare: Viewport | undefined;

/** Draws a frame each time that it is asked, going round from where the camera stands. */
export function* turntableOf(
  viewport: Viewport,
  request: PictureRequest,
  frames: number,
): Generator<Promise<HTMLCanvasElement>, undefined> {
  viewport.modelRig.setAspect(request.width / request.height);
  const steps = viewport.modelRig.goRound(frames);
  while (!steps.next().done) yield snapshot(viewport, request);
}

/** An animated WebP of what `shown` has on show now. One at a time. */
export async function recordTurntable(
  shown: Viewport,
  request: PictureRequest,
  frames: number,
  { signal, onFrame }: { signal: AbortSignal; onFrame: (done: number) => void },
): Promise<Blob> {
  const viewport = (spare ??= new Viewport(document.createElement('canvas')));
  const stills: Uint8Array[] = [];
  try {
    viewport.configure(shown.settings);
    viewport.place(shown.content);
    if (shown.view) viewport.showOnly(shown.view.isShown);
    viewport.measureSubject();
    viewport.modelRig.lookFrom(shown.modelRig.orbit, false);
    for (const frame of turntableOf(viewport, request, frames)) {
      const canvas = await frame;
      const still = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/webp', WEBP_QUALITY));
      signal.throwIfAborted();
      if (!still) throw new Error('the browser could not make a picture of that size');
      onFrame(stills.push(new Uint8Array(await still.arrayBuffer())));
    }
  } finally {
    // Gives the model's memory back.
    viewport.place({ blobs: new Map() });
    await snapshot(viewport, { width: 1, height: 1 });
  }
  return new Blob([animatedWebp(stills, { ...request, frameMilliseconds: frameMillisecondsOf(frames) })], {
    type: 'image/webp',
  });
}
