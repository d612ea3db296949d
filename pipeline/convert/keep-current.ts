import { setTimeout as sleep } from 'node:timers/promises';
import type { Dependencies } from '../files/disk-files.ts';
import { DependencyWatcher } from '../files/watcher.ts';

/** A program may write a file in several goes. */
const SETTLE_MS = 50;

/** Runs `work` now, and again whenever anything that it depended on changes, until the signal aborts. */
export async function keepCurrent(
  work: () => Promise<{ watchList: Dependencies }>,
  signal?: AbortSignal,
): Promise<never> {
  let wake: (() => void) | undefined;
  const onChange = (): void => wake?.();
  const watcher = new DependencyWatcher(onChange);
  // The watcher's own timers do not keep a process alive.
  const heartbeat = setInterval(() => undefined, 2 ** 30);
  signal?.addEventListener('abort', onChange);
  try {
    for (;;) {
      const { watchList } = await work();
      signal?.throwIfAborted();
      // A change during the work is not lost: the watcher compares with the stamps from before each read.
      watcher.follow([watchList], []);
      await new Promise<void>((resolve) => (wake = resolve));
      await sleep(SETTLE_MS, undefined, { signal });
    }
  } finally {
    signal?.removeEventListener('abort', onChange);
    clearInterval(heartbeat);
    await watcher.close();
  }
}
