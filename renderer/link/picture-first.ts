// Every state draws all the panels again. While a save or a click is on its way to the picture, that would hold it up.

import { options } from 'preact';

const MOST_HELD_MS = 150;

let holding: ReturnType<typeof setTimeout> | undefined;
const held: (() => void)[] = [];

options.debounceRendering = (render) => queueMicrotask(() => (holding === undefined ? render() : held.push(render)));
// What the user does never waits.
for (const type of ['pointerdown', 'keydown', 'input']) addEventListener(type, releasePanels, { capture: true });

/** Until they are released, or for a moment. */
export function holdPanels(): void {
  holding ??= setTimeout(releasePanels, MOST_HELD_MS);
}

export function releasePanels(): void {
  clearTimeout(holding);
  holding = undefined;
  for (const render of held.splice(0)) queueMicrotask(render);
}
