import { roleInName } from '../../core/bake/high-names.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { basename, dirname, extensionOf, join, stemOf } from '../../core/files/paths.ts';
import { modelFormatOf } from '../../core/formats/model-formats.ts';

/** `ship_high.*` beside `ship_low.*`. Of several, one in the same format comes first, and an export last. */
export function findHighModel(path: string, files: FileSource): string | undefined {
  const low = roleInName(stemOf(path), 'low');
  if (!low) return undefined;
  const found = files.list(dirname(path)).filter(({ name, isFolder }) => {
    const high = !isFolder && name !== basename(path) && modelFormatOf(name) && roleInName(stemOf(name), 'high');
    return high && high.subject === low.subject && ['', low.rest].includes(high.rest);
  });
  const rankOf = (name: string): number =>
    extensionOf(name) === extensionOf(path) ? 0 : 2 + ['glb', 'bin'].indexOf(extensionOf(name));
  const best = found.map(({ name }) => name).sort((a, b) => rankOf(a) - rankOf(b) || (a < b ? -1 : 1));
  return best.length > 0 ? join(dirname(path), best[0]) : undefined;
}

/** For a command that was given no high model. */
export function mentionHighModel(path: string, files: FileSource): string[] {
  const high = findHighModel(path, files);
  return high ? [`${basename(high)} lies beside this model: give it as --high to bake its detail.`] : [];
}
