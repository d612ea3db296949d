import { cp } from 'node:fs/promises';
import { basename, join, relative } from 'pathe';
import { InputError } from '../../core/diagnostic.ts';
import { formatSidecar, mapPaths } from '../../core/settings/sidecar.ts';
import { sidecarPath } from '../files/sidecar-file.ts';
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
  const lasting = (path: string): string => {
    const drop = scratch.dropOf(path);
    if (drop === undefined) return path;
    // What came through a browser would be gone by the next start, so its drop is kept beside the model.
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
