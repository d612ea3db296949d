import { onTestFinished, vi } from 'vitest';
import type { Command } from '../../core/commands.ts';
import type { WorkspaceState } from '../../core/protocol.ts';
import { squareAse } from '../support/ase.ts';
import { tempFolder, type Contents } from '../support/files.ts';
import { type createFakeElectron, loadShell } from './fake-electron.ts';

type Fake = ReturnType<typeof createFakeElectron>;

interface Start {
  files?: Contents;
  beforeReady?: (fake: Fake, folder: string) => unknown;
  isFirstInstance?: boolean;
  argv?: (folder: string) => string[];
  env?: NodeJS.ProcessEnv;
}

/** The shell over a fake Electron, in a folder of its own. */
export async function startApp({
  files = { 'a.ase': squareAse(), 'b & c.ase': squareAse() },
  beforeReady,
  isFirstInstance = true,
  argv = () => ['--some-switch'],
  env = {},
}: Start = {}) {
  const folder = tempFolder(files);
  vi.stubEnv('DRYDOCK_DATA', tempFolder());
  const { fake, startShell } = await loadShell();
  fake.seen.isFirstInstance = isFirstInstance;
  const started = startShell(['drydock', ...argv(folder)], env);
  beforeReady?.(fake, folder);
  fake.becomeReady();
  await started;
  await import('../../main/electron/preload.ts');
  onTestFinished(async () => {
    fake.events.emit('window-all-closed');
    await vi.waitUntil(() => fake.seen.status === 0, 10_000);
  });

  const ask = async (url: string, more = {}) => fake.seen.handle!(Object.assign(new Request(url), more));
  async function state() {
    const reader = (await ask('drydock://app/events')).body!.getReader();
    const { value } = await reader.read();
    await reader.cancel();
    return JSON.parse(/data: (.*)/.exec(new TextDecoder().decode(value))![1]) as WorkspaceState;
  }
  const fileMenu = () =>
    fake.seen.menu.find(({ label }) => label === 'File')!.submenu as {
      label: string;
      click: () => void;
      submenu: object[];
    }[];
  const menuItem = (label: string) => fileMenu().find((item) => item.label === label)!;
  const send = (command: Command) =>
    fake.seen.handle!(new Request('drydock://app/command', { method: 'POST', body: JSON.stringify(command) }));
  return { ...fake, folder, ask, send, menuItem, state, shown: async () => (await state()).model?.path };
}
