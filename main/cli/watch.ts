import type { Dependencies } from '../../pipeline/files/disk-files.ts';
import { DependencyWatcher } from '../../pipeline/files/watcher.ts';

/** A program may write a file in several goes. */
const SETTLE_MS = 50;

/** Runs `work` now, and again whenever anything that it depended on changes, until the process is stopped. */
export async function keepCurrent(work: () => Promise<{ watchList: Dependencies }>): Promise<void> {
  let wake: (() => void) | undefined;
  const watcher = new DependencyWatcher(() => wake?.());
  // The watcher's own timers do not keep a process alive.
  const heartbeat = setInterval(() => undefined, 2 ** 30);
  try {
    for (let round = 0; ; round++) {
      const { watchList } = await work();
      // A change during the work is not lost: the watcher compares with the stamps from before each read.
      watcher.follow([watchList], []);
      if (round === 0) console.error('Watching for changes. Ctrl+C stops.');
      await new Promise<void>((resolve) => (wake = resolve));
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    }
  } finally {
    clearInterval(heartbeat);
    await watcher.close();
  }
}
