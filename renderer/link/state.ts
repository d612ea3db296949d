import { batch, signal } from '@preact/signals';
import type { Command, WorkspaceState } from '../../core/protocol.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/settings/settings.ts';

/** What the workspace last said. */
export const workspace = signal<WorkspaceState | undefined>(undefined);
/** The page's own copy, which answers to a slider at once and is ahead of the workspace's while it moves. */
export const settings = signal<Settings>(DEFAULT_SETTINGS);
export const isConnected = signal(true);

let unsent: Partial<Settings> | undefined;
let sending: Promise<void> = Promise.resolve();

export function connect(): void {
  const events = new EventSource('events');
  events.onerror = () => (isConnected.value = false);
  events.onmessage = ({ data }: MessageEvent<string>) => {
    const [before, state] = [workspace.value, JSON.parse(data) as WorkspaceState];
    batch(() => {
      if (state.settingsEpoch !== before?.settingsEpoch) settings.value = { ...state.settings, ...unsent };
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
  void sending.then(() => post('command', JSON.stringify(command)));
}

export async function post(route: 'command' | 'upload', body: BodyInit): Promise<void> {
  await fetch(route, { method: 'POST', body }).catch(() => (isConnected.value = false));
}

function sendSettings(): Promise<void> {
  const command: Command = { type: 'set', settings: unsent ?? {} };
  unsent = undefined;
  return post('command', JSON.stringify(command));
}
