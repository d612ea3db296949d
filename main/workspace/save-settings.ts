import { cp } from 'node:fs/promises';
import { basename, join, relative } from 'pathe';
import { InputError } from '../../core/diagnostic.ts';
import { formatSidecar, mapPaths } from '../../core/settings/sidecar.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { isNear, sidecarPath } from '../files/sidecar-file.ts';
import { writeOutput } from '../files/write-output.ts';
import type { Document } from './document.ts';
import type { Scratch } from './scratch.ts';
import type { Stage } from './stage.ts';

/** Writes the settings and map choices beside the model. Returns what to tell the user. */
export async function saveSettings(document: Document, stage: Stage, scratch: Scratch): Promise<string> {
  if (!document.hasFolder) throw new InputError('this model has no folder on disk to save its settings in');
  const file = sidecarPath(document.path);
  if (document.hasBrokenSidecar) {
    throw new InputError('saving would overwrite settings that could not be read: mend or delete this file', { file });
  }
  const copies = new Map<string, string>();
  const farLinks = Object.values(document.edits.links ?? {}).filter(
    (path) => !isNear(document.path, path, new DiskFiles()),
  );
  // What came through a browser would be gone by the next start, and a far link would be refused: both are copied.
  const lasting = (path: string): string => {
    const drop = scratch.dropOf(path) ?? farLinks.find((link) => link === path);
    if (drop === undefined) return path;
    const folder = join(`${document.path}.drydock`, basename(drop));
    copies.set(drop, folder);
    return join(folder, relative(drop, path));
  };
  const saved = mapPaths({ ...document.edits, settings: stage.settings }, lasting);
  for (const [drop, folder] of copies) await cp(drop, folder, { recursive: true });
  await writeOutput(file, formatSidecar(saved, file), { flush: true });
  document.isEdited = false;
  stage.store.update({ hasUnsavedChanges: false });
  await stage.catchUp(file);
  return `Saved ${basename(file)}`;
}
