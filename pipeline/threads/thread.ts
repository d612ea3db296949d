import { Worker, type WorkerOptions } from 'node:worker_threads';
import type { BirpcReturn } from 'birpc';
import pLimit, { type LimitFunction } from 'p-limit';
import { messageOf } from '../../core/diagnostic.ts';
import { installedPath } from '../files/installation.ts';
import { betweenWrites, guardWrites } from '../files/write-gate.ts';
import { connect } from '../rpc.ts';

/** What a thread offers. A task's number ties its news and its cancellation to it. */
export interface TaskRunner {
  run: (task: number, name: string, input: unknown) => Promise<unknown>;
  cancel: (task: number) => void;
}

export interface TaskListener {
  tell: (task: number, news: unknown) => void;
}

export interface ThreadOptions {
  tasksAtOnce?: number;
  /** How long a cancelled task has to end by itself, before its thread is stopped. Without it, for ever. */
  patienceMs?: number;
  /** The thread stays while idle, so that its code stays compiled. */
  staysWarm?: boolean;
  /** How long any other stays. */
  idleMs?: number;
  writes?: boolean;
  worker?: WorkerOptions;
}

export interface TaskOptions<News = never> {
  signal?: AbortSignal;
  onNews?: (news: News) => void;
}

export class ThreadDeath extends Error {}

interface Started {
  worker: Worker;
  runner: BirpcReturn<TaskRunner, TaskListener>;
  /** Fails the tasks under way, and leaves the next to a new thread. */
  abandon: (reason: string) => void;
}

/**
 * A queue of tasks for one thread, which is started when needed, and again after it has been stopped or has died.
 * Tinypool will not do: it leaves the task of a thread that exits hanging, and stops a thread in the middle of a write.
 */
export class Thread {
  private readonly limit: LimitFunction;
  private readonly running = new Map<number, TaskOptions>();
  private thread?: Started;
  private idleTimer?: NodeJS.Timeout;
  private nextTask = 0;
  private isClosed = false;

  /** `script` ships with Drydock, and calls `serveTasks`. */
  constructor(
    private readonly script: string,
    private readonly options: ThreadOptions,
  ) {
    this.limit = pLimit(options.tasksAtOnce ?? 1);
  }

  /** A task that ends in spite of being cancelled still gives its result. */
  run(name: string, input: unknown, options: TaskOptions): Promise<unknown> {
    return this.limit(() => this.call(name, input, options));
  }

  start(): Started {
    if (this.thread) return this.thread;
    if (this.options.writes) guardWrites();
    const end = new AbortController();
    const abandon = (reason: string): void => {
      if (this.thread?.worker === worker) this.thread = undefined;
      end.abort(new ThreadDeath(reason));
    };
    // The host's own arguments, such as `--input-type`, would not suit our script.
    const worker = new Worker(installedPath(this.script), { execArgv: [], ...this.options.worker })
      .on('error', (error) => abandon(messageOf(error)))
      .on('exit', (status) => abandon(`it ended with status ${status}`));
    const runner = connect<TaskRunner, TaskListener>(
      { tell: (task, news) => this.tell(task, news) },
      {
        post: (message) => worker.postMessage(message),
        listen: (onMessage) => worker.on('message', onMessage),
        ended: end.signal,
      },
    );
    worker.unref();
    return (this.thread = { worker, runner, abandon });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.stop(() => true);
  }

  private async call(name: string, input: unknown, { signal, onNews }: TaskOptions): Promise<unknown> {
    signal?.throwIfAborted();
    if (this.isClosed) throw new Error('Drydock is closing');
    const [task, { worker, runner }] = [this.nextTask++, this.start()];
    let deadline: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      void runner.cancel.asEvent(task);
      const { patienceMs } = this.options;
      const stop = (): void => void this.stop(() => this.running.has(task));
      if (patienceMs === 0) stop();
      else if (patienceMs !== undefined) deadline = setTimeout(stop, patienceMs);
    };
    signal?.addEventListener('abort', cancel);
    clearTimeout(this.idleTimer);
    worker.ref();
    this.running.set(task, { signal, onNews });
    try {
      return await runner.run(task, name, input);
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener('abort', cancel);
      clearTimeout(deadline);
      this.running.delete(task);
      if (this.running.size === 0) this.rest();
    }
  }

  private tell(task: number, news: unknown): void {
    const { signal, onNews } = this.running.get(task) ?? {};
    if (!signal?.aborted) onNews?.(news as never);
  }

  private rest(): void {
    this.thread?.worker.unref();
    const { staysWarm, idleMs = 30_000 } = this.options;
    if (!staysWarm) this.idleTimer = setTimeout(() => void this.stop(() => this.running.size === 0), idleMs).unref();
  }

  /** A write is waited for, after which there may be no need any more. */
  private stop(isNeeded: () => boolean): Promise<void> {
    const terminate = async (): Promise<void> => {
      const { thread } = this;
      if (!thread || !isNeeded()) return;
      thread.abandon('it was stopped');
      await thread.worker.terminate();
    };
    return this.options.writes ? betweenWrites(terminate) : terminate();
  }
}
