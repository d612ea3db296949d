import { MAIN_VIEWS, type INSPECTING_VIEWS } from '../../core/settings/view-settings.ts';
import { pickFiles } from '../link/files.ts';
import { change, send, settings } from '../link/state.ts';
import { isProbing, showsPreviousSave } from '../viewport/live-state.ts';
import { frameSubject } from '../viewport/live-viewport.ts';
import { isPlaying } from '../viewport/playback.ts';
import { moveByKey, movesObjects } from './move-objects.ts';
import { stepThroughListing } from './listing.ts';
import { showsAssets, showsProblems, showsSettings } from './layout.ts';

export interface Shortcut {
  /** As `chordOf` spells them. */
  chords: string[];
  /** How the list of keys shows them, where that differs. */
  shown?: string;
  does: string;
  /** Gets the place of the chord in `chords`. */
  run: (index: number) => unknown;
}

export const KEY_LIST_ID = 'key-list';

export const SHORTCUTS: Shortcut[] = [
  { chords: ['F'], does: 'Frame the model', run: frameSubject },
  {
    chords: MAIN_VIEWS.map((_, index) => String(index + 1)),
    shown: `1 to ${MAIN_VIEWS.length}`,
    does: 'Pick the view',
    run: (index) => change({ view: MAIN_VIEWS[index] }),
  },
  {
    chords: ['W', 'U'],
    shown: 'W  U',
    does: 'Wireframe, UV layout',
    run: (index) => toggleView(index === 0 ? 'wireframe' : 'layout'),
  },
  { chords: ['I'], does: 'Pixel probe on or off', run: () => (isProbing.value = !isProbing.value) },
  { chords: ['B'], shown: 'Hold B', does: 'The previous save', run: () => (showsPreviousSave.value = true) },
  { chords: [' '], shown: 'Space', does: 'Play or pause', run: () => (isPlaying.value = !isPlaying.value) },
  {
    chords: ['M'],
    does: 'Move objects: Tab, W A S D Q E, arrows, Page Up and Down',
    run: () => (movesObjects.value = !movesObjects.value),
  },
  { chords: ['O'], does: 'Orthographic on or off', run: () => change({ ortho: !settings.value.ortho }) },
  { chords: ['G'], does: 'Grid on or off', run: () => change({ grid: !settings.value.grid }) },
  {
    chords: ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight'],
    shown: 'Arrows',
    does: 'Previous or next model in the folder',
    run: (index) => stepThroughListing(index < 2 ? -1 : 1),
  },
  { chords: ['Ctrl+O'], does: 'Open a model', run: () => pickFiles('open') },
  { chords: ['Ctrl+Shift+O'], does: 'Open a folder', run: () => pickFiles('folder') },
  { chords: ['F5'], does: 'Reload', run: () => send({ type: 'reload' }) },
  { chords: ['Ctrl+S'], does: 'Save the settings', run: () => send({ type: 'save' }) },
  { chords: ['Ctrl+B'], does: 'Bake', run: () => send({ type: 'bake' }) },
  { chords: ['Ctrl+E'], does: 'Export', run: () => send({ type: 'export' }) },
  { chords: ['Escape'], shown: 'Esc', does: 'Cancel a bake', run: () => send({ type: 'cancel' }) },
  {
    chords: ['[', ']', 'P'],
    shown: '[  ]  P',
    does: 'Assets, settings, problems',
    run(index) {
      const shows = [showsAssets, showsSettings, showsProblems][index];
      shows.value = !shows.value;
    },
  },
  { chords: ['?'], does: 'This list', run: () => document.getElementById(KEY_LIST_ID)?.togglePopover() },
];

/** Pressed again, it goes back to the final view. */
export function toggleView(view: (typeof INSPECTING_VIEWS)[number]): void {
  change({ view: settings.value.view === view ? 'final' : view });
}

export function listenToKeys(): void {
  addEventListener('keydown', handleKey);
  for (const type of ['keyup', 'blur']) addEventListener(type, () => (showsPreviousSave.value = false));
}

function handleKey(event: KeyboardEvent): void {
  const chord = chordOf(event);
  if (movesObjects.value && !chord.startsWith('Ctrl') && !isForControl(event, chord) && moveByKey(event))
    return event.preventDefault();
  const shortcut = SHORTCUTS.find(({ chords }) => chords.includes(chord));
  if (!shortcut || isForControl(event, chord)) return;
  event.preventDefault();
  shortcut.run(shortcut.chords.indexOf(chord));
}

function chordOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key;
  if (ctrlKey || metaKey) return altKey ? name : `Ctrl+${shiftKey ? 'Shift+' : ''}${name}`;
  // On a French keyboard the top row gives digits only with Shift.
  return altKey ? '' : (/^Digit(\d)$/.exec(shiftKey ? '' : code)?.[1] ?? name);
}

/** Text fields keep their letters, sliders and lists their arrows, and an open menu its Escape. */
function isForControl({ target }: KeyboardEvent, chord: string): boolean {
  if (/^(Ctrl\+|F\d)/.test(chord) || !(target instanceof Element)) return false;
  if (chord === 'Escape' && document.querySelector(':popover-open')) return true;
  if (chord === ' ') return target.matches('button, summary, select, input:not([type=range])');
  return target.matches(chord.startsWith('Arrow') ? 'input, select' : '[type=text], [type=search], select');
}
