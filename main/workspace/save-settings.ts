import { basename, join, relative } from 'pathe';
import { InputError } from '../../core/diagnostic.ts';
import { LIMITS } from '../../core/limits.ts';
import { formatSidecar, mapPaths } from '../../core/settings/sidecar.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { dropOf } from '../files/drops.ts';
import { sweep } from '../files/leftovers.ts';
import { isNear, sidecarPath } from '../files/sidecar-file.ts';
import { writeOutputs, type Output } from '../files/write-output.ts';
import { listFiles } from '../jobs/list-assets.ts';
import type { Document } from './document.ts';
import type { Stage } from './stage.ts';

/** Writes the settings and map choices beside the model. Returns what to tell the user. */
export async function saveSettings(document: Document, stage: Stage): Promise<string> {
  if (!document.hasFolder) throw new InputError('this model has no folder on disk to save its settings in');
  const file = sidecarPath(document.path);
  if (document.hasBrokenSidecar) {
    throw new InputError('saving would overwrite settings that could not be read: mend or delete this file', { file });
  }
  const disk = new DiskFiles();
  const farLinks = Object.values(document.edits.links ?? {}).filter((path) => !isNear(document.path, path, disk));
  const copiesFolder = `${document.path}.drydock`;
  const originals = new Map<string, string>();
  // What came through a browser would be gone by the next start, and a far link would be refused: both are copied.
  const lasting = (path: string): string => {
    const top = dropOf(path) ?? farLinks.find((link) => link === path);
    if (top === undefined) return path;
    const copyOf = (original: string): string => join(copiesFolder, basename(top), relative(top, original));
    for (const original of [path, ...listFiles(top, disk)]) originals.set(copyOf(original), original);
    return copyOf(path);
  };
  const saved = mapPaths({ ...document.edits, settings: stage.settings }, lasting);
  const copies = [...originals].map(([copy, original]): Output => [copy, disk.read(original, LIMITS.binaryBytes)]);
  // Each drop is copied into a new folder, so no write would come by what a killed save left in an older one.
  for (const { name } of disk.list(copiesFolder)) sweep(join(copiesFolder, name));
  await writeOutputs([...copies, [file, formatSidecar(saved, file)]], { flush: true });
  document.isEdited = false;
  stage.store.update({ hasUnsavedChanges: false });
  await stage.catchUp(file);
  return `Saved ${basename(file)}`;
}
