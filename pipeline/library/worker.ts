import { parentPort } from 'node:worker_threads';
import { failingAs, type DrydockError } from './errors.ts';
import type { Answer, Question } from './on-thread.ts';
import { perform, type Callbacks } from './works.ts';

const answer = (message: Answer): void => parentPort?.postMessage(message);

parentPort?.on('message', ({ callbacks: names, ...order }: Question) => {
  const callbacks: Callbacks = {};
  for (const callback of names) callbacks[callback] = (...values) => answer({ callback, values });
  failingAs(order.paths.flat()[0], undefined, () => perform(order, callbacks)).then(
    (result) => answer({ result }),
    ({ code, message, diagnostics, result }: DrydockError) => answer({ error: { code, message, diagnostics, result } }),
  );
});
