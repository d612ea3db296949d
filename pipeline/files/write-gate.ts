import { setTimeout as sleep } from 'node:timers/promises';
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';
import { beforeWrites } from './before-writes.ts';

// Keeps a signal, an exit or the stopping of a thread from landing in the middle of a write, on whichever thread.

const KEY = 'drydock write gate';
const [WRITERS, IS_SHUT] = [0, 1];
/** A write to a drive that has gone away may never end. */
const MOST_WAIT_MS = 10_000;

const gate = (getEnvironmentData(KEY) as Int32Array | undefined) ?? new Int32Array(new SharedArrayBuffer(8));
setEnvironmentData(KEY, gate);

/** How many times this very thread is holding the gate shut. */
let heldHere = 0;

/** Tells the owner of the process that there will be writes. Call it before starting a thread that writes. */
export function guardWrites(): void {
  for (const listener of beforeWrites) listener(shut);
  beforeWrites.clear();
}

export function asOneWrite(write: () => void): void {
  guardWrites();
  enter();
  try {
    write();
  } finally {
    leave();
  }
}

/** Runs `stop` at a moment when no thread is writing, and lets none begin until it is done. */
export async function betweenWrites(stop: () => Promise<unknown>): Promise<void> {
  Atomics.add(gate, IS_SHUT, 1);
  heldHere++;
  try {
    const deadline = Date.now() + MOST_WAIT_MS;
    while (Atomics.load(gate, WRITERS) > 0 && Date.now() < deadline) await sleep(10);
    await stop();
  } finally {
    heldHere--;
    Atomics.sub(gate, IS_SHUT, 1);
    Atomics.notify(gate, IS_SHUT);
  }
}

function enter(): void {
  Atomics.add(gate, WRITERS, 1);
  // The main thread is never stopped, and one that has shut the gate could not open it while it waited.
  const mayWait = !isMainThread && heldHere === 0;
  for (let shutBy; mayWait && (shutBy = Atomics.load(gate, IS_SHUT)) > 0;) {
    leave();
    Atomics.wait(gate, IS_SHUT, shutBy);
    Atomics.add(gate, WRITERS, 1);
  }
}

function leave(): void {
  Atomics.sub(gate, WRITERS, 1);
  Atomics.notify(gate, WRITERS);
}

/** For good, and without letting the main thread begin anything else. */
function shut(): void {
  Atomics.add(gate, IS_SHUT, 1);
  for (let writers; (writers = Atomics.load(gate, WRITERS)) > 0;) {
    if (Atomics.wait(gate, WRITERS, writers, MOST_WAIT_MS) === 'timed-out') return;
  }
}
