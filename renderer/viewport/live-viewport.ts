import { computed, effect, signal } from '@preact/signals';
import { BAKE_SETTINGS, BAKE_SWITCH } from '../../core/recipe/bake-settings.ts';
import { BUDGET_SETTINGS } from '../../core/recipe/budget-settings.ts';
import { EXPORT_SETTINGS } from '../../core/recipe/export-settings.ts';
import type { Orbit } from '../../core/recipe/kinds.ts';
import { MASK_SETTINGS } from '../../core/recipe/paint-settings.ts';
import { defaultsOf } from '../../core/recipe/setting.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import type { CameraName } from '../../core/recipe/view-settings.ts';
import { settings, workspace } from '../link/state.ts';
import { applyVisibility, followContent, showGuesses } from './live-content.ts';
import { isFetching, isProbing, live, probed } from './live-state.ts';
import { Navigation } from './navigation.ts';
import { isPainting, startPaintTool } from './paint-tool.ts';
import { advancePlayhead, isPlaying, playhead } from './playback.ts';
import { Presenter } from './presenter.ts';
import { probe } from './probe.ts';
import { Viewport } from './viewport.ts';

/** A longer gap between frames is a pause, and must not become a jump. */
const LONGEST_STEP_SECONDS = 0.1;

const UNDRAWN = defaultsOf({
  ...BAKE_SWITCH,
  ...BAKE_SETTINGS,
  ...MASK_SETTINGS,
  ...EXPORT_SETTINGS,
  ...BUDGET_SETTINGS,
});
const drawnKey = computed(() => {
  const { strength, showsSource } = settings.value;
  // Regions are picked on the source, whose parts the rules name.
  return JSON.stringify({ ...settings.value, ...UNDRAWN, strength, showsSource: showsSource || isPainting.value });
});
/** Without a GPU, a frame that shows nothing new would take the cores from the bake that has just been asked for. */
const drawnSettings = computed(() => JSON.parse(drawnKey.value) as Settings);

/** Ties a viewport to the workspace, the user and the window's size. A still picture draws no frames. */
export function startLiveViewport(canvas: HTMLCanvasElement): void {
  const viewport = new Viewport(canvas);
  const presenter = new Presenter(viewport);
  const rigs = [viewport.modelRig, viewport.layoutRig];
  const navigations = rigs.map((rig) => new Navigation(canvas, rig, wake));
  const isAwake = signal(false);
  let isStale = false;
  let wasMoving = false;
  let frameTime = 0;
  let cursor: { x: number; y: number } | undefined;
  const aimPaintTool = startPaintTool(canvas, viewport, redraw);

  function wake(): void {
    if (isAwake.peek()) return;
    frameTime = performance.now() - 16;
    isAwake.value = true;
    requestAnimationFrame(step);
  }

  function redraw(): void {
    isStale = true;
    wake();
  }

  function step(): void {
    const elapsed = (performance.now() - frameTime) / 1000;
    const seconds = Math.min(elapsed, LONGEST_STEP_SECONDS);
    frameTime = performance.now();
    const isRunning = advancePlayhead(elapsed);
    const isFlying = navigations[0].advance(seconds);
    const hasMoved = viewport.rig.controls.update(seconds);
    // The step that comes to rest reports no move, and is drawn too.
    const isMoving = hasMoved || wasMoving;
    if (isMoving || isStale) presenter.show({ isMoving: isMoving || isRunning });
    if (isMoving) aimPaintTool();
    [isStale, wasMoving] = [false, hasMoved];
    probed.value = isProbing.value ? probeAtCursor() : undefined;
    isAwake.value = hasMoved || isFlying || isRunning;
    if (isAwake.value) requestAnimationFrame(step);
  }

  /** For the keyboard, the middle of the picture stands for the cursor. */
  function probeAtCursor(): typeof probed.value {
    const { x, y } = cursor ?? { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 };
    const found = probe(viewport, Math.floor(x * devicePixelRatio), Math.floor(y * devicePixelRatio));
    return found && { ...found, x, y };
  }

  // Drawn at once, before the browser paints the old picture at the new size.
  new ResizeObserver(([{ contentRect }]) => {
    const [width, height] = [contentRect.width, contentRect.height].map((side) => Math.round(side * devicePixelRatio));
    viewport.resize(width || 1, height || 1);
    presenter.show();
  }).observe(canvas);
  canvas.addEventListener('webglcontextrestored', redraw);
  for (const type of ['pointermove', 'pointerleave'] as const) {
    canvas.addEventListener(type, ({ offsetX: x, offsetY: y }) => {
      cursor = type === 'pointermove' ? { x, y } : undefined;
      if (isProbing.value) wake();
    });
  }

  for (const flag of [isPlaying, isProbing]) flag.subscribe(wake);
  effect(() => {
    viewport.configure({ ...drawnSettings.value, time: playhead.value });
    showGuesses(viewport);
    redraw();
  });
  // Once a clip moves, a camera that was fitted to one pose steps back for all of it.
  playhead.subscribe((time) => {
    const wasFitted = viewport.fitsClip;
    viewport.fitsClip = time > 0;
    if (wasFitted || time === 0 || !viewport.clip) return;
    viewport.measureSubject();
    if (viewport.modelRig.isFramed) viewport.modelRig.frame(true);
  });
  effect(() => {
    for (const navigation of navigations) navigation.setSpeed(drawnSettings.value.cameraSpeed);
    for (const rig of rigs) rig.controls.enabled = rig.isFlat === (drawnSettings.value.view === 'layout');
    applyVisibility(viewport);
    redraw();
  });
  effect(() => {
    const isAtRest =
      !isAwake.value &&
      presenter.isDone.value &&
      !(workspace.value?.painting ?? workspace.value?.optimizing) &&
      !isFetching.value;
    canvas.toggleAttribute('data-at-rest', isAtRest);
  });
  // Angles that are typed, undone or pulled show at once. Those of the next model wait for it.
  computed(() => String(settings.value.orbit)).subscribe(() => {
    if (workspace.value?.model?.id === viewport.content.model?.id) lookFromKept();
  });
  followContent(viewport, presenter);
  live.value = { viewport, redraw };
}

function measureSubject(): void {
  if (!live.value) return;
  live.value.viewport.fitsClip = isPlaying.value;
  live.value.viewport.measureSubject();
}

export function frameSubject(): void {
  measureSubject();
  live.value?.viewport.rig.frame(true);
}

export function lookFrom(place: CameraName | Orbit): void {
  measureSubject();
  live.value?.viewport.modelRig.lookFrom(place, true);
}

export function lookFromKept(): void {
  const { orbit } = settings.value;
  if (orbit !== 'none') lookFrom(orbit);
}
