// A program for gpu-choice.test.ts: it terminates one thread in the middle of a bake, and lets another bake twice.

import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { BAKE_SETTINGS } from '../../core/recipe/bake-settings.ts';
import { defaultsOf } from '../../core/recipe/setting.ts';
import { startBaker } from '../../pipeline/bake/baker.ts';
import { floor, modelOf } from './scenes.ts';

async function bake(size: number, onProgress?: (share: number) => void): Promise<string> {
  const settings = { ...defaultsOf(BAKE_SETTINGS), size, rays: 32 };
  return (await startBaker(1).bake({ model: modelOf([floor()]) }, settings, { device: 'gpu', onProgress })).device;
}

if (isMainThread) {
  // A thread does not inherit the loader of TypeScript.
  const start = `import('tsx/esm/api').then(({ register }) => (register(), import('${import.meta.url}')))`;
  for (const isEndless of [true, false]) {
    const worker = new Worker(start, { eval: true, workerData: isEndless, execArgv: [] });
    console.log(...(await once(worker, 'message')));
    if (isEndless) await worker.terminate();
  }
} else if (workerData) {
  await bake(8192, (share) => share > 0 && parentPort!.postMessage('under way'));
} else {
  parentPort!.postMessage(`${await bake(8)} ${await bake(8)}`);
}
