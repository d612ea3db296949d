import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'pathe';
import type { FileSource } from '../../core/files/file-source.ts';
import { extensionOf, isInside } from '../../core/files/paths.ts';
import { hasMagic, MAGIC } from '../../core/formats/bin/layout.ts';
import { modelFormatOf } from '../../core/formats/model-formats.ts';

/** Every file under a folder, sorted, without hidden ones and without following links out of it. */
export function listFiles(top: string, files: FileSource): string[] {
  const realTop = files.realPath(top);
  const visited = new Set<string>();
  const walk = (folder: string): string[] => {
    const real = files.realPath(folder);
    if (visited.has(real) || !isInside(realTop, real)) return [];
    visited.add(real);
    return files
      .list(folder)
      .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
      .sort((a, b) => Number(a.isFolder) - Number(b.isFolder) || a.name.localeCompare(b.name, 'en', { numeric: true }))
      .flatMap(({ name, isFolder }) => (isFolder ? walk(join(folder, name)) : [join(folder, name)]));
  };
  return walk(top);
}

/** Many programs write `.bin` files, so in a folder only ours count as models. */
export function looksLikeModel(path: string): boolean {
  if (extensionOf(path) !== 'bin') return modelFormatOf(path) !== undefined;
  try {
    const [file, start] = [openSync(path, 'r'), new Uint8Array(MAGIC.length)];
    readSync(file, start);
    closeSync(file);
    return hasMagic(start);
  } catch {
    return false;
  }
}
