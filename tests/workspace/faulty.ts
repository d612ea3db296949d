import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { expect, onTestFinished } from 'vitest';
import type { Answer, Command, Destination } from '../../core/commands.ts';
import type { WorkspaceState } from '../../core/protocol.ts';
import { diff } from '../../core/recipe/patch.ts';
import { withSettings, type Recipe } from '../../core/recipe/recipe.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import { CLI } from '../support/cli.ts';
import { tempFolder, type Contents } from '../support/files.ts';
import { addressOf } from '../support/server.ts';
import { fromDrydock, NODE, toDrydock } from '../support/system.ts';

const require = createRequire(import.meta.url);

/** Every file below a folder, hidden ones too. */
export function contentsOf(folder: string) {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort() : [];
  const files = names.filter((name) => statSync(`${folder}/${name}`).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(`${folder}/${name}`, 'latin1')]));
}

/** A folder to work in, with a home and a temporary folder of its own, where Drydock can be made to meet faults. */
export function machineWith(files: Contents, cli = CLI) {
  const [folder, system] = [tempFolder(files), tempFolder()];
  const [home, temporary, faultFile] = ['home', 'tmp', 'fault'].map((name) => `${system}/${name}`);
  mkdirSync(temporary);
  const env = {
    ...process.env,
    HOME: home,
    DRYDOCK_DATA: `${home}/data/drydock`,
    XDG_CACHE_HOME: `${home}/cache`,
    TMPDIR: temporary,
    FAULT_FILE: faultFile,
    NODE_OPTIONS: `--require "${require.resolve('./faults.cjs')}"`,
  };

  function start(line: string) {
    const child = spawn(NODE, [cli, ...line.split(' ')], { cwd: folder, env });
    const ended = Promise.all([once(child, 'close'), text(child.stderr)]).then(([[status, signal], stderr]) => ({
      end: (signal ?? status) as string | number,
      stderr: fromDrydock(stderr),
    }));
    onTestFinished(async () => {
      child.kill('SIGKILL');
      await ended;
    });
    return { child, ended };
  }

  /** A workspace, with this test in the place of its page. */
  async function view(line: string) {
    const { child, ended } = start(`view ${line} --browser --no-open`);
    const url = await addressOf(child, async () => (await ended).stderr);
    const stop = (signal?: NodeJS.Signals) => (child.kill(signal), ended);
    return { child, ended, stop, ...(await connectTo(url)) };
  }

  return {
    folder,
    home,
    data: env.DRYDOCK_DATA,
    temporary,
    /** See faults.cjs. */
    arm: (fault: object) => writeFileSync(faultFile, toDrydock(JSON.stringify(fault))),
    isArmed: () => existsSync(faultFile),
    start,
    run(line: string) {
      const { child, ended } = start(line);
      child.stdout.resume();
      return ended;
    },
    view,
    /** Waits until the first model, or its error, is on show. */
    async open(line: string) {
      const window = await view(line);
      await window.stateWhen(({ model, failed }) => model ?? failed);
      return window;
    },
  };
}

export async function connectTo(url: string) {
  const states: WorkspaceState[] = [];
  const { body } = await fetch(`${url}events`);
  createInterface(Readable.fromWeb(body as never))
    .on(
      'line',
      (line) => line.startsWith('data: ') && states.push(JSON.parse(fromDrydock(line.slice(6))) as WorkspaceState),
    )
    .on('error', () => undefined);
  const request = (method: string, route: string, content: BodyInit) =>
    fetch(url + route, { method, body: content }).then(
      ({ status }) => status,
      () => 'no answer',
    );
  /** Resolves when this tab has the state that the command led to. */
  async function send(command: Command): Promise<Partial<Answer> & { status?: number }> {
    const response = await fetch(`${url}command`, { method: 'POST', body: toDrydock(JSON.stringify(command)) }).catch(
      Boolean,
    );
    if (typeof response === 'boolean') return {};
    const answer = response.ok ? ((await response.json()) as Answer) : undefined;
    await stateWhen(({ serial }) => serial >= (answer?.serial ?? 0));
    return { ...answer, status: response.status };
  }
  /** The newest state, once it fits. */
  async function stateWhen(fits: (state: WorkspaceState) => unknown) {
    await expect.poll(() => states.at(-1), { interval: 5 }).toSatisfy((state) => !!state && !!fits(state));
    return states.at(-1)!;
  }
  /** As the page does it: with a patch to the recipe as this tab has seen it. */
  function edit(change: (recipe: Recipe) => Recipe, { model, recipe } = states.at(-1)!) {
    return send({ type: 'edit', model: model?.path ?? '', patch: diff(recipe, change(recipe)) });
  }
  let drops = 0;
  return {
    url,
    states,
    now: () => states.at(-1)!,
    send,
    stateWhen,
    edit,
    set: (settings: Partial<RecipeSettings>) => edit((recipe) => withSettings(recipe, settings)),
    pick: (destination: Destination, ...paths: string[]) => send({ type: 'picked', destination, paths }),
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
