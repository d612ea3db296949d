import { batch, signal } from '@preact/signals';
import type { Command, WorkspaceState } from '../../core/protocol.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/recipe/settings.ts';

/** What the workspace last said. */
export const workspace = signal<WorkspaceState | undefined>(undefined);
/** The page's own copy, which answers to a slider at once and is ahead of the workspace's while it moves. */
export const settings = signal<Settings>(DEFAULT_SETTINGS);
export const isConnected = signal(true);

/** The changes that the workspace's own settings may still lack. */
let underWay: Partial<Settings> | undefined;
let unsent: Partial<Settings> | undefined;
let sending: Promise<void> = Promise.resolve();

export function connect(): void {
  const events = new EventSource('events');
  events.onerror = () => (isConnected.value = false);
  events.onmessage = ({ data }: MessageEvent<string>) => {
    const [before, state] = [workspace.value, JSON.parse(data) as WorkspaceState];
    batch(() => {
      if (state.settingsEpoch !== before?.settingsEpoch) settings.value = { ...state.settings, ...underWay, ...unsent };
      workspace.value = state;
      isConnected.value = true;
    });
    const download = state.notice?.download;
    if (before && download && download.key !== before.notice?.download?.key)
      offerDownload(`blob/${download.key}`, download.name);
  };
}

export function offerDownload(href: string, name: string): void {
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

/** Changes made while a request is under way travel together in the next. */
export function change(values: Partial<Settings>): void {
  settings.value = { ...settings.value, ...values };
  if (!unsent) sending = sending.then(sendSettings);
  unsent = { ...unsent, ...values };
}

/** Waits for the settings to arrive first, so that a bake or a save uses what is on screen. */
export function send(command: Command): void {
  void sending.then(() => post(command));
}

/** Says whether the workspace took it. If it did not, it gives the reason among the problems. */
export async function request(method: 'POST' | 'PUT', route: string, body: BodyInit): Promise<boolean> {
  // A lost link shows in the stream of events, which also tells when it is back.
  const response = await fetch(route, { method, body }).catch(() => undefined);
  return response?.ok ?? false;
}

function post(command: Command): Promise<boolean> {
  return request('POST', 'command', JSON.stringify(command));
}

async function sendSettings(): Promise<void> {
  [underWay, unsent] = [unsent, undefined];
  await post({ type: 'set', settings: underWay ?? {} });
  underWay = undefined;
}
