import { IMAGE_EXTENSIONS, isImagePath } from '../../core/images/image.ts';
import type { Destination, ShellBridge } from '../../core/protocol.ts';
import { request, send, workspace } from './state.ts';

type NamedFile = [name: string, file: File];

const { drydockShell } = globalThis as { drydockShell?: ShellBridge };

/** Asks the user for files: in a native dialog, which tells their paths, or else in the browser's. */
export function pickFiles(destination: Destination): void {
  if (workspace.value?.hasNativeDialogs) return send({ type: 'pick', destination });
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: typeof destination === 'string',
    webkitdirectory: destination === 'folder' || destination === 'maps',
    accept: takesImagesOnly(destination) ? IMAGE_EXTENSIONS.map((extension) => `.${extension}`).join() : '',
  });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    void upload(
      files.map((file) => [file.webkitRelativePath || file.name, file]),
      destination,
    );
  };
  input.click();
}

function takesImagesOnly(destination: Destination): boolean {
  return typeof destination === 'string' ? destination === 'skybox' : !('relink' in destination);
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
  await upload((await Promise.all(lists)).flat(), destination);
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
  const images = destination === 'maps' ? files.filter(([name]) => isImagePath(name)) : [];
  const route = `drop/${crypto.randomUUID()}`;
  for (const [name, file] of images.length > 0 ? images : files) {
    if (!(await request('PUT', `${route}?${new URLSearchParams({ name })}`, file))) return;
  }
  await request('POST', route, JSON.stringify(destination));
}
