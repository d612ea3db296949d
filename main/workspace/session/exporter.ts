import { readFileSync, rmSync } from 'node:fs';
import pLimit from 'p-limit';
import { countOf, errorOf, hasErrors, InputError, warning } from '../../../core/diagnostic.ts';
import { basename, dirname, extensionOf, join } from '../../../core/files/paths.ts';
import type { Download, ExportKind } from '../../../core/commands.ts';
import { EXPORT_FORMATS } from '../../../core/recipe/export-settings.ts';
import { diff } from '../../../core/recipe/patch.ts';
import { withSettings, type Recipe } from '../../../core/recipe/recipe.ts';
import { outputBeside, outputIn } from '../../../pipeline/convert/plan-jobs.ts';
import { isSameFile } from '../../../pipeline/files/disk-files.ts';
import { makeTemporaryFolder } from '../../../pipeline/files/leftovers.ts';
import { inputOf, type Input } from '../../../pipeline/open/input.ts';
import type { TaskOptions } from '../../../pipeline/threads/thread.ts';
import type { Member, Scene } from './scene.ts';
import type { Session } from './session.ts';
import type { Report } from './state-store.ts';

const MOST_PROBLEMS = 200;
const USUAL_FOLDER = 'export';

interface Order {
  /** Without one, it is a download. */
  place?: string;
  /** The user has just named it. */
  isNamed?: boolean;
  /** The foreign files that the user has agreed to replace. */
  force?: string[];
}

type Control = TaskOptions<number>;

/** What a job did, and the files that `force` would have replaced. */
type Done = Report & { inTheWay?: string[] };

export const savesMaps = (kind: unknown): boolean => kind === 'export-maps' || kind === 'export-masks';

/** Where a model is exported unless the user picks a place. Without one, it is a download, with its maps inside. */
export function usualOutputOf(input: Input, { exports, settings }: Recipe): string | undefined {
  const output = exports[settings.to] ?? (input.origin === 'disk' ? outputBeside(input, settings.to) : undefined);
  return output && isSameFile(output, input.path) ? join(dirname(output), USUAL_FOLDER, basename(output)) : output;
}

/** The window's exports, one after another. Each starts from the files and the recipe, just as a command does. */
export class Exporter {
  private readonly inTurn = pLimit(1);
  /** Where each model's maps were last saved in this run. */
  private readonly mapFolders = new Map<string, string>();
  private cancelled = new AbortController();

  constructor(private readonly session: Session) {}

  /** Where an export goes unless the user picks a place. Nowhere, for what has no folder of its own. */
  usualPlace(kind: ExportKind, scene = this.session.scene.latest): string | undefined {
    if (savesMaps(kind)) return scene && this.mapFolders.get(scene.model.input.path);
    if (kind !== 'export') {
      const effect = kind === 'export-effect' && this.pickedMember?.effect.loaded?.file;
      const folder = effect ? dirname(effect) : this.session.store.state.listing?.folder;
      return folder && inputOf(folder).origin === 'disk' ? join(folder, USUAL_FOLDER) : undefined;
    }
    return scene && usualOutputOf(scene.model.input, scene.recipe.recipe);
  }

  /** It is of the model that was last asked for, whichever is on show by the time that its turn comes. */
  run(kind: ExportKind, order: Order, scene = this.session.scene.latest): Promise<Report> {
    const { store } = this.session;
    const { signal } = this.cancelled;
    const control = { signal, onNews: (share: number) => store.update({ exporting: { label: 'Exporting', share } }) };
    const work = (place: string): Promise<Done> => {
      if (kind === 'export-folder') return this.exportFolder(place, order, control);
      if (kind === 'export-effect') return this.exportEffect(place, order, control);
      if (!scene) throw new InputError('there is no model to export');
      if (kind === 'export-maps') return this.exportMaps(scene, place, order, control);
      if (kind === 'export-masks') return this.exportMasks(scene, place, order, control);
      return this.exportModel(scene, place, order, control);
    };
    return this.inTurn(async (): Promise<Report> => {
      store.update({ exporting: { label: 'Exporting' } });
      const place = order.place ?? makeTemporaryFolder();
      try {
        const { inTheWay: files = [], ...report } = await work(place);
        const force = files.concat(order.force ?? []);
        const overwrite = (): Promise<Report> => this.run(kind, { ...order, force }, scene);
        return { ...report, isOfExport: true, refusal: files.length > 0 ? { kind, files, overwrite } : undefined };
      } catch (error) {
        if (signal.aborted) return { notice: 'Cancelled' };
        throw error;
      } finally {
        if (order.place === undefined) rmSync(place, { recursive: true, force: true });
        store.update({ exporting: undefined });
      }
    });
  }

  cancel(): void {
    this.cancelled.abort();
    this.cancelled = new AbortController();
  }

  /** The bakes that are about to be on show are then in the cache. */
  private async recipeOnceBaked(scene: Scene): Promise<Recipe> {
    const { bake, paint, scene: live } = this.session;
    await live.settled;
    if (scene === live.shown) await bake.request();
    if (scene === live.shown && scene.recipe.recipe.settings.autoDirt) await paint.settled;
    return scene.recipe.current();
  }

  private async exportMaps(scene: Scene, output: string, { force }: Order, control: Control): Promise<Done> {
    const { input } = scene.model;
    const job = { input, recipe: await this.recipeOnceBaked(scene), output, isFolder: true, force };
    const done = await this.session.pool.run('exportMaps', { ...job, bake: { isCached: true } }, control);
    const { written, diagnostics: problems, foreignFiles: inTheWay } = done;
    if (written.length === 0) return { notice: 'The maps were not saved', problems, inTheWay };
    this.mapFolders.set(input.path, output);
    const what = written.length === 1 ? basename(written[0]) : countOf(written.length, 'map');
    return { notice: `Saved ${what} to ${output}`, problems };
  }

  private async exportMasks(scene: Scene, output: string, { force }: Order, control: Control): Promise<Done> {
    const { input } = scene.model;
    const recipe = await this.recipeOnceBaked(scene);
    const done = await this.session.pool.run('exportMasks', { input, recipe, output, isFolder: true, force }, control);
    const { written, diagnostics: problems, notes = [], foreignFiles: inTheWay } = done;
    if (written.length === 0) return { notice: 'The mask was not saved', problems, inTheWay };
    this.mapFolders.set(input.path, output);
    this.session.savedMasks.offer(input.path, recipe, done.choices);
    const what = `${basename(written[0])} and ${countOf(written.length - 1, 'more file')}`;
    return { notice: [`Saved ${what} to ${output}.`, ...notes].join(' '), problems };
  }

  private async exportModel(scene: Scene, place: string, order: Order, control: Control): Promise<Done> {
    const { pool, scene: live } = this.session;
    const { input } = scene.model;
    const { isNamed, force } = order;
    const isDownload = order.place === undefined;
    const own = await this.recipeOnceBaked(scene);
    const recipe = isDownload ? withSettings(own, { embed: true }) : own;
    const named = EXPORT_FORMATS.find((each) => each === extensionOf(place));
    const to = named ?? recipe.settings.to;
    const output = isDownload ? outputIn(place, input, to) : named ? place : `${place}.${to}`;
    const job = { input, recipe, output, isNamed: isNamed && output === place, force, bake: { isCached: true } };
    const done = await pool.run('exportModel', { job, isKept: !isDownload }, control);
    const { written, embeddedMaps = 0, notes, diagnostics: problems, isLocked, foreignFiles: inTheWay } = done;
    if (written.length === 0)
      return { notice: `${basename(input.path)} was not exported`, problems, isLocked, inTheWay };

    const [name, ...others] = written.map((path) => basename(path));
    const [levels, maps] = [true, false].map((isLevel) =>
      others.filter((each) => (extensionOf(each) === 'bin') === isLevel),
    );
    if (isDownload && levels.length > 0)
      problems.push(
        warning('a download is one file, so it lacks the lower levels: use Export as, or a .glb', { file: input.path }),
      );
    const beside = [
      ...(levels.length > 0 && !isDownload ? [countOf(levels.length, 'lower level')] : []),
      ...(maps.length > 1 ? [countOf(maps.length, 'map')] : maps),
    ];
    const names = [name, ...beside].join(' and ');
    const inside = embeddedMaps > 0 ? `, with ${countOf(embeddedMaps, 'map')} inside` : '';
    const notice = [`Exported ${names}${isDownload ? '' : ` to ${dirname(output)}`}${inside}.`, ...notes].join(' ');
    if (isDownload) return { notice, problems, download: this.offerDownload(output) };
    // Undo cannot take an export back, so it goes on to the edit before.
    scene.recipe.apply(
      diff(own, { ...withSettings(own, isNamed ? { to } : {}), exports: { ...own.exports, [to]: output } }),
    );
    await live.followRecipe();
    return { notice, problems };
  }

  /** As a download it is the module alone, which needs no other file. */
  private async exportEffect(folder: string, { place, force }: Order, { signal }: Control): Promise<Done> {
    const { store, pool, scene } = this.session;
    await scene.settled;
    const member = this.pickedMember;
    const { key = '', file = '' } = member?.effect.loaded ?? {};
    const [json, problems] = [store.blob(key), member?.effect.diagnostics ?? []];
    if (hasErrors(problems)) {
      const message = 'it has errors, so it was not exported: what is on show is from an earlier save';
      return { problems: [errorOf(message, { file })] };
    }
    if (!json) throw new InputError('there is no effect to export');
    const tuning = this.session.guesses.tuningOf(store.state.recipe, scene.picked);
    const reads = scene.dependencies.flatMap((record) => [...record.keys()]);
    const task = { json, tuning, folder, reads, force };
    const { written, diagnostics, foreignFiles } = await pool.run('exportEffect', task, { signal });
    if (written.length === 0) return { problems: diagnostics, inTheWay: foreignFiles };
    const module = written[written.length - 1];
    const notice = `Exported ${basename(module)}`;
    if (place === undefined) return { notice, download: this.offerDownload(module) };
    return { notice: `${notice} and ${countOf(written.length - 1, 'shader')} to ${folder}` };
  }

  /** Each model follows its own recipe, saved or not. */
  private async exportFolder(output: string, { force }: Order, control: Control): Promise<Done> {
    const { pool, listing, recipes } = this.session;
    const { inputs, paths, root } = listing;
    if (inputs.length === 0) throw new InputError('there is no folder to export');
    const request = {
      inputs,
      output,
      force,
      flags: { root },
      bake: { isCached: true },
      recipes: await recipes.current(paths),
    };
    const { converted, upToDate, failed } = await pool.run('exportFolder', request, control);
    return {
      notice: `Exported ${countOf(converted.length, 'model')} to ${output}; ${upToDate.length} up to date, ${failed.length} failed`,
      problems: [...failed, ...converted].flatMap(({ diagnostics }) => diagnostics).slice(0, MOST_PROBLEMS),
      inTheWay: failed.flatMap(({ foreignFiles = [] }) => foreignFiles),
    };
  }

  private get pickedMember(): Member | undefined {
    return this.session.scene.shown?.members.at(this.session.scene.picked);
  }

  private offerDownload(path: string): Download {
    const key = `download-${this.session.store.state.serial}`;
    this.session.store.offer('download', [[key, readFileSync(path)]]);
    return { key, name: basename(path) };
  }
}
