import { feedOf, type GpuKernel } from '../../core/bake/gpu/feed.ts';
import { wouldCpuOvertake } from '../../core/bake/gpu/payoff.ts';
import type { GpuSetup } from '../../core/bake/gpu/setup.ts';
import { traceInSlices } from '../../core/bake/gpu/slicing.ts';
import type { PreparedBake } from '../../core/bake/prepare.ts';
import { InputError, messageOf } from '../../core/diagnostic.ts';
import type { Adapter } from './gpu-process.ts';
import type { Machine } from './machine.ts';
import { runInSlices } from './run-in-slices.ts';

export interface GpuOrder {
  machine: Machine;
  rays: number;
  /** With this estimate to beat, the GPU may leave the bake to the CPU. Without it, the GPU bakes or throws. */
  cpuSeconds?: number;
  signal: AbortSignal;
  /** Sets the other threads to work. */
  startThreads: () => void;
  onProgress: (share: number) => void;
  onWarning: (message: string) => void;
}

const WATCH_MS = 50;
/** A driver that is not ready this long after the CPU would have finished is taken to have hung. */
const PATIENCE_SECONDS = 5;

function requireRoom({ tables }: GpuSetup, { name, maxTableBytes }: Adapter): void {
  const [needed, most] = [Math.max(...tables.map((table) => table.length)), maxTableBytes];
  if (needed <= most) return;
  const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;
  throw new Error(`the model needs a buffer of ${megabytes(needed)}, and ${name} allows ${megabytes(most)}`);
}

/** Returns false if the tiles are left to the CPU. */
async function traceTiles(bake: PreparedBake, order: GpuOrder): Promise<boolean> {
  const { machine, rays, cpuSeconds } = order;
  const isOptional = cpuSeconds !== undefined;
  const dismissal = new AbortController();
  const signal = AbortSignal.any([order.signal, dismissal.signal]);
  let adapter: Adapter | undefined;
  let start = performance.now();
  let traced: number | undefined;
  const watch = setInterval(() => {
    if (!isOptional) return;
    const seconds = (performance.now() - start) / 1000;
    const hasHung = seconds > cpuSeconds + PATIENCE_SECONDS;
    if (traced === undefined ? hasHung : wouldCpuOvertake(cpuSeconds, seconds, traced)) dismissal.abort();
  }, WATCH_MS);
  try {
    const gpu = await machine.startGpu(signal);
    // The threads build the tree while Dawn starts.
    const { workOnTree } = bake.kernel as GpuKernel;
    [adapter] = await Promise.all([gpu.open(), runInSlices(workOnTree, () => signal.throwIfAborted())]);
    if (isOptional && adapter.isSoftware) return false;
    const feed = feedOf(bake, rays);
    requireRoom(feed.setup, adapter);
    await gpu.load(feed.setup);
    [start, traced] = [performance.now(), 0];
    await traceInSlices(feed, gpu.trace, (share) => order.onProgress((traced = share)));
    return true;
  } catch (error) {
    order.signal.throwIfAborted();
    if (!isOptional) throw new InputError(`cannot bake on the GPU: ${messageOf(error)}`);
    if (adapter && !signal.aborted) order.onWarning(`baked on the CPU, because the GPU failed: ${messageOf(error)}`);
    return false;
  } finally {
    clearInterval(watch);
    dismissal.abort();
  }
}

/** Stands in for the threads in shading the tiles, and says whether it did. Either way, they then do the rest. */
export async function bakeTilesOnGpu(bake: PreparedBake, order: GpuOrder): Promise<boolean> {
  const kernel = bake.kernel as GpuKernel;
  kernel.reserveTiles();
  order.startThreads();
  order.onProgress(0);
  const areShaded = await traceTiles(bake, order);
  kernel.releaseTiles(areShaded);
  return areShaded;
}
