import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { prepareBake } from '../../core/bake/prepare.ts';
import type { BakeSubject } from '../../core/bake/subject.ts';
import type { BakeSettings } from '../../core/settings/bake-settings.ts';
import { installedPath } from '../files/installation.ts';

export type BakeDevice = 'cpu' | 'gpu';

export interface BakeControl {
  /** `auto`, the default, takes a hardware GPU when it will be faster. */
  device?: BakeDevice | 'auto';
  signal?: AbortSignal;
  /** Called with shares from 0 to 1 that never fall. */
  onProgress?: (share: number) => void;
}

export interface OcclusionMap {
  size: number;
  uvSet: number;
  /** One byte a texel, top row (v = 1) first; 255 is open. Strength is not applied. */
  openness: Uint8Array;
  warnings: string[];
  /** What baked it. */
  device: BakeDevice;
}

/** Serves one bake. */
export interface Baker {
  bake(subject: BakeSubject, settings: BakeSettings, control?: BakeControl): Promise<OcclusionMap>;
  /** Stops the threads, and any bake that is running. A bake that ends, either way, has already called it. */
  close(): void;
}

/** How long the calling thread works before it lets its event loop run. */
const SLICE_MS = 40;

/** Kept, so that a later bake on this thread starts with optimised code. */
let compiled: WebAssembly.Module | undefined;

/** Calls `step` until it returns 0, and `onPause` after each turn of the event loop. */
async function runInSlices(step: () => number, onPause: () => void): Promise<void> {
  for (;;) {
    await setImmediate();
    onPause();
    for (const end = performance.now() + SLICE_MS; performance.now() < end;) if (!step()) return;
  }
}

/**
 * Starts the threads at once, so that they come up while the caller reads the model. The calling thread is one of
 * the `threads` lanes.
 */
export function startBaker(threads: number = availableParallelism()): Baker {
  const stopped = new AbortController();
  const workers = Array.from({ length: threads - 1 }, (_, index) => {
    const worker = new Worker(installedPath('dist/bake-worker.js'), { workerData: index + 1, execArgv: [] });
    worker.on('error', (error) => stopped.abort(error));
    worker.on('exit', (status) => {
      if (status !== 0) stopped.abort(new Error(`a bake thread stopped with status ${status}`));
    });
    worker.unref();
    return worker;
  });
  const module = (compiled ??= new WebAssembly.Module(readFileSync(installedPath('dist/bake.wasm'))));

  function close(): void {
    stopped.abort(new Error('the baker is closed'));
    for (const worker of workers) void worker.terminate();
  }

  async function bake(subject: BakeSubject, settings: BakeSettings, control: BakeControl = {}): Promise<OcclusionMap> {
    const { signal, onProgress } = control;
    const throwIfStopped = (): void => {
      signal?.throwIfAborted();
      stopped.signal.throwIfAborted();
    };
    try {
      throwIfStopped();
      const { shared, kernel, layout, openness } = prepareBake(module, subject, settings, threads);
      for (const worker of workers) worker.postMessage(shared);
      await runInSlices(kernel.work, () => {
        throwIfStopped();
        onProgress?.(kernel.progress());
      });
      if (shared.job.margin > 0) await runInSlices(kernel.fillMargin, throwIfStopped);
      throwIfStopped();
      onProgress?.(1);
      return {
        size: settings.size,
        uvSet: layout.uvSet,
        openness: openness.slice(),
        warnings: layout.warnings,
        device: 'cpu',
      };
    } finally {
      close();
    }
  }

  return { bake, close };
}
