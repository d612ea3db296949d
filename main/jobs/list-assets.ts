import { closeSync, constants, openSync, readSync } from 'node:fs';
import { join } from 'pathe';
import type { FileSource } from '../../core/files/file-source.ts';
import { extensionOf, isInside } from '../../core/files/paths.ts';
import { hasMagic, MAGIC } from '../../core/formats/bin/layout.ts';
import { modelFormatOf } from '../../core/formats/model-formats.ts';

/** Every file under a folder, sorted, without hidden ones and without following links out of it. */
export function listFiles(top: string, files: FileSource): string[] {
  const realTop = files.realPath(top);
  const compare = new Intl.Collator('en', { numeric: true }).compare;
  const visited = new Set<string>();
  const walk = (folder: string): string[] => {
    const real = files.realPath(folder);
    if (visited.has(real) || !isInside(realTop, real)) return [];
    visited.add(real);
    return files
      .list(folder)
      .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
      .sort((a, b) => Number(a.isFolder) - Number(b.isFolder) || compare(a.name, b.name))
      .flatMap(({ name, isFolder }) => (isFolder ? walk(join(folder, name)) : [join(folder, name)]));
  };
  return walk(top);
}

/** Many programs write `.bin` files, so in a folder only ours count as models. */
export function looksLikeModel(path: string): boolean {
  return extensionOf(path) === 'bin' ? hasMagic(startOf(path, MAGIC.length)) : modelFormatOf(path) !== undefined;
}

export function isWrittenByDrydock(path: string): boolean {
  const start = startOf(path, 128);
  return hasMagic(start) || /^glTF.*"generator":"Drydock /s.test(start.toString('latin1'));
}

/** The first bytes of a file. What cannot be read is zero. */
function startOf(path: string, length: number): Buffer {
  const start = Buffer.alloc(length);
  try {
    const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      readSync(file, start);
    } finally {
      closeSync(file);
    }
    return start;
  } catch {
    return start;
  }
}
