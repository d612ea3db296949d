import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'pathe';
import { InputError } from '../../core/diagnostic.ts';
import { formatSidecar } from '../../core/settings/sidecar.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { sidecarPath } from '../files/sidecar-file.ts';
import { writeOutput } from '../files/write-output.ts';
import { listFiles } from '../jobs/list-assets.ts';
import type { Document } from './document.ts';
import type { Scratch } from './scratch.ts';
import type { Stage } from './stage.ts';

/** Writes the settings and map choices beside the model. Returns what to tell the user. */
export async function saveSettings(document: Document, { settings, store }: Stage, scratch: Scratch): Promise<string> {
  if (!document.hasFolder) throw new InputError('this model has no folder on disk to save its settings in');
  const file = sidecarPath(document.path);
  if (document.hasBrokenSidecar) {
    throw new InputError('saving would overwrite settings that could not be read: mend or delete this file', { file });
  }
  const maps = [];
  for (const choice of document.edits.maps)
    maps.push({ ...choice, file: await lasting(choice.file, document, scratch) });
  const skybox = await lasting(settings.skybox, document, scratch);
  await writeOutput(file, formatSidecar({ settings: { ...settings, skybox }, maps }, file));
  document.isEdited = false;
  store.update({ hasUnsavedChanges: false });
  return `Saved ${basename(file)}`;
}

/** An image that came through a browser would be gone by the next start, so its drop is kept beside the model. */
async function lasting(path: string, document: Document, scratch: Scratch): Promise<string> {
  const drop = scratch.dropOf(path);
  if (drop === undefined) return path;
  const folder = join(`${document.path}.drydock`, basename(drop));
  for (const file of listFiles(dirname(path), new DiskFiles())) {
    await writeOutput(join(folder, basename(file)), await readFile(file));
  }
  return join(folder, basename(path));
}
