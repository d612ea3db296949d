import type { JSX } from 'preact';
import { KEY_LIST_ID, SHORTCUTS } from './keys.ts';

export function KeyList(): JSX.Element {
  return (
    <section id={KEY_LIST_ID} class="popover key-list" popover="auto" aria-label="Keys" tabIndex={0} autofocus>
      {Object.entries(SHORTCUTS).map(([group, shortcuts]) => (
        <div key={group} class="key-group">
          <h2>{group}</h2>
          <dl>
            {shortcuts.map(({ chords, shown = chords?.[0], does }) => (
              <div key={does}>
                <dt>{does}</dt>
                <dd>
                  <kbd>{shown}</kbd>
                </dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
    </section>
  );
}
