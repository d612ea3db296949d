import { SHARE_ENV, Worker, type WorkerOptions } from 'node:worker_threads';
import { messageOf } from '../../core/diagnostic.ts';
import { installedPath } from '../files/installation.ts';
import { betweenWrites } from '../files/write-gate.ts';
import { DrydockError } from './errors.ts';
import type { Callbacks, Order } from './works.ts';

export type Question = Order & { callbacks: string[] };
export type Answer =
  | { callback: string; values: unknown[] }
  | { result: unknown }
  | { error: Pick<DrydockError, 'code' | 'message' | 'diagnostics' | 'result'> };

/** A call that comes within this time finds the code of the last one compiled. */
const IDLE_MS = 2000;

const idle = new Map<Worker, NodeJS.Timeout>();

/** Does the work on another thread, which an abort ends between two writes. */
export function onThread(order: Order, callbacks: Callbacks, signal: AbortSignal): Promise<unknown> {
  signal.throwIfAborted();
  const worker = takeThread();
  return new Promise((resolve, reject) => {
    function stopListening(): void {
      worker.off('message', onAnswer).off('error', onDeath).off('exit', onDeath);
      signal.removeEventListener('abort', onAbort);
    }
    function onAnswer(answer: Answer): void {
      if ('callback' in answer) return callbacks[answer.callback](...answer.values);
      stopListening();
      rest(worker);
      if ('result' in answer) return resolve(answer.result);
      const { code, message, diagnostics, result } = answer.error;
      reject(new DrydockError(code, message, diagnostics, result));
    }
    function onDeath(cause: unknown): void {
      stopListening();
      reject(new Error(`its thread stopped (${cause instanceof Error ? messageOf(cause) : 'it exited'})`));
    }
    function onAbort(): void {
      stopListening();
      void betweenWrites(() => {
        // The thread may take a while to go, if an image library is at work for it, but it will write nothing more.
        reject(signal.reason as Error);
        return worker.terminate();
      });
    }
    worker.on('message', onAnswer).on('error', onDeath).on('exit', onDeath);
    signal.addEventListener('abort', onAbort);
    worker.postMessage({ ...order, callbacks: Object.keys(callbacks) } satisfies Question);
  });
}

function takeThread(): Worker {
  for (const worker of idle.keys()) {
    wake(worker);
    worker.ref();
    return worker;
  }
  // The host's own arguments, such as `--input-type`, would not suit our script.
  const options: WorkerOptions = { execArgv: [], env: SHARE_ENV, stdout: true, stderr: true };
  const worker = new Worker(installedPath('dist/library-worker.js'), options);
  return worker.on('error', () => wake(worker));
}

function rest(worker: Worker): void {
  const end = (): void => {
    wake(worker);
    void worker.terminate();
  };
  worker.unref();
  idle.set(worker, setTimeout(end, IDLE_MS).unref());
}

function wake(worker: Worker): void {
  clearTimeout(idle.get(worker));
  idle.delete(worker);
}
