import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { estimateCpuSeconds, isWorthStartingGpu } from '../../core/bake/gpu/payoff.ts';
import { prepareBake } from '../../core/bake/prepare.ts';
import type { BakeSubject } from '../../core/bake/subject.ts';
import { messageOf } from '../../core/diagnostic.ts';
import type { BakeSettings } from '../../core/recipe/bake-settings.ts';
import { installedPath } from '../files/installation.ts';
import { bakeTilesOnGpu } from './gpu-bake.ts';
import { type Machine, THIS_MACHINE } from './machine.ts';
import { runInSlices } from './run-in-slices.ts';
import { failedToLoad } from '../../core/installation-error.ts';

export type BakeDevice = 'cpu' | 'gpu';

export interface BakeControl {
  /** `auto`, the default, takes a hardware GPU when it will be faster. */
  device?: BakeDevice | 'auto';
  signal?: AbortSignal;
  /** Called with shares from 0 to 1 that never fall. */
  onProgress?: (share: number) => void;
  /** Bakes in a row hand their memory on in this. The collector is slow to free one that threads have shared. */
  spare?: { memory?: WebAssembly.Memory };
}

export interface OcclusionMap {
  size: number;
  uvSet: number;
  /** The corner of the whole-numbered tile that the UVs lie in. */
  tile: [u: number, v: number];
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

/** Kept, so that a later bake on this thread starts with optimised code. */
let compiled: WebAssembly.Module | undefined;

function compileKernel(): WebAssembly.Module {
  try {
    return new WebAssembly.Module(readFileSync(installedPath('dist/bake.wasm')));
  } catch (error) {
    return failedToLoad(error);
  }
}

/** Starts the threads at once, so that they come up while the caller reads the model. The calling thread is one. */
export function startBaker(threads: number = THIS_MACHINE.cores, machine: Machine = THIS_MACHINE): Baker {
  const stopped = new AbortController();
  const died = (reason: string): void => stopped.abort(new Error(`a bake thread died: ${reason}`));
  const workers = Array.from({ length: threads - 1 }, (_, index) => {
    const worker = new Worker(installedPath('dist/bake-worker.js'), { workerData: index + 1, execArgv: [] });
    worker.on('error', (error) => died(messageOf(error)));
    worker.on('exit', (status) => {
      if (status !== 0) died(`status ${status}`);
    });
    worker.unref();
    return worker;
  });
  const module = (compiled ??= compileKernel());

  function close(): void {
    stopped.abort(new Error('the baker is closed'));
    for (const worker of workers) void worker.terminate();
  }

  async function bake(subject: BakeSubject, settings: BakeSettings, control: BakeControl = {}): Promise<OcclusionMap> {
    const { device = 'auto' } = control;
    const signal = AbortSignal.any([control.signal ?? [], stopped.signal].flat());
    let shown = 0;
    // The CPU starts from nothing when it takes over from a GPU.
    const onProgress = (share: number): void => control.onProgress?.((shown = Math.max(shown, share)));
    try {
      signal.throwIfAborted();
      const prepared = prepareBake(module, subject, settings, threads, control.spare?.memory);
      const { shared, kernel, layout, openness } = prepared;
      const warnings = [...layout.warnings];
      const startThreads = (): void => workers.forEach((worker) => worker.postMessage(shared));
      const cpuSeconds = estimateCpuSeconds(shared.job.triangleCount, settings, machine.cores);
      let isOnGpu = false;
      if (device === 'gpu' || (device === 'auto' && isWorthStartingGpu(cpuSeconds) && machine.mayHaveGpu())) {
        isOnGpu = await bakeTilesOnGpu(prepared, {
          machine,
          rays: settings.rays,
          cpuSeconds: device === 'auto' ? cpuSeconds : undefined,
          signal,
          startThreads,
          onProgress,
          onWarning: (message) => warnings.push(message),
        });
      } else startThreads();
      await runInSlices(kernel.work, () => {
        signal.throwIfAborted();
        onProgress(kernel.progress());
      });
      if (shared.job.margin > 0) await runInSlices(kernel.fillMargin, () => signal.throwIfAborted());
      signal.throwIfAborted();
      onProgress(1);
      if (control.spare) {
        close();
        await Promise.all(workers.map((worker) => worker.terminate()));
        control.spare.memory = shared.memory;
      }
      return {
        size: settings.size,
        uvSet: layout.uvSet,
        tile: [layout.uOrigin, layout.vOrigin],
        openness: openness.slice(),
        warnings,
        device: isOnGpu ? 'gpu' : 'cpu',
      };
    } finally {
      close();
    }
  }

  return { bake, close };
}
