import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { checkedOptions } from './arguments.ts';
import { failingAs } from './errors.ts';
import type { ConvertOptions, OpenOptions } from './types.ts';
import { perform, type Callbacks, type Order, type ResultOf, type WorkName } from './works.ts';

/** A thousand calls at once must not hold a thousand models, or start a thousand threads. */
const takeTurn = pLimit(Math.max(4, availableParallelism()));

/** Stands between a caller's program and the work: checks the options, and makes the signal and the callbacks safe. */
export async function call<Name extends WorkName>(
  name: Name,
  paths: Order['paths'],
  given: OpenOptions,
): Promise<ResultOf<Name>> {
  const { signal: callers, ...options } = checkedOptions<ConvertOptions>(name, given);
  const faulted = new AbortController();
  // Listening to the caller's own would make Node warn when many calls share it.
  const signal = AbortSignal.any([callers ?? [], faulted.signal].flat());
  const [data, callbacks] = [{} as Record<string, unknown>, {} as Callbacks];
  for (const [key, value] of Object.entries(options)) {
    if (typeof value === 'function') callbacks[key] = guarded(value as Callbacks[string], signal, faulted);
    else data[key] = value;
  }

  const order = { name, paths, options: data };
  const run = (): Promise<unknown> =>
    failingAs(paths.flat()[0], signal, async () => {
      signal.throwIfAborted();
      // Reading or unwrapping a large model never pauses, so only a thread of its own can be stopped at any moment.
      if (callers && name !== 'open') return (await import('./on-thread.ts')).onThread(order, callbacks, signal);
      return perform(order, { ...callbacks, signal });
    });
  // A watch would never give its turn back.
  const result = await (options.watch ? run() : inTurn(run, signal));
  callbacks.onProgress?.(1);
  // This also keeps the caller's signal alive: Node 20 collects a timeout that only `AbortSignal.any` refers to.
  if (name === 'open') callers?.throwIfAborted();
  faulted.signal.throwIfAborted();
  return result as ResultOf<Name>;
}

/** What a callback throws ends the call as an abort does, and is not put down to a file. */
function guarded(callback: Callbacks[string], signal: AbortSignal, faulted: AbortController): Callbacks[string] {
  return (...values) => {
    try {
      if (!signal.aborted) callback(...values);
    } catch (error) {
      faulted.abort(error);
    }
  };
}

/** An abort ends the wait at once. */
function inTurn(run: () => Promise<unknown>, signal: AbortSignal): Promise<unknown> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const leave = (): void => reject(signal.reason as Error);
    signal.addEventListener('abort', leave);
    takeTurn(() => (signal.removeEventListener('abort', leave), run())).then(resolve, reject);
  });
}
