import { parentPort, workerData } from 'node:worker_threads';
import { useCodeCache } from '../code-cache.ts';
import type { Queue } from './run-jobs.ts';

useCodeCache();
void import('./run-jobs.ts').then(({ workOn }) =>
  workOn(workerData as Queue, (...done) => parentPort?.postMessage(done)),
);
