import { fork } from 'node:child_process';
import { installedPath } from '../files/installation.ts';
import type { Answer, Call, GpuCalls } from './gpu-process.ts';

/** Starts Dawn in a process of its own, which lives until `signal` aborts. Once it has failed, every call rejects. */
export function startGpu(signal: AbortSignal): GpuCalls {
  const child = fork(installedPath('dist/gpu-process.js'), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    killSignal: 'SIGKILL',
    signal,
  });
  const waiting = new Map<number, { resolve: (result: never) => void; reject: (error: Error) => void }>();
  let failure: Error | undefined;
  let nextId = 0;

  function fail(error: Error): void {
    failure ??= error;
    for (const { reject } of waiting.values()) reject(failure);
    waiting.clear();
  }

  child.on('error', fail);
  child.on('exit', (status, signalName) =>
    fail(new Error(`its process ended with ${signalName ?? `status ${status}`}`)),
  );
  child.on('message', (answer: Answer) => {
    if ('failure' in answer) return fail(new Error(answer.failure));
    waiting.get(answer.id)?.resolve(answer.result as never);
    waiting.delete(answer.id);
  });

  function call<Result>(name: keyof GpuCalls, argument?: unknown): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      waiting.set(nextId, { resolve, reject });
      child.send({ id: nextId++, name, argument } satisfies Call);
    });
  }

  return { open: () => call('open'), load: (scene) => call('load', scene), trace: (spots) => call('trace', spots) };
}
