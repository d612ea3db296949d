import { parentPort } from 'node:worker_threads';
import { buffersOf, connect } from '../rpc.ts';
import type { TaskListener, TaskRunner } from './thread.ts';

/** A task that pauses can hear that it is cancelled, which spares its thread. */
export interface TaskControl<News = unknown> {
  signal: AbortSignal;
  tell: (news: News) => void;
}

/** For the script of a `Thread`, which runs these when it is asked to. */
export function serveTasks(tasks: Record<string, (input: never, control: TaskControl) => unknown>): void {
  const running = new Map<number, AbortController>();
  const caller = connect<TaskListener, TaskRunner>(
    { run, cancel: (task) => running.get(task)?.abort() },
    {
      post: (message, result) => parentPort?.postMessage(message, buffersOf(result)),
      listen: (onMessage) => parentPort?.on('message', onMessage),
    },
  );

  async function run(task: number, name: string, input: unknown): Promise<unknown> {
    const cancel = new AbortController();
    const tell = (news: unknown): void => void caller.tell.asEvent(task, news);
    running.set(task, cancel);
    try {
      return await tasks[name](input as never, { signal: cancel.signal, tell });
    } finally {
      running.delete(task);
    }
  }
}
