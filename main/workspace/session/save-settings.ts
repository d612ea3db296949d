import { basename, join, relative } from 'pathe';
import { InputError } from '../../../core/diagnostic.ts';
import { LIMITS } from '../../../core/limits.ts';
import { mapsOf } from '../../../core/model/material.ts';
import { formatSidecar, mapPaths, type Sidecar } from '../../../core/recipe/sidecar.ts';
import { DiskFiles } from '../../../pipeline/files/disk-files.ts';
import { dropOf } from '../../../pipeline/files/drops.ts';
import { sweep } from '../../../pipeline/files/leftovers.ts';
import { isNear, sidecarPath } from '../../../pipeline/files/sidecar-file.ts';
import { writeOutputs, type Output } from '../../../pipeline/files/write-output.ts';
import { listFiles } from '../../../pipeline/open/list-assets.ts';
import type { Document } from './document.ts';
import type { Stage } from './stage.ts';

/** Writes the settings and map choices beside the model. Returns what to tell the user. */
export async function saveSettings(document: Document, stage: Stage): Promise<string> {
  if (!document.hasFolder) throw new InputError('this model has no folder on disk to save its settings in');
  const disk = new DiskFiles();
  const file = sidecarPath(document.path, disk);
  if (document.hasBrokenSidecar) {
    throw new InputError('saving would overwrite settings that could not be read: mend or delete this file', { file });
  }
  const copiesFolder = `${document.path}.drydock`;
  const { saved, originals } = planCopies(
    { ...document.edits, settings: stage.settings },
    document,
    copiesFolder,
    disk,
  );
  const copies = [...originals].map(([copy, original]): Output => ({
    path: copy,
    data: disk.read(original, LIMITS.binaryBytes),
    isNamed: true,
  }));
  // Each drop is copied into a new folder, so no write would come by what a killed save left in an older one.
  for (const { name } of disk.list(copiesFolder)) sweep(join(copiesFolder, name));
  await writeOutputs([...copies, { path: file, data: formatSidecar(saved, file), isNamed: true }], { flush: true });
  document.isEdited = false;
  stage.store.update({ hasUnsavedChanges: false });
  await stage.catchUp(file);
  return `Saved ${basename(file)}`;
}

/**
 * What came through a browser would be gone by the next start, and a far link would be refused, so both are copied.
 * Gives the settings with the paths of the copies, and the original of each copy.
 */
function planCopies(
  edits: Sidecar,
  document: Document,
  folder: string,
  disk: DiskFiles,
): { saved: Sidecar; originals: Map<string, string> } {
  const farLinks = Object.values(edits.links ?? {}).filter((path) => !isNear(document.path, path, disk));
  const needWholeDrop = [
    edits.settings.skybox,
    ...(edits.objects ?? []).flatMap(({ model, effect }) => [model, effect]),
  ];
  // These include the maps that were found beside a chosen one.
  const mapsInUse = document.materials.flatMap(mapsOf).flatMap(([, { found }]) => found ?? []);
  const originals = new Map<string, string>();
  const saved = mapPaths(edits, (path) => {
    const top = dropOf(path) ?? farLinks.find((link) => link === path);
    if (top === undefined) return path;
    const copyOf = (original: string): string => join(folder, basename(top), relative(top, original));
    const others = needWholeDrop.includes(path) ? listFiles(top, disk) : mapsInUse.filter((map) => dropOf(map) === top);
    for (const original of [path, ...others]) originals.set(copyOf(original), original);
    return copyOf(path);
  });
  return { saved, originals };
}
