import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { GpuCalls } from './gpu-process.ts';

/** What there is to bake on. */
export interface Machine {
  /** All of them, however many a bake uses: the choice of device changes the bytes, and a thread count must not. */
  cores: number;
  /** False only when it is certain, without asking Dawn, that it has no hardware adapter to use. */
  mayHaveGpu(): boolean;
  /** The GPU is let go when `signal` aborts. */
  startGpu(signal: AbortSignal): Promise<GpuCalls>;
}

/** Of Mesa's drivers, NVIDIA's, and WSL's. */
const LINUX_GPU_FILES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];

function mayHaveGpu(): boolean {
  // Dawn hands results over in external buffers, which Electron's JavaScript engine refuses.
  if (process.versions.electron) return false;
  return process.platform !== 'linux' || LINUX_GPU_FILES.some((path) => existsSync(path));
}

export const THIS_MACHINE: Machine = {
  cores: availableParallelism(),
  mayHaveGpu,
  startGpu: async (signal) => (await import('./gpu.ts')).startGpu(signal),
};
