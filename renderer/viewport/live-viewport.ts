import { effect, signal } from '@preact/signals';
import type { Reload } from '../../core/protocol.ts';
import { settings, workspace } from '../link/state.ts';
import type { CameraRig } from './camera-rig.ts';
import { Navigation } from './navigation.ts';
import { Viewport, type ShowTimes } from './viewport.ts';

/** A longer gap between frames is a pause, and must not become a jump. */
const LONGEST_STEP_SECONDS = 0.1;

export const lastReload = signal<(Reload & ShowTimes) | undefined>(undefined);
/** For the buttons and keys that move the camera. */
export const cameraRig = signal<CameraRig | undefined>(undefined);

/** Ties a viewport to the workspace, the user and the window's size. A still picture draws no frames. */
export function startLiveViewport(canvas: HTMLCanvasElement): void {
  const viewport = new Viewport(canvas);
  const navigation = new Navigation(canvas, viewport.rig, wake);
  let frame: number | undefined;
  let isStale = false;
  let frameTime = 0;

  function wake(): void {
    if (frame === undefined) frameTime = performance.now() - 16;
    frame ??= requestAnimationFrame(step);
  }

  function redraw(): void {
    isStale = true;
    wake();
  }

  function step(): void {
    const seconds = Math.min((performance.now() - frameTime) / 1000, LONGEST_STEP_SECONDS);
    frameTime = performance.now();
    const isFlying = navigation.advance(seconds);
    const hasMoved = viewport.rig.controls.update(seconds);
    if (hasMoved || isStale) viewport.draw();
    // The step that comes to rest reports no move, and is drawn too.
    isStale = hasMoved;
    frame = hasMoved || isFlying ? requestAnimationFrame(step) : undefined;
  }

  // Drawn at once, before the browser paints the old picture at the new size.
  new ResizeObserver(([{ contentRect }]) => {
    const [width, height] = [contentRect.width, contentRect.height].map((side) => Math.round(side * devicePixelRatio));
    viewport.resize(width || 1, height || 1);
    viewport.draw();
  }).observe(canvas);
  canvas.addEventListener('webglcontextrestored', redraw);

  effect(() => {
    viewport.configure(settings.value);
    navigation.setSpeed(settings.value.cameraSpeed);
    redraw();
  });

  let revision = 0;
  effect(() => {
    const state = workspace.value;
    if (!state || state.revision === revision) return;
    revision = state.revision;
    viewport.configure(settings.peek());
    viewport.show(state).then(
      (times) => times && (lastReload.value = state.reload && { ...state.reload, ...times }),
      // A blob is withdrawn only for a newer state, and a lost link ends with the whole state sent again.
      () => (revision = revision === state.revision ? 0 : revision),
    );
  });
  cameraRig.value = viewport.rig;
}
