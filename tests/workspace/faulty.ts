import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { expect, onTestFinished } from 'vitest';
import type { Command, Destination, WorkspaceState } from '../../core/protocol.ts';
import { CLI } from '../support/cli.ts';
import { tempFolder, type Contents } from '../support/files.ts';

const require = createRequire(import.meta.url);

/** Every file below a folder, hidden ones too. */
export function contentsOf(folder: string) {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort() : [];
  const files = names.filter((name) => statSync(`${folder}/${name}`).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(`${folder}/${name}`, 'latin1')]));
}

/** A folder to work in, with a home and a temporary folder of its own, where Drydock can be made to meet faults. */
export function machineWith(files: Contents) {
  const [folder, system] = [tempFolder(files), tempFolder()];
  const [home, temporary, faultFile] = ['home', 'tmp', 'fault'].map((name) => `${system}/${name}`);
  mkdirSync(temporary);
  const env = {
    ...process.env,
    HOME: home,
    XDG_DATA_HOME: `${home}/data`,
    XDG_CACHE_HOME: `${home}/cache`,
    TMPDIR: temporary,
    FAULT_FILE: faultFile,
    NODE_OPTIONS: `--require "${require.resolve('./faults.cjs')}"`,
  };

  function start(line: string) {
    const child = spawn(process.execPath, [CLI, ...line.split(' ')], { cwd: folder, env });
    const ended = Promise.all([once(child, 'close'), text(child.stderr)]).then(([[status, signal], stderr]) => ({
      end: (signal ?? status) as string | number,
      stderr,
    }));
    onTestFinished(async () => {
      child.kill('SIGKILL');
      await ended;
    });
    return { child, ended };
  }

  return {
    folder,
    home,
    temporary,
    /** See faults.cjs. */
    arm: (fault: object) => writeFileSync(faultFile, JSON.stringify(fault)),
    isArmed: () => existsSync(faultFile),
    run(line: string) {
      const { child, ended } = start(line);
      child.stdout.resume();
      return ended;
    },
    /** A workspace, with this test in the place of its page. */
    async view(line: string) {
      const { child, ended } = start(`view ${line} --browser --no-open`);
      const [url] = (await once(createInterface(child.stdout), 'line')) as [string];
      return { child, ended, ...(await connectTo(url)) };
    },
  };
}

async function connectTo(url: string) {
  const states: WorkspaceState[] = [];
  const { body } = await fetch(`${url}events`);
  createInterface(Readable.fromWeb(body as never))
    .on('line', (line) => line.startsWith('data: ') && states.push(JSON.parse(line.slice(6)) as WorkspaceState))
    .on('error', () => undefined);
  const request = (method: string, route: string, content: BodyInit) =>
    fetch(url + route, { method, body: content }).then(
      ({ status }) => status,
      () => 'no answer',
    );
  let drops = 0;
  return {
    url,
    states,
    send: (command: Command) => request('POST', 'command', JSON.stringify(command)),
    /** The newest state, once it fits. */
    async stateWhen(fits: (state: WorkspaceState) => unknown) {
      await expect.poll(() => states.at(-1), { interval: 10 }).toSatisfy((state) => !!state && !!fits(state));
      return states.at(-1)!;
    },
    /** Gives the status of the first request that is refused, or of the last. */
    async drop(files: Contents, destination: Destination = 'open') {
      const route = `drop/${drops++}`;
      for (const [name, content] of Object.entries(files)) {
        const status = await request(
          'PUT',
          `${route}?${new URLSearchParams({ name }).toString()}`,
          Buffer.from(content),
        );
        if (status !== 204) return status;
      }
      return request('POST', route, JSON.stringify(destination));
    },
  };
}

export const messagesOf = ({ diagnostics }: WorkspaceState) => diagnostics.map(({ message }) => message).join('\n');
