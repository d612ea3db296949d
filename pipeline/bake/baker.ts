import { once, setMaxListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { estimateCpuSeconds, isWorthStartingGpu } from '../../core/bake/gpu/payoff.ts';
import type { BakeMaps } from '../../core/bake/kinds.ts';
import { prepareBake, type PreparedBake } from '../../core/bake/prepare.ts';
import { mapsOf, type Misses, missesOf } from '../../core/bake/results.ts';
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
}

export interface BakeResult extends Misses {
  size: number;
  uvSet: number;
  /** The corner of the whole-numbered tile that the UVs lie in. */
  tile: [u: number, v: number];
  /** Each kind that was asked for. In `ao` the largest value is open, and strength is not applied. */
  maps: BakeMaps;
  /** With a high model, in model units. */
  reach?: number;
  warnings: string[];
  /** What baked it. */
  device: BakeDevice;
}

/** Serves one bake at a time, on the same tree for as long as the casters are the same. */
export interface Baker {
  bake(subject: BakeSubject, settings: BakeSettings, control?: BakeControl): Promise<BakeResult>;
  /** Stops the threads, and any bake that is running. Whoever starts a baker calls it, however the bakes end. */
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

function describeMisses(share: number, reach: number): string {
  const percent = share < 0.0001 ? 'under 0.01' : Number((100 * share).toPrecision(2));
  const where = `no surface of the high model within the reach of ${Number(reach.toPrecision(3))}`;
  return `${percent}% of the texels missed: they found ${where}, and show the low surface. Try a longer reach or a cage`;
}

/** Starts the threads at once, so that they come up while the caller reads the model. The calling thread is one. */
export function startBaker(threads: number = THIS_MACHINE.cores, machine: Machine = THIS_MACHINE): Baker {
  const stopped = new AbortController();
  setMaxListeners(0, stopped.signal);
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

  let earlier: PreparedBake | undefined;
  /** Settles when every thread has left the last bake. */
  let idle: Promise<unknown> | undefined;

  async function bake(subject: BakeSubject, settings: BakeSettings, control: BakeControl = {}): Promise<BakeResult> {
    const { device = 'auto' } = control;
    const signal = AbortSignal.any([control.signal ?? [], stopped.signal].flat());
    let shown = 0;
    // The CPU starts from nothing when it takes over from a GPU.
    const onProgress = (share: number): void => control.onProgress?.((shown = Math.max(shown, share)));
    signal.throwIfAborted();
    await idle;
    const prepared = (earlier = await prepareBake(module, subject, settings, threads, earlier));
    const { shared, kernel, layout, isPlain } = prepared;
    const warnings = [...layout.warnings];
    const startThreads = (): void => {
      idle = Promise.allSettled(workers.map((worker) => once(worker, 'message', { signal: stopped.signal })));
      for (const worker of workers) worker.postMessage(shared);
    };
    const cpuSeconds = estimateCpuSeconds(shared.job.triangleCount, settings, machine.cores);
    let isOnGpu = false;
    let reach: number | undefined;
    if (device === 'gpu' && !isPlain) warnings.push("baked on the CPU: the GPU bakes only a model's own AO");
    if (subject.high) {
      kernel.reserveTiles();
      startThreads();
      const { settleReach } = await import('../../core/bake/reach.ts');
      await runInSlices(kernel.workOnTree, () => signal.throwIfAborted());
      reach = settleReach(prepared, subject.model, subject.high);
      kernel.releaseTiles(false);
    } else if (
      isPlain &&
      (device === 'gpu' || (device === 'auto' && isWorthStartingGpu(cpuSeconds) && machine.mayHaveGpu()))
    ) {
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
    signal.throwIfAborted();
    onProgress(1);

    const misses = subject.high ? missesOf(prepared) : {};
    const { missedShare = 0 } = misses;
    if (reach !== undefined && missedShare > (subject.high?.usualMisses ?? 0))
      warnings.push(describeMisses(missedShare, reach));
    return {
      size: settings.size,
      uvSet: layout.uvSet,
      tile: [layout.uOrigin, layout.vOrigin],
      maps: mapsOf(prepared),
      ...misses,
      reach,
      warnings,
      device: isOnGpu ? 'gpu' : 'cpu',
    };
  }

  return { bake, close };
}
