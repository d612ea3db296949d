import { setTimeout as sleep } from 'node:timers/promises';
import { staleAfter, type IsStale } from './changes.ts';

/** A round younger than this is left to finish, since cancelling it costs a warm thread. */
const CANCEL_AFTER_MS = 300;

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

/** Runs one round at a time. Whatever is asked for meanwhile becomes one next round, so the newest state wins. */
export class RefreshLoop {
  private readonly work: (round: Round) => Promise<void>;
  private queued?: { touched: Set<string>; noticedAt?: number; force: boolean };
  private running?: { startedAt: number; cancel: AbortController; overtaken: AbortController };
  private idle: Promise<void> = Promise.resolve();

  constructor(work: (round: Round) => Promise<void>) {
    this.work = work;
  }

  /** Resolves once no round is left to run. */
  request({ touched = [], noticedAt, force = false, supersedes = false }: Cause = {}): Promise<void> {
    const queued = (this.queued ??= { touched: new Set(), noticedAt, force });
    for (const path of touched) queued.touched.add(path);
    queued.force ||= force;
    if (!this.running) return (this.idle = this.drain());
    this.running.overtaken.abort();
    if (supersedes && Date.now() - this.running.startedAt > CANCEL_AFTER_MS) this.running.cancel.abort();
    return this.idle;
  }

  /** Drops what is queued and cancels what is running. */
  stop(): Promise<void> {
    this.queued = undefined;
    this.running?.cancel.abort();
    this.running?.overtaken.abort();
    return this.idle;
  }

  private async drain(): Promise<void> {
    for (let next; (next = this.queued);) {
      const running = { startedAt: Date.now(), cancel: new AbortController(), overtaken: new AbortController() };
      [this.queued, this.running] = [undefined, running];
      try {
        await this.work({
          isStale: next.force ? () => true : staleAfter(next.touched),
          signal: running.cancel.signal,
          noticedAt: next.noticedAt,
          isOvertakenWithin: (ms) => sleep(ms, false, { signal: running.overtaken.signal }).catch(() => true),
        });
      } catch (error) {
        if (!running.cancel.signal.aborted) throw error;
      } finally {
        this.running = undefined;
      }
    }
  }
}
