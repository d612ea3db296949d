import { setTimeout as sleep } from 'node:timers/promises';
import { staleAfter, type IsStale } from '../../../pipeline/files/changes.ts';

/** A round that is overtaken has this long from its start to finish, so that a stream of saves still shows some. */
const LEAST_ROUND_MS = 300;

/** Work that ends sooner shows no progress. */
export const PROGRESS_EVERY_MS = 250;

/** The reason of a round's signal when the user, and not a newer round, has stopped it. */
export const CANCELLED = new Error('reading it was cancelled: F5 reads it again');

export interface Round {
  isStale: IsStale;
  signal: AbortSignal;
  /** Set when a save, and not the user, started the round. */
  noticedAt?: number;
  /** Waits for up to `ms`, and says whether a newer round was asked for meanwhile. */
  isOvertakenWithin: (ms: number) => Promise<boolean>;
}

export interface Cause {
  touched?: Iterable<string>;
  noticedAt?: number;
  /** Read everything again. */
  force?: boolean;
  /** The running round is of no use any more. */
  supersedes?: boolean;
}

interface Running {
  startedAt: number;
  stop: AbortController;
  overtaken: AbortController;
  deadline?: NodeJS.Timeout;
}

/** Runs one round at a time. Whatever is asked for meanwhile becomes one next round, so the newest state wins. */
export class RefreshLoop {
  /** Resolves once no round is left to run. */
  idle: Promise<void> = Promise.resolve();
  private queued?: { touched: Set<string>; noticedAt?: number; force: boolean };
  private running?: Running;
  private isClosed = false;

  constructor(
    private readonly work: (round: Round) => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Resolves once no round is left to run, and never rejects. */
  request({ touched = [], noticedAt, force = false, supersedes = false }: Cause = {}): Promise<void> {
    const queued = (this.queued ??= { touched: new Set(), noticedAt, force });
    for (const path of touched) queued.touched.add(path);
    queued.force ||= force;
    const { running } = this;
    if (!running) return (this.idle = this.drain());
    running.overtaken.abort();
    const left = Math.max(0, running.startedAt + LEAST_ROUND_MS - Date.now());
    if (supersedes) running.deadline ??= setTimeout(() => running.stop.abort(), left);
    return this.idle;
  }

  cancel(): void {
    this.running?.stop.abort(CANCELLED);
  }

  close(): Promise<void> {
    this.isClosed = true;
    this.running?.stop.abort();
    this.running?.overtaken.abort();
    return this.idle;
  }

  private async drain(): Promise<void> {
    for (let next; !this.isClosed && (next = this.queued);) {
      const running: Running = { startedAt: Date.now(), stop: new AbortController(), overtaken: new AbortController() };
      [this.queued, this.running] = [undefined, running];
      try {
        await this.work({
          isStale: next.force ? () => true : staleAfter(next.touched),
          signal: running.stop.signal,
          noticedAt: next.noticedAt,
          isOvertakenWithin: (ms) => sleep(ms, false, { signal: running.overtaken.signal }).catch(() => true),
        });
      } catch (error) {
        if (!running.stop.signal.aborted) this.onError(error);
      } finally {
        clearTimeout(running.deadline);
        this.running = undefined;
      }
    }
  }
}
