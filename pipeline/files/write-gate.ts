import { setTimeout as sleep } from 'node:timers/promises';
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';
import { STOP_SIGNALS } from './stop-signals.ts';

// Keeps a signal, an exit or the stopping of a thread from landing in the middle of a write, on whichever thread.

const KEY = 'drydock write gate';
const [WRITERS, IS_SHUT] = [0, 1];
/** A write to a drive that has gone away may never end. */
const MOST_WAIT_MS = 10_000;

const gate = (getEnvironmentData(KEY) as Int32Array | undefined) ?? new Int32Array(new SharedArrayBuffer(8));
setEnvironmentData(KEY, gate);

let isGuarding = false;

/**
 * From now on the process ends only between writes. Call it before starting a thread that writes. It is not done at
 * start-up, because a signal that has a listener must wait for whatever the main thread is computing.
 */
export function guardWrites(): void {
  if (isGuarding || !isMainThread) return;
  isGuarding = true;
  process.on('exit', shut);
  for (const signal of STOP_SIGNALS) {
    process.prependListener(signal, function endBetweenWrites() {
      // Another listener has its own way to end.
      if (process.listenerCount(signal) > 1) return;
      shut();
      process.off(signal, endBetweenWrites).kill(process.pid, signal);
    });
  }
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
  try {
    const deadline = Date.now() + MOST_WAIT_MS;
    while (Atomics.load(gate, WRITERS) > 0 && Date.now() < deadline) await sleep(10);
    await stop();
  } finally {
    Atomics.sub(gate, IS_SHUT, 1);
    Atomics.notify(gate, IS_SHUT);
  }
}

function enter(): void {
  Atomics.add(gate, WRITERS, 1);
  // The main thread is never stopped, and could not open the gate while it waited.
  for (let shutBy; !isMainThread && (shutBy = Atomics.load(gate, IS_SHUT)) > 0;) {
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
