import { parentPort, workerData } from 'node:worker_threads';
import { useCodeCache } from '../../code-cache.ts';
import type { Queue } from './lanes.ts';

useCodeCache();
void import('./lanes.ts').then(({ workOn }) => workOn(workerData as Queue, (...done) => parentPort?.postMessage(done)));
