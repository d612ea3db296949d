import { setImmediate } from 'node:timers/promises';

/** How long the calling thread works before it lets its event loop run. */
const SLICE_MS = 40;

/** Calls `step` until it returns 0, and `onPause` after each turn of the event loop. */
export async function runInSlices(step: () => number, onPause: () => void): Promise<void> {
  for (;;) {
    await setImmediate();
    onPause();
    for (const end = performance.now() + SLICE_MS; performance.now() < end;) if (!step()) return;
  }
}
