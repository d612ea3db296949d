import type { Signal } from '@preact/signals';
import { MAIN_VIEWS, type INSPECTING_VIEWS } from '../../core/recipe/view-settings.ts';
import { pickFiles, picking } from '../link/files.ts';
import { change, send, settings } from '../link/state.ts';
import { isProbing, showsPreviousSave } from '../viewport/live-state.ts';
import { frameSubject } from '../viewport/live-viewport.ts';
import { isPainting, toolTeam } from '../viewport/paint-tool.ts';
import { duration, isPlaying } from '../viewport/playback.ts';
import { flipHigh, showNextMap, uvSetOfMap } from './baked-views.ts';
import { chooseTab, stepTab } from './chosen-tab.ts';
import { moveByKey, movesObjects } from './move-objects.ts';
import { stepThroughListing } from './listing.ts';
import { showsAssets, showsProblems, showsSettings, stepFocus } from './layout.ts';
import { flipSource, stepLevel } from './optimized-view.ts';
import { pickUpTool } from './regions-panel.tsx';
import { whyNoSurface } from './why-not.ts';

interface Shortcut {
  /** As `chordOf` spells them. Without them it is only listed, and the viewport or a control handles it. */
  chords?: string[];
  /** How the list of keys shows them, where that differs. */
  shown?: string;
  does: string;
  /** Gets the place of the chord in `chords`. */
  run?: (index: number) => unknown;
  /** For a key that acts while it is held. */
  release?: () => unknown;
}

export const KEY_LIST_ID = 'key-list';

const flip = (state: Signal<boolean>) => (): boolean => (state.value = !state.value);

export const SHORTCUTS: Record<string, Shortcut[]> = {
  Camera: [
    { shown: 'Drag, Shift+arrows', does: 'Orbit' },
    { shown: 'Shift+drag, middle drag', does: 'Pan' },
    { shown: 'Wheel, + and -', does: 'Zoom' },
    { shown: 'Right button + WASDQE', does: 'Fly' },
    { chords: ['F'], does: 'Frame the model', run: frameSubject },
    { chords: ['O'], does: 'Orthographic', run: () => change({ ortho: !settings.value.ortho }) },
  ],
  Moving: [
    { chords: ['M'], does: 'Start or stop moving objects', run: flip(movesObjects) },
    { shown: 'Tab', does: 'Pick the next' },
    { shown: 'WASDQE', does: 'Move it' },
    { shown: 'Arrows, PgUp, PgDn', does: 'Move the camera' },
  ],
  Views: [
    {
      chords: MAIN_VIEWS.map((_, index) => String(index + 1)),
      shown: `1 to ${MAIN_VIEWS.length}`,
      does: 'Pick the view',
      run: (index) => showView(MAIN_VIEWS[index]),
    },
    { chords: ['S'], does: 'The source or its export', run: flipSource },
    {
      chords: ['L', 'PageDown', 'PageUp'],
      shown: 'L, PgDn, PgUp',
      does: 'Level of detail',
      run: (index) => stepLevel(index < 2 ? 1 : -1),
    },
    { chords: ['W'], does: 'Wireframe', run: () => toggleView('wireframe') },
    { chords: ['U'], does: 'UV layout', run: () => toggleView('layout') },
    { chords: ['G'], does: 'Grid', run: () => change({ grid: !settings.value.grid }) },
    { chords: ['I'], does: 'Pixel probe', run: flip(isProbing) },
    {
      chords: ['B'],
      shown: 'Hold B',
      does: 'The previous save',
      run: () => (showsPreviousSave.value = true),
      release: () => (showsPreviousSave.value = false),
    },
    { chords: ['H'], does: 'High or low model', run: flipHigh },
    { chords: ['K'], does: 'Next baked map', run: showNextMap },
    { chords: [' '], shown: 'Space', does: 'Play or pause', run: flip(isPlaying) },
  ],
  Paint: [
    { chords: ['T'], does: 'Start or stop picking regions', run: togglePaintTool },
    { shown: 'Click, Enter', does: 'Give a region its colour' },
    { shown: 'Alt+click, Alt+Enter', does: 'Take it away' },
    { chords: ['X'], does: 'Primary or secondary', run: swapTeam },
  ],
  Window: [
    { chords: ['F6', 'Shift+F6'], does: 'Go to the next panel', run: (index) => stepFocus(index === 0 ? 1 : -1) },
    { chords: ['['], does: 'Assets', run: flip(showsAssets) },
    { chords: [']'], does: 'Settings', run: flip(showsSettings) },
    { chords: [',', '.'], shown: ', and .', does: 'Previous or next tab', run: (index) => stepTab(2 * index - 1) },
    { chords: ['P'], does: 'Problems', run: flip(showsProblems) },
    { shown: 'Backspace', does: 'Reset a control' },
    { chords: ['?'], does: 'This list', run: () => document.getElementById(KEY_LIST_ID)?.togglePopover() },
  ],
  Files: [
    { chords: ['Ctrl+O'], does: 'Open a model', run: () => pickFiles('open') },
    { chords: ['Ctrl+Shift+O'], does: 'Open a folder', run: () => pickFiles('folder') },
    {
      chords: ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight'],
      shown: 'Arrows',
      does: 'Step through the folder',
      run: (index) => stepThroughListing(index < 2 ? -1 : 1),
    },
    { chords: ['F5'], does: 'Reload', run: () => send({ type: 'reload' }) },
    { chords: ['Ctrl+Z'], does: 'Undo', run: () => stepHistory('undo') },
    { chords: ['Ctrl+Shift+Z', 'Ctrl+Y'], does: 'Redo', run: () => stepHistory('redo') },
    { chords: ['Ctrl+S'], does: 'Save the settings', run: () => send({ type: 'save' }) },
    { chords: ['Ctrl+B'], does: 'Bake', run: () => whyNoSurface() ?? send({ type: 'bake' }) },
    { chords: ['Ctrl+E'], does: 'Export', run: () => send({ type: 'export' }) },
    { chords: ['Ctrl+Shift+E'], does: 'Export as', run: () => pickFiles('export') },
    { chords: ['Escape'], shown: 'Esc', does: 'Cancel', run: escape },
  ],
};

function escape(): void {
  if (isPainting.value) isPainting.value = false;
  else send({ type: 'cancel' });
}

function togglePaintTool(): void {
  if (isPainting.value || whyNoSurface()) return void (isPainting.value = false);
  chooseTab('Paint');
  pickUpTool();
}

function swapTeam(): void {
  toolTeam.value = toolTeam.value === 'primary' ? 'secondary' : 'primary';
}

/** A field that is being typed in would go on showing its text. */
function stepHistory(type: 'undo' | 'redo'): void {
  document.querySelector<HTMLElement>('[type=text]:focus')?.blur();
  send({ type });
}

export function showView(view: (typeof MAIN_VIEWS)[number]): void {
  change({ view, bakedMap: 'none', showsSource: false });
}

/** Pressed again, it goes back to the final view. */
export function toggleView(view: (typeof INSPECTING_VIEWS)[number]): void {
  // What a simplified model's triangles look like can be seen only there.
  if (view === 'wireframe' && settings.value.view === 'optimized')
    return change({ showsEdges: !settings.value.showsEdges });
  const next = settings.value.view === view ? 'final' : view;
  // A baked map would cover any other view.
  change(
    view === 'layout' || view === 'wireframe' ? { view: next, ...uvSetOfMap() } : { view: next, bakedMap: 'none' },
  );
}

let held: { code: string; release: () => unknown } | undefined;
/** What the pointer last pressed, until the keyboard moves the focus. */
let clicked: Node | null = null;

export function listenToKeys(): void {
  addEventListener('keydown', handleListKey, { capture: true });
  addEventListener('keydown', handleKey);
  addEventListener('keyup', ({ code }) => code === held?.code && letGo());
  addEventListener('blur', letGo);
  addEventListener('pointerdown', ({ target }) => (clicked = target as Node), { capture: true });
}

function letGo(): void {
  held?.release();
  held = undefined;
}

/** A closed list picks nothing by its first letter, and no list takes the keys that move objects. */
function handleListKey(event: KeyboardEvent): void {
  const { target } = event;
  const chord = chordOf(event);
  if (!(target instanceof Element) || !target.closest('select, .long-list') || isMenuOpen()) return;
  if (/^\S$/u.test(chord)) event.preventDefault();
  if (movesByKey(event, chord)) event.stopPropagation();
}

function handleKey(event: KeyboardEvent): void {
  const chord = chordOf(event);
  if (/Tab|F6/.test(chord)) clicked = null;
  if (isForControl(event, chord) || movesByKey(event, chord)) return;
  for (const { chords = [], run, release } of Object.values(SHORTCUTS).flat()) {
    if (!chords.includes(chord)) continue;
    event.preventDefault();
    // A held key must not queue an export for each repeat.
    if (!event.repeat || !/^Ctrl\+[BES]$/.test(chord)) run?.(chords.indexOf(chord));
    if (release) held = { code: event.code, release };
  }
}

function movesByKey(event: KeyboardEvent, chord: string): boolean {
  const isTaken = movesObjects.value && !chord.startsWith('Ctrl') && moveByKey(event);
  if (isTaken) event.preventDefault();
  return isTaken;
}

function chordOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key;
  const shifted = shiftKey ? `Shift+${name}` : name;
  // Windows reports AltGr as Ctrl and Alt, and many keyboards need it for the brackets.
  if (altKey) return ctrlKey ? name : '';
  if (ctrlKey || metaKey) return `Ctrl+${shifted}`;
  if (shiftKey) return key.length === 1 ? name : shifted;
  // On a French keyboard the top row gives digits only with Shift.
  return /^Digit(\d)$/.exec(code)?.[1] ?? name;
}

const isMenuOpen = (): boolean => document.querySelector(':popover-open, :modal') !== null;

/** Text fields keep their letters, sliders and lists their arrows, and an open menu its own keys. */
function isForControl({ target }: KeyboardEvent, chord: string): boolean {
  if (!(target instanceof Element)) return false;
  // A name or a search is no edit yet, and has the browser's own undo.
  if (picking.value || (/^Ctrl.*[YZ]$/.test(chord) && target.matches('[placeholder]:not(:placeholder-shown)')))
    return true;
  if (/^Ctrl\+|F\d$/.test(chord)) return false;
  if (target.matches('[type=text], [type=search]') || (/Escape|Arrow|Tab/.test(chord) && isMenuOpen())) return true;
  if (chord !== ' ') return /Arrow|Page/.test(chord) && target.matches('input, select, .scrolls');
  // Space presses a control, unless that has only just been used and there is something to play.
  const isUsed = target.contains(clicked) || target.matches('[aria-current=true]');
  return target.matches('button, summary, select, input:not([type=range])') && !(isUsed && duration.value > 0);
}
