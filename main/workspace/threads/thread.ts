import { Worker } from 'node:worker_threads';
import pLimit, { type LimitFunction } from 'p-limit';
import { messageOf } from '../../../core/diagnostic.ts';
import { installedPath } from '../../../pipeline/files/installation.ts';
import { betweenWrites, guardWrites } from '../../../pipeline/files/write-gate.ts';
import type { TaskName } from './tasks.ts';

/** Without a name, it asks that task to stop. */
export type Order = { id: number; name: TaskName; input: unknown } | { id: number };
export type Reply = { id: number } & ({ news: unknown } | { result: unknown } | { failure: string });

export interface ThreadOptions {
  tasksAtOnce?: number;
  /** How long a cancelled task has to end by itself, before its thread is stopped. Without it, for ever. */
  patienceMs?: number;
  /** The thread stays while idle, so that its code stays compiled. */
  staysWarm?: boolean;
  writes?: boolean;
}

export interface RunOptions {
  signal?: AbortSignal;
  onNews?: (news: never) => void;
}

export class ThreadDeath extends Error {}

interface Call extends Pick<RunOptions, 'onNews'> {
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
}

const IDLE_MS = 30_000;

/**
 * A queue of tasks for one thread, which is started when needed, and again after it has been stopped or has died.
 * Tinypool will not do: it leaves the task of a thread that exits hanging, and stops a thread in the middle of a write.
 */
export class Thread {
  private readonly options: ThreadOptions;
  private readonly limit: LimitFunction;
  private readonly calls = new Map<number, Call>();
  private thread?: Worker;
  private idleTimer?: NodeJS.Timeout;
  private nextId = 0;
  private isClosed = false;

  constructor(options: ThreadOptions) {
    this.options = options;
    this.limit = pLimit(options.tasksAtOnce ?? 1);
  }

  /** A task that ends in spite of being cancelled still gives its result. */
  run(name: TaskName, input: unknown, options: RunOptions): Promise<unknown> {
    return this.limit(() => this.call(name, input, options));
  }

  start(): Worker {
    if (this.thread) return this.thread;
    if (this.options.writes) guardWrites();
    const thread = new Worker(installedPath('dist/worker.js'), { execArgv: [] })
      .on('message', (reply: Reply) => this.receive(reply))
      .on('error', (error) => this.abandon(thread, messageOf(error)))
      .on('exit', (status) => this.abandon(thread, `it ended with status ${status}`));
    thread.unref();
    return (this.thread = thread);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.stop(() => true);
  }

  private async call(name: TaskName, input: unknown, { signal, onNews }: RunOptions): Promise<unknown> {
    signal?.throwIfAborted();
    if (this.isClosed) throw new Error('Drydock is closing');
    const [id, thread] = [this.nextId++, this.start()];
    let deadline: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      thread.postMessage({ id } satisfies Order);
      const { patienceMs } = this.options;
      if (patienceMs !== undefined) deadline = setTimeout(() => void this.stop(() => this.calls.has(id)), patienceMs);
    };
    signal?.addEventListener('abort', cancel);
    clearTimeout(this.idleTimer);
    thread.ref();
    try {
      return await new Promise((resolve, reject) => {
        this.calls.set(id, { resolve, reject, onNews: (news) => signal?.aborted || onNews?.(news) });
        thread.postMessage({ id, name, input } satisfies Order);
      });
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener('abort', cancel);
      clearTimeout(deadline);
      this.calls.delete(id);
      if (this.calls.size === 0) this.rest();
    }
  }

  private receive(reply: Reply): void {
    const call = this.calls.get(reply.id);
    if ('news' in reply) call?.onNews?.(reply.news as never);
    else if ('result' in reply) call?.resolve(reply.result);
    else call?.reject(new Error(reply.failure));
  }

  private rest(): void {
    this.thread?.unref();
    if (!this.options.staysWarm)
      this.idleTimer = setTimeout(() => void this.stop(() => this.calls.size === 0), IDLE_MS).unref();
  }

  /** A write is waited for, after which there may be no need any more. */
  private stop(isNeeded: () => boolean): Promise<void> {
    const terminate = async (): Promise<void> => {
      const { thread } = this;
      if (!thread || !isNeeded()) return;
      this.abandon(thread, 'it was stopped');
      await thread.terminate();
    };
    return this.options.writes ? betweenWrites(terminate) : terminate();
  }

  private abandon(thread: Worker, reason: string): void {
    if (thread !== this.thread) return;
    this.thread = undefined;
    for (const { reject } of this.calls.values()) reject(new ThreadDeath(reason));
  }
}
