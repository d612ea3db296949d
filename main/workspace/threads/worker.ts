import { parentPort } from 'node:worker_threads';
import { buffersOf, connect } from '../../../pipeline/rpc.ts';
import type { TaskListener, TaskRunner } from './thread.ts';
import { TASKS } from './tasks.ts';

// The entry of the pool's threads.

const running = new Map<number, AbortController>();

const caller = connect<TaskListener, TaskRunner>(
  { run, cancel: (task) => running.get(task)?.abort() },
  {
    post: (message, result) => parentPort?.postMessage(message, buffersOf(result)),
    listen: (onMessage) => parentPort?.on('message', onMessage),
  },
);

async function run(...[task, name, input]: Parameters<TaskRunner['run']>): Promise<unknown> {
  const cancel = new AbortController();
  const tell = (news: unknown): void => void caller.tell.asEvent(task, news);
  running.set(task, cancel);
  try {
    return await TASKS[name](input as never, { signal: cancel.signal, tell });
  } finally {
    running.delete(task);
  }
}
