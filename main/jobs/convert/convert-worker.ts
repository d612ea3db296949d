import { parentPort, workerData } from 'node:worker_threads';
import { workOn, type Queue } from './lanes.ts';

await workOn(workerData as Queue, (...done) => parentPort?.postMessage(done));
