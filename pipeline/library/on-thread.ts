import { SHARE_ENV } from 'node:worker_threads';
import { Thread, ThreadDeath, type ThreadOptions } from '../threads/thread.ts';
import { DrydockError } from './errors.ts';
import type { Callbacks, Order } from './works.ts';

export type Question = Order & { callbacks: string[] };
export type News = [callback: string, values: unknown[]];
export type Answer = { result: unknown } | { error: Pick<DrydockError, 'code' | 'message' | 'diagnostics' | 'result'> };

const OPTIONS: ThreadOptions = {
  writes: true,
  patienceMs: 0,
  /** A call that comes within this time finds the code of the last one compiled. */
  idleMs: 2000,
  worker: { env: SHARE_ENV, stdout: true, stderr: true },
};

const idle: Thread[] = [];

/** Does the work on another thread, which an abort ends between two writes. */
export async function onThread(order: Order, callbacks: Callbacks, signal: AbortSignal): Promise<unknown> {
  const thread = idle.pop() ?? new Thread('dist/library-worker.js', OPTIONS);
  const question: Question = { ...order, callbacks: Object.keys(callbacks) };
  const onNews = ([callback, values]: News): void => callbacks[callback](...values);
  try {
    const answer = (await thread.run('work', question, { signal, onNews })) as Answer;
    signal.throwIfAborted();
    if ('result' in answer) return answer.result;
    const { code, message, diagnostics, result } = answer.error;
    throw new DrydockError(code, message, diagnostics, result);
  } catch (error) {
    throw error instanceof ThreadDeath ? new Error(`its thread stopped (${error.message})`) : error;
  } finally {
    idle.push(thread);
  }
}
