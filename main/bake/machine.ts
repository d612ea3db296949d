import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { GpuCalls } from './gpu-process.ts';

/** What there is to bake on. */
export interface Machine {
  /** All of them, however many a bake uses: the choice of device changes the bytes, and a thread count must not. */
  cores: number;
  /** False only when it is certain, without asking Dawn, that there is no hardware adapter. */
  mayHaveGpu(): boolean;
  /** The GPU is let go when `signal` aborts. */
  startGpu(signal: AbortSignal): Promise<GpuCalls>;
}

/** Of Mesa's drivers, NVIDIA's, and WSL's. */
const LINUX_GPU_FILES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];

export const THIS_MACHINE: Machine = {
  cores: availableParallelism(),
  mayHaveGpu: () => process.platform !== 'linux' || LINUX_GPU_FILES.some((path) => existsSync(path)),
  startGpu: async (signal) => (await import('./gpu.ts')).startGpu(signal),
};
