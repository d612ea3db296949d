import { parentPort, workerData } from 'node:worker_threads';
import { type SharedBake, startKernel } from '../../core/bake/kernel.ts';

parentPort?.on('message', (shared: SharedBake) => {
  const { work } = startKernel(shared, workerData as number);
  while (work());
  parentPort?.postMessage(0);
});
