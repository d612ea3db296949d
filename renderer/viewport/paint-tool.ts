import { computed, effect, signal } from '@preact/signals';
import pLimit from 'p-limit';
import { paintedKeysOf } from '../../core/content.ts';
import { withRegion } from '../../core/paint/regions/region-edits.ts';
import { DEFAULT_TOLERANCE, spellSelector, type Selector, type Team } from '../../core/recipe/region.ts';
import type { Painted } from '../../core/protocol.ts';
import { BlobCache } from '../link/blobs.ts';
import { holdPanels } from '../link/picture-first.ts';
import { ask, change, modelPath, settings, workspace } from '../link/state.ts';
import { shownContent } from './live-state.ts';
import { selectorAt } from './picked-region.ts';
import type { FetchedReach } from './reach-marks.ts';
import type { Viewport } from './viewport.ts';

/** A press that moves further is a drag, and orbits. */
const MOST_CLICK_PIXELS = 4;
/** The pointer must rest for this long before what is under it is worked out. */
const REST_MS = 70;

export const isPainting = signal(false);
export const toolTeam = signal<Team>('primary');
export const toolBy = signal<Selector['by']>('colour');
export const toolTolerance = signal(DEFAULT_TOLERANCE);
/** What a row or a swatch of the panel stands for, while it is hovered or focused. */
export const pointedRegion = signal<string | undefined>(undefined);
/** What a click would take. */
export const aimedRegion = signal<string | undefined>(undefined);

/** One undo step. */
export function addRegion(from: string, team = toolTeam.value): void {
  change({ regions: withRegion(settings.value.regions, { team, from }) });
}

/** Lets the user click the model. Returns what to call after each frame, which may have moved it. */
export function startPaintTool(canvas: HTMLCanvasElement, viewport: Viewport, redraw: () => void): () => void {
  let cursor: number[] | undefined;
  let pressed: number[] | undefined;
  let isByKey = false;
  let resting: ReturnType<typeof setTimeout> | undefined;
  /** Stripes would hide what a click has just done, so they stay away until the pointer has moved on. */
  let clickedAt: number[] | undefined;
  /** Where `aimedRegion` was found, if nothing has moved since. A click there takes it without asking the GPU again. */
  let aimedAt: number[] | undefined;

  /** For the keyboard, the middle of the picture stands for the cursor. */
  const place = (): number[] => cursor ?? [canvas.clientWidth / 2, canvas.clientHeight / 2];
  const isNear = (other: number[] | undefined, most: number): boolean =>
    other !== undefined && Math.hypot(other[0] - place()[0], other[1] - place()[1]) <= most;

  function underCursor(): string | undefined {
    // The next model may be in the state before it is in the picture.
    if (!isPainting.value || viewport.content.model?.id !== workspace.value?.model?.id) return undefined;
    const pixel = place().map((each) => Math.floor(each * devicePixelRatio));
    const selector = selectorAt(viewport, pixel, { by: toolBy.value, tolerance: toolTolerance.value });
    return selector && spellSelector(selector);
  }

  function aim(): void {
    clearTimeout(resting);
    aimedAt = undefined;
    if (!isNear(clickedAt, 3 * MOST_CLICK_PIXELS)) clickedAt = undefined;
    const aimsAtMiddle = isPainting.peek() && !cursor && isByKey && document.activeElement === canvas;
    canvas.toggleAttribute('data-aims-at-middle', aimsAtMiddle);
    const isAiming = isPainting.peek() && !pressed && !clickedAt && (cursor ?? aimsAtMiddle);
    if (isAiming) resting = setTimeout(() => ([aimedAt, aimedRegion.value] = [place(), underCursor()]), REST_MS);
    else aimedRegion.value = undefined;
  }

  function take({ altKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent): void {
    const from = (isNear(aimedAt, 0) ? aimedRegion.value : undefined) ?? underCursor();
    if (from === undefined) return;
    const before = settings.value;
    addRegion(from, altKey || ctrlKey || metaKey ? 'none' : undefined);
    clickedAt = place();
    clearTimeout(resting);
    // Otherwise the stripes go in the frame that brings the paint. Without a GPU, one of their own would hold that up.
    if (settings.value === before) aim();
    else holdPanels();
  }

  canvas.addEventListener('pointerdown', ({ button, offsetX, offsetY }) => {
    cursor = [offsetX, offsetY];
    pressed = button === 0 ? cursor : [Infinity, Infinity];
    clearTimeout(resting);
  });
  canvas.addEventListener('pointermove', ({ offsetX, offsetY, buttons }) => {
    cursor = [offsetX, offsetY];
    if (buttons === 0) pressed = undefined;
    // A drag that comes back to where it began is still no click.
    else if (!isNear(pressed, MOST_CLICK_PIXELS)) pressed = [Infinity, Infinity];
    if (!isNear(pressed, MOST_CLICK_PIXELS)) aim();
  });
  canvas.addEventListener('pointerup', (event) => {
    const isClick = isNear(pressed, MOST_CLICK_PIXELS);
    pressed = undefined;
    if (isClick) take(event);
  });
  canvas.addEventListener('pointerleave', () => {
    [cursor, clickedAt, isByKey] = [undefined, undefined, false];
    aim();
  });
  canvas.addEventListener('keydown', (event) => {
    if (event.key === 'Enter') take(event);
    // The camera's keys bring something else to the middle.
    else if (/^(Arrow|[-+=]$)/.test(event.key)) clickedAt = undefined;
  });
  for (const type of ['keydown', 'pointerdown'])
    addEventListener(type, () => (isByKey = type === 'keydown'), { capture: true });
  for (const type of ['focus', 'blur']) canvas.addEventListener(type, aim);
  for (const each of [isPainting, toolBy, toolTolerance, shownContent]) each.subscribe(aim);
  modelPath.subscribe(() => (pointedRegion.value = aimedRegion.value = undefined));
  effect(() => void canvas.toggleAttribute('data-paints', isPainting.value));
  followReach(canvas, viewport, redraw);
  return aim;
}

/** One request at a time, and the newest wins. */
function followReach(canvas: HTMLCanvasElement, viewport: Viewport, redraw: () => void): void {
  const blobs = new BlobCache();
  const wanted = computed(() => {
    const [from, { model, baked } = {}] = [pointedRegion.value ?? aimedRegion.value, shownContent.value];
    return from && JSON.stringify([from, model?.geometry, baked?.geometry, model?.materials]);
  });
  const inTurn = pLimit(1);
  let shown: string | undefined;

  function show(key: string | undefined, from?: string, reach?: FetchedReach): void {
    if (key === shown) return;
    shown = key;
    viewport.reachMarks.reach = reach;
    if (from && reach) canvas.dataset.region = from;
    else delete canvas.dataset.region;
    redraw();
  }

  async function fetchReach(from: string): Promise<FetchedReach | undefined> {
    const painted = await ask<Painted>('reach', from);
    return painted && { ...painted, blobs: await blobs.getOnly(paintedKeysOf(painted)) };
  }

  async function catchUp(): Promise<void> {
    const key = wanted.peek();
    if (!key || key === shown) return;
    const [from] = JSON.parse(key) as string[];
    // Another tab's pointer may have withdrawn its blobs.
    const reach = await fetchReach(from).catch(() => undefined);
    if (wanted.peek()) show(key, from, reach);
  }

  wanted.subscribe((key) => (key ? void inTurn(catchUp) : show(undefined)));
}
