import { readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'pathe';
import { countOf, InputError } from '../../core/diagnostic.ts';
import { extensionOf, stemOf } from '../../core/files/paths.ts';
import { isShape } from '../../core/model/shapes.ts';
import type { WorkspaceState } from '../../core/protocol.ts';
import { formatSidecar } from '../../core/settings/sidecar.ts';
import { DiskFiles, statOf } from '../files/disk-files.ts';
import { sidecarPath } from '../files/sidecar-file.ts';
import { isSameFile, writeOutput } from '../files/write-output.ts';
import { listFiles, looksLikeModel } from '../jobs/list-assets.ts';
import type { Baked } from './bakery.ts';
import type { Document } from './document.ts';
import type { Host } from './host.ts';
import type { Scratch } from './scratch.ts';
import type { Stage } from './stage.ts';
import type { TaskPool } from './task-pool.ts';

type Notice = WorkspaceState['notice'];

/** What the window writes: the saved settings and the exported `.bin`. */
export class Outputs {
  private readonly stage: Stage;
  private readonly pool: TaskPool;
  private readonly scratch: Scratch;

  constructor(stage: Stage, pool: TaskPool, scratch: Scratch) {
    this.stage = stage;
    this.pool = pool;
    this.scratch = scratch;
  }

  async saveSettings(document: Document): Promise<Notice> {
    if (!hasFolder(document)) throw new InputError('this model has no folder on disk to save its settings in');
    const path = sidecarPath(document.path);
    if (document.hasBrokenSidecar) {
      throw new InputError('saving would overwrite settings that could not be read: mend or delete this file', {
        file: path,
      });
    }
    const { settings } = this.stage;
    const maps = [];
    for (const choice of document.edits.maps) maps.push({ ...choice, file: await this.lasting(choice.file, document) });
    const skybox = await this.lasting(settings.skybox, document);
    await writeOutput(path, formatSidecar({ settings: { ...settings, skybox }, maps }, path));
    document.isEdited = false;
    this.stage.store.update({ hasUnsavedChanges: false });
    return { text: `Saved ${basename(path)}` };
  }

  /** Undefined when the user cancels the dialog. */
  async chooseOutput(document: Document, host: Host | undefined): Promise<string | undefined> {
    const name = `${isShape(document.path) ? document.path.split(':')[1] : stemOf(document.path)}.bin`;
    const beside = hasFolder(document) ? join(dirname(document.path), name) : undefined;
    if (host) {
      const picked = await host.pickOutput(beside ?? name);
      return picked && resolve(extensionOf(picked) === 'bin' ? picked : `${picked}.bin`);
    }
    // With no dialog to ask in, only an earlier export is overwritten. Anything else becomes a download.
    const isFree = beside && (!statOf(beside) || (looksLikeModel(beside) && !isSameFile(beside, document.path)));
    return isFree ? beside : join(this.scratch.newFolder(), name);
  }

  async exportBin(document: Document, output: string, baked: Baked | undefined): Promise<Notice> {
    if (!document.model) return undefined;
    const isDownload = this.scratch.holds(output);
    const { value, error } = await this.pool.run('exportBin', {
      output,
      geometry: baked?.unwrapped?.bytes ?? document.model.bytes,
      materials: document.materials,
      maps: baked?.maps ?? [],
      strength: this.stage.settings.strength,
      settings: this.stage.settings,
      embed: isDownload || undefined,
      scratchFolder: this.scratch.folder,
    });
    if (!value) throw new InputError(error?.message ?? 'the export failed', error);

    const [bin, ...maps] = value.written.map((path) => basename(path));
    const names = [bin, ...(maps.length > 1 ? [countOf(maps.length, 'AO map')] : maps)].join(' and ');
    const text = `Exported ${names}${value.embeddedMaps > 0 ? `, with ${countOf(value.embeddedMaps, 'map')} inside` : ''}`;
    if (!isDownload) return { text };
    const download = { key: `download-${basename(dirname(output))}`, name: basename(output) };
    this.stage.store.offer('download', [[download.key, await readFile(output)]]);
    return { text, download };
  }

  /** An image that came through a browser would be gone by the next start, so its drop is kept beside the model. */
  private async lasting(path: string, document: Document): Promise<string> {
    const drop = this.scratch.dropOf(path);
    if (drop === undefined) return path;
    const folder = join(`${document.path}.drydock`, basename(drop));
    for (const file of listFiles(dirname(path), new DiskFiles()))
      await writeOutput(join(folder, basename(file)), await readFile(file));
    return join(folder, basename(path));
  }
}

function hasFolder({ path, isUpload }: Document): boolean {
  return !isUpload && !isShape(path);
}
