import { parentPort, workerData } from 'node:worker_threads';
import { workOn, type Queue } from './run-jobs.ts';

void workOn(workerData as Queue, (...done) => parentPort?.postMessage(done));
