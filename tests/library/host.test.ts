import { readdirSync, readFileSync } from 'node:fs';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { expect, test } from 'vitest';
import { texturedSquareAse } from '../support/ase.ts';
import { REPOSITORY } from '../support/cli.ts';
import { packedGlb } from '../support/gltf.ts';
import { projectWith, runModule } from './consumer.ts';

/** Between them they load every library that has native code or WebAssembly. */
const WORK = `
  import { bake, check, convert } from 'drydock/node';
  export async function work(out) {
    const [live, stop] = [new AbortController(), new AbortController()];
    const small = { size: 16, rays: 4, threads: 2 };
    const endless = { size: 4096, rays: 4096, signal: stop.signal, onProgress: () => stop.abort() };
    const calls = await Promise.allSettled([
      bake('shape:sphere', out + '/never.png', endless),
      convert(['draco.glb', 'ktx2.ase'], out, { to: 'glb', ao: true, ...small }),
      convert('draco.glb', out + '/draco-only.bin'),
      convert('missing.obj', out + '/missing.bin'),
      ...Array.from({ length: 12 }, () => check('missing.obj', { signal: live.signal })),
    ]);
    return calls.slice(0, 5).map(({ status }) => status);
  }`;
const OUTCOMES = ['rejected', 'fulfilled', 'fulfilled', 'rejected', 'fulfilled'];

const FILES = {
  'work.js': WORK,
  'thread.js': `import { work } from './work.js'; (await import('node:worker_threads')).parentPort.postMessage(await work('out'));`,
  'draco.glb': await packedGlb(KHRDracoMeshCompression),
  'ktx2.ase': texturedSquareAse('hull.ktx2'),
  'hull.ktx2': readFileSync(`${REPOSITORY}/tests/images/fixtures/quarters-etc1s.ktx2`),
};

test.each([
  ['its main thread', `(await import('./work.js')).work('out')`],
  ['a worker', `once(new Worker('./thread.js', { execArgv: [] }), 'message').then(([outcomes]) => outcomes)`],
])('a host that calls it from %s is left as it was, and ends by itself', async (_, call) => {
  const folder = projectWith(FILES);
  const { stdout, stderr } = await runModule(
    folder,
    `import { once } from 'node:events';
    import { Worker } from 'node:worker_threads';
    const listeners = () => process.eventNames().map((name) => [String(name), process.listenerCount(name)]);
    // Every copy of zod keeps its settings there, Drydock's too.
    const globals = () => Object.keys(globalThis).filter((name) => name !== '__zod_globalConfig');
    const state = () => [listeners(), globals(), process.exitCode];
    const before = state();
    const outcomes = await ${call};
    console.log(JSON.stringify({ before, after: state(), outcomes }));`,
  );
  const { before, after, outcomes } = JSON.parse(stdout);
  expect([after, outcomes, stderr]).toEqual([before, OUTCOMES, '']);
  expect(readdirSync(`${folder}/out`)).toEqual(['draco-only.bin', 'draco.glb', 'ktx2.glb']);
});
