import { InputError } from '../../core/diagnostic.ts';

// On Windows a program that is saving, a game or a virus scanner keeps others from a file, mostly for a moment.

export const PATIENCE_MS = 2000;
const RETRY_MS = 25;
const LOCKED = 'locked until ';

export class LockedError extends InputError {
  constructor(
    verb: 'read' | 'write',
    readonly file: string,
  ) {
    super(`cannot ${verb} it: it is locked, since another program has it open`, { file });
  }
}

/** To a rename over a file that is open, Windows says only that it is not permitted. */
export function isLock(error: unknown): boolean {
  const { code, syscall } = error as NodeJS.ErrnoException;
  return code === 'EBUSY' || (process.platform === 'win32' && syscall === 'rename' && code === 'EPERM');
}

/** Tries again for as long as a lock may be a passing one. */
export function patiently<Result>(step: () => Result, mayPass: (error: unknown) => boolean = isLock): Result {
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    try {
      return step();
    } catch (error) {
      if (!mayPass(error) || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/** Nothing on the disk shows that a lock has ended, so the stamp of a locked file runs out by itself. */
export const lockedStamp = (): string => `${LOCKED}${Date.now() + PATIENCE_MS}`;

export const isStillLocked = (stamp: string): boolean =>
  stamp.startsWith(LOCKED) && Date.now() < Number(stamp.slice(LOCKED.length));
