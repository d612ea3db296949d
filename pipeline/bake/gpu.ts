import { fork } from 'node:child_process';
import { installedPath } from '../files/installation.ts';
import { connect } from '../rpc.ts';
import type { GpuCalls, GpuListener } from './gpu-process.ts';

/** Starts Dawn in a process of its own, which lives until `signal` aborts. Once it has failed, every call rejects. */
export function startGpu(signal: AbortSignal): GpuCalls {
  const child = fork(installedPath('dist/gpu-process.js'), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    killSignal: 'SIGKILL',
    signal,
  });
  const end = new AbortController();
  const fail = (reason: string): void => end.abort(new Error(reason));
  child.on('error', (error) => end.abort(error));
  child.on('exit', (status, signalName) => fail(`its process ended with ${signalName ?? `status ${status}`}`));
  const { open, load, trace } = connect<GpuCalls, GpuListener>(
    { fail },
    {
      post: (message) => child.send(message),
      listen: (onMessage) => child.on('message', onMessage),
      ended: end.signal,
    },
  );
  return { open, load, trace };
}
