import { readFile, rm } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { basename, dirname, join, resolve } from 'pathe';
import { countOf, InputError, warning, type Diagnostic } from '../../../core/diagnostic.ts';
import { extensionOf, stemOf } from '../../../core/files/paths.ts';
import type { LoadedModel, WorkspaceState } from '../../../core/protocol.ts';
import { BAKE_SETTINGS } from '../../../core/recipe/bake-settings.ts';
import { EXPORT_SETTINGS } from '../../../core/recipe/export-settings.ts';
import { pickSettings } from '../../../core/recipe/setting.ts';
import { isSameFile, statOf } from '../../../pipeline/files/disk-files.ts';
import { isDropped } from '../../../pipeline/files/drops.ts';
import { isWrittenByDrydock } from '../../../pipeline/files/marks.ts';
import type { Bakery } from './bakery.ts';
import type { Document } from './document.ts';
import type { Host } from './host.ts';
import type { Listing } from './listing.ts';
import type { Opener } from './opener.ts';
import type { Scratch } from './scratch.ts';
import type { Stage } from './stage.ts';
import { valueOf } from '../threads/task.ts';
import type { TaskPool } from '../threads/task-pool.ts';

/** What an action has to say. */
export interface Report {
  notice?: WorkspaceState['notice'];
  problems?: Diagnostic[];
}

interface Services {
  stage: Stage;
  pool: TaskPool;
  scratch: Scratch;
  bakery: Bakery;
  listing: Listing;
  opener: Opener;
  host?: Host;
}

const MOST_PROBLEMS = 200;

/** The window's exports: of the model on show, of its effect, or of all that is listed. */
export class Exports {
  private last?: { output: string; scene?: LoadedModel };
  private readonly services: Services;

  constructor(services: Services) {
    this.services = services;
  }

  /** Where the model was last exported to, if its files have changed since. */
  get outdated(): string | undefined {
    const last = this.last;
    const { model: scene } = this.services.stage.store.state;
    return last && last.scene?.id === scene?.id && !isDeepStrictEqual(last.scene, scene) ? last.output : undefined;
  }

  /** Without an output it chooses one, or asks. A bake that is out of date is redone first. */
  async run(document: Document, signal: AbortSignal, given?: string): Promise<Report> {
    const { stage, pool, scratch, bakery, host } = this.services;
    const output = given ?? (await this.chooseOutput(document));
    const { model, materials, scene } = document;
    if (output === undefined || !model) return {};
    const isDownload = isDropped(output);
    this.last = isDownload ? undefined : { output, scene };

    const problems = stage.store.state.occlusion?.isStale ? await bakery.bake(signal) : [];
    signal.throwIfAborted();
    stage.store.update({ job: { label: 'Exporting' } });
    const outcome = await pool.run(
      'exportModel',
      {
        output,
        isNamed: given === undefined && host !== undefined,
        reads: stage.reads,
        materials,
        geometry: bakery.finished?.unwrapped?.bytes ?? model.bytes,
        maps: bakery.finished?.maps ?? [],
        strength: stage.settings.strength,
        settings: stage.settings,
        embed: isDownload || undefined,
        scratchFolder: scratch.folder,
      },
      { signal },
    );
    const value = valueOf(outcome);

    problems.push(...value.warnings.map((message) => warning(message, { file: output })));
    const [name, ...maps] = value.written.map((path) => basename(path));
    const names = [name, ...(maps.length > 1 ? [countOf(maps.length, 'map')] : maps)].join(' and ');
    const inside = value.embeddedMaps > 0 ? `, with ${countOf(value.embeddedMaps, 'map')} inside` : '';
    const where = isDownload ? '' : ` to ${dirname(output)}`;
    const text = [`Exported ${names}${where}${inside}.`, ...value.notes].join(' ');
    return { problems, notice: { text, download: isDownload ? await this.offerDownload(output) : undefined } };
  }

  /** The picked object's effect. Where there is no folder to put it in, its module, which needs no other file, is a download. */
  async runEffect(signal: AbortSignal): Promise<Report> {
    const { stage, pool, scratch, host } = this.services;
    const { objects = [], gallery = [] } = stage.store.state;
    const { effect } = objects.at(stage.settings.object) ?? objects.at(0) ?? {};
    const json = effect && stage.store.blob(effect.key);
    if (!effect || !json) throw new InputError('there is no effect to export');
    const hasFolder = !isDropped(effect.file) && !gallery.includes(effect.file);
    const home = hasFolder ? dirname(effect.file) : undefined;
    const picked = host && (await host.pickFiles('folder', home)).at(0);
    if (host && picked === undefined) return {};
    const folder = resolve(picked ?? (home ? join(home, 'export') : scratch.newFolder()));

    stage.store.update({ job: { label: 'Exporting' } });
    const written = valueOf(await pool.run('exportEffect', { json, folder }, { signal }));
    const module = written[written.length - 1];
    const text = `Exported ${basename(module)}`;
    if (isDropped(folder)) return { notice: { text, download: await this.offerDownload(module) } };
    return { notice: { text: `${text} and ${countOf(written.length - 1, 'shader')} to ${folder}` } };
  }

  /** Converts all that is listed with the window's options, and bakes each model if the one on show is baked. */
  async runAll(signal: AbortSignal): Promise<Report> {
    const { stage, pool, listing, opener, host } = this.services;
    const { folder } = stage.store.state.listing ?? {};
    if (folder === undefined) return {};
    if (!host && isDropped(folder))
      throw new InputError('a dropped folder is only a copy: open it from the command line to export it');
    const output = host ? (await host.pickFiles('folder', folder)).at(0) : join(folder, 'export');
    if (output === undefined) return {};

    const isBaked = stage.store.state.occlusion !== undefined;
    const settings = pickSettings({ ...EXPORT_SETTINGS, ...BAKE_SETTINGS }, stage.settings);
    const request = {
      inputs: listing.inputs,
      output: resolve(output),
      flags: { settings, maps: [] },
      unsavedMaps: opener.unsavedMaps,
      bake: isBaked ? {} : undefined,
    };
    const onShare = (share: number): void => stage.store.update({ job: { label: 'Exporting', share } });
    onShare(0);
    const { converted, upToDate, failed } = await pool.run('convertAll', request, { signal, onNews: onShare });
    const text = `Exported ${countOf(converted.length, 'model')} to ${output}; ${upToDate.length} up to date, ${failed.length} failed`;
    return {
      notice: { text },
      problems: [...failed, ...converted].flatMap(({ diagnostics }) => diagnostics).slice(0, MOST_PROBLEMS),
    };
  }

  /** Takes a file out of its scratch folder, which is then removed. */
  private async offerDownload(path: string): Promise<{ key: string; name: string }> {
    const key = `download-${basename(dirname(path))}`;
    this.services.stage.store.offer('download', [[key, await readFile(path)]]);
    await rm(dirname(path), { recursive: true });
    return { key, name: basename(path) };
  }

  /** Undefined when the user cancels the dialog. */
  private async chooseOutput({ path, hasFolder }: Document): Promise<string | undefined> {
    const { stage, scratch, host } = this.services;
    const { to } = stage.settings;
    const name = `${stemOf(path).replace(/^shape:/, '')}.${to}`;
    const beside = hasFolder ? join(dirname(path), name) : undefined;
    if (host) {
      const picked = await host.pickOutput(beside ?? name);
      return picked && resolve(['bin', 'glb'].includes(extensionOf(picked)) ? picked : `${picked}.${to}`);
    }
    // With no dialog to ask in, only an earlier export is overwritten. Anything else becomes a download.
    const isFree = beside && (!statOf(beside) || (isWrittenByDrydock(beside) && !isSameFile(beside, path)));
    return isFree ? beside : join(scratch.newFolder(), name);
  }
}
