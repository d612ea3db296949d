import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'pathe';
import { onTestFinished } from 'vitest';
import { InputError } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { openModel } from '../../pipeline/open/open-model.ts';

export type Contents = Record<string, string | Uint8Array>;

export function writeFiles(folder: string, contents: Contents) {
  for (const [name, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A folder on disk that lasts for one test. It lies deep enough that no search for maps can leave it. */
export function tempFolder(contents: Contents = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'drydock-test-')));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  const folder = join(top, 'a/b/c/d/e/work');
  mkdirSync(folder, { recursive: true });
  writeFiles(folder, contents);
  return folder;
}

/** Keys are absolute paths. */
export function memoryFiles(contents: Contents): FileSource & { listed: string[] } {
  const listed: string[] = [];
  return {
    listed,
    home: '/home/artist',
    realPath: (path) => path,
    exists: (path) => path in contents,
    read(path) {
      const content = contents[path];
      if (content === undefined) throw new InputError('no such file', { file: path });
      return typeof content === 'string' ? new TextEncoder().encode(content) : content;
    },
    list(folder) {
      listed.push(folder);
      const prefix = folder.replace(/\/?$/, '/');
      const below = Object.keys(contents).filter((path) => path.startsWith(prefix));
      const steps = below.map((path) => path.slice(prefix.length).split('/'));
      return [...new Map(steps.map(([name, next]) => [name, { name, isFolder: next !== undefined }])).values()];
    },
  };
}

/** Opens the first of the files. */
export function openInMemory(contents: Contents, root?: string) {
  return openModel({ origin: 'disk', path: Object.keys(contents)[0], root, choices: [] }, memoryFiles(contents));
}

/** The message and place of the InputError that the promise must reject with. */
export async function refusal(promise: Promise<unknown>) {
  const error: unknown = await promise.then(
    () => new Error('it was accepted'),
    (thrown: unknown) => thrown,
  );
  if (!(error instanceof InputError)) throw error;
  return { message: error.message, ...error.place };
}
