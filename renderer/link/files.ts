import { signal } from '@preact/signals';
import { relative } from '../../core/files/paths.ts';
import type { Destination, ShellBridge } from '../../core/commands.ts';
import { inTurn, isConnected, request, send, workspace } from './state.ts';

type NamedFile = [name: string, file: File];

const { drydockShell } = globalThis as { drydockShell?: ShellBridge };

/** What the page's picker is open for. */
export const picking = signal<Destination | undefined>(undefined);

export function pickFiles(destination: Destination): void {
  if (workspace.value?.hasNativeDialogs) send({ type: 'pick', destination });
  else if (isConnected.value) picking.value = destination;
}

/** Must be called during the drop event, after which its items are gone. */
export async function dropFiles({ files, items }: DataTransfer, destination: Destination): Promise<void> {
  const dropped = [...files];
  const entries = [...items].filter(({ kind }) => kind === 'file').map((item) => item.webkitGetAsEntry());
  if (await drydockShell?.drop(dropped, destination)) return;
  const lists = dropped.map(async (file, index): Promise<NamedFile[]> => {
    const entry = entries.at(index);
    return entry?.isDirectory ? filesIn(entry) : [[file.name, file]];
  });
  // Or a Save would miss the drop, and a step to another model would take it along.
  await inTurn(async () => upload((await Promise.all(lists)).flat(), destination));
}

async function filesIn(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: NamedFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

async function upload(files: NamedFile[], destination: Destination): Promise<void> {
  const route = `drop/${crypto.randomUUID()}`;
  for (const [name, file] of files) {
    if (!(await request('PUT', `${route}?${new URLSearchParams({ name })}`, file))) return;
  }
  await request('POST', route, JSON.stringify(destination));
}

/** Where a copy is kept means nothing to the user. */
export function shownPath(path: string): string {
  const name = nameInDrop(path);
  return name === undefined ? path : `${name || 'Files'}, a dropped copy`;
}

/** The path of a copy as it was dropped, which is empty for the drop as a whole. Nothing for any other file. */
export function nameInDrop(path: string): string | undefined {
  const folder = workspace.value?.copiesFolder;
  return folder && path.startsWith(`${folder}/`) ? relative(folder, path).replace(/^[^/]*\/?/, '') : undefined;
}
