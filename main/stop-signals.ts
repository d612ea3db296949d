import { beforeWrites } from '../pipeline/files/before-writes.ts';

/** What asks Drydock to stop. A write holds back just these, so all who listen must agree. */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Lets the process end only between writes, on whichever thread. It listens only from the first write on, because a
 * signal that has a listener must wait for whatever the main thread is computing.
 */
export function endOnlyBetweenWrites(): void {
  beforeWrites.add((stopWrites) => {
    process.on('exit', stopWrites);
    for (const signal of STOP_SIGNALS) {
      process.prependListener(signal, function endBetweenWrites() {
        // Another listener has its own way to end.
        if (process.listenerCount(signal) > 1) return;
        stopWrites();
        process.off(signal, endBetweenWrites).kill(process.pid, signal);
      });
    }
  });
}
