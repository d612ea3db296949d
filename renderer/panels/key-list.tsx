import type { JSX } from 'preact';
import { KEY_LIST_ID, SHORTCUTS } from './keys.ts';

const CAMERA_KEYS = [
  ['Drag', 'Orbit'],
  ['Shift+drag, middle drag', 'Pan'],
  ['Wheel', 'Zoom to the cursor'],
  ['Right button + W A S D Q E', 'Look around and fly'],
  ['Shift+arrows,  +  -', 'Orbit and zoom, in the viewport'],
];

export function KeyList(): JSX.Element {
  const rows = [...CAMERA_KEYS, ...SHORTCUTS.map(({ chords, shown, does }) => [shown ?? chords[0], does])];
  return (
    <section id={KEY_LIST_ID} class="popover key-list" popover="auto" aria-label="Keys">
      <h2>Keys</h2>
      <dl>
        {rows.map(([keys, does]) => (
          <div key={keys}>
            <dt>{does}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
