import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { WorkspaceState } from '../../core/protocol.ts';
import { CLI } from './cli.ts';
import { fromDrydock, NODE } from './system.ts';

export interface Server {
  url: string;
  pid: number;
  /** The first state, from now on, that fits. */
  stateWhen: (fits: (state: WorkspaceState) => unknown) => Promise<WorkspaceState>;
  stop(): Promise<void>;
}

/** The address that `view` prints. If it ends without one, the error has what it said. */
export async function addressOf(child: ChildProcessWithoutNullStreams, lastWords: () => Promise<string>) {
  const [url] = (await Promise.race([
    once(createInterface(child.stdout), 'line'),
    lastWords().then((words) => Promise.reject(new Error(`the server stopped: ${words}`))),
  ])) as [string];
  return url;
}

/** `drydock view --browser`, with a user folder of its own so that no recent file is shared. */
export async function startServer(args: string[], cwd?: string, lastingHome?: string): Promise<Server> {
  const home = lastingHome ?? mkdtempSync(join(tmpdir(), 'drydock-home-'));
  const child = spawn(NODE, [CLI, 'view', ...args, '--browser', '--no-open'], {
    cwd,
    env: { ...process.env, HOME: home, DRYDOCK_DATA: home, XDG_CACHE_HOME: home },
  });
  let stderr = '';
  child.stderr.on('data', (text: Buffer) => (stderr += text.toString()));
  const ended = once(child, 'close');
  const url = await addressOf(child, async () => (await ended, stderr));
  return {
    url,
    pid: child.pid ?? 0,
    async stateWhen(fits) {
      let events = '';
      for await (const text of (await fetch(`${url}events`)).body!.pipeThrough(new TextDecoderStream())) {
        const states = [...(events += text).matchAll(/^data: (.*)\n/gm)].map(
          ([, json]) => JSON.parse(fromDrydock(json)) as WorkspaceState,
        );
        const state = states.find(fits);
        if (state) return state;
      }
      throw new Error('the server stopped');
    },
    async stop() {
      child.kill();
      await ended;
      if (lastingHome === undefined) rmSync(home, { recursive: true, force: true });
    },
  };
}
