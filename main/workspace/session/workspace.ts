import { hasErrors, InputError } from '../../../core/diagnostic.ts';
import { basename, dirname, join } from '../../../core/files/paths.ts';
import { isShape } from '../../../core/model/shapes.ts';
import {
  EXPORTS,
  type Answer,
  type Command,
  type Destination,
  type ExportKind,
  type FolderView,
} from '../../../core/commands.ts';
import type { Painted } from '../../../core/protocol.ts';
import { questionFor } from '../../../core/questions.ts';
import { applyPatch, type Patch } from '../../../core/recipe/patch.ts';
import { filesOf, withSettings, type Recipe } from '../../../core/recipe/recipe.ts';
import { recipeSchema } from '../../../core/recipe/schemas.ts';
import { pickSettings } from '../../../core/recipe/setting.ts';
import { VIEWING_SETTINGS } from '../../../core/recipe/settings.ts';
import { outputIn } from '../../../pipeline/convert/plan-jobs.ts';
import { DiskFiles } from '../../../pipeline/files/disk-files.ts';
import { trustHostsOf } from '../../../pipeline/files/trusted-hosts.ts';
import { absolute } from '../../../pipeline/files/typed-path.ts';
import { copiesFolder } from '../../../pipeline/open/input.ts';
import type { ModelFlags } from '../../../pipeline/open/open-input.ts';
import { readShippedRecipe } from '../../../pipeline/open/recipe-file.ts';
import { isPickable } from '../threads/picker-task.ts';
import { Copies, sweepCopies } from './copies.ts';
import { Exporter, savesMaps } from './exporter.ts';
import type { Listing } from './listing.ts';
import { LiveExports } from './live-exports.ts';
import { Opener, readRecent } from './opener.ts';
import { listGallery, SAMPLE_SHIP, SLOT_MACHINE, SLOT_MACHINE_EFFECT } from './samples.ts';
import type { Scene } from './scene.ts';
import { Session } from './session.ts';
import type { Report, StateStore } from './state-store.ts';

/** The native dialogs, which only the desktop shell has. They give no path when the user cancels. */
export type Dialogs = (destination: Destination, start: string | undefined) => Promise<string[]>;

const isExport = (destination: unknown): destination is ExportKind => EXPORTS.some((kind) => kind === destination);

/** Everything behind the window. No method rejects for a fault in the user's files: those go to the problems list. */
export class Workspace {
  readonly store: StateStore;
  readonly listing: Listing;
  readonly copies = new Copies();
  private readonly session: Session;
  private readonly opener: Opener;
  private readonly exporter: Exporter;
  private readonly exports: LiveExports;
  /** How often a model was opened from a list or a menu. */
  private steps = 0;
  /** Resolves when all files that were handed over are in their places. Save and the exports wait for that. */
  private received: Promise<void> = Promise.resolve();

  constructor(
    private readonly flags: ModelFlags,
    private readonly dialogs?: Dialogs,
  ) {
    const session = (this.session = new Session(flags.root));
    [this.store, this.listing] = [session.store, session.listing];
    [this.opener, this.exporter] = [new Opener(session), new Exporter(session)];
    this.exports = new LiveExports(session, this.exporter);
    session.scene.look(pickSettings(VIEWING_SETTINGS, flags.settings ?? {}));
    this.store.update({
      recent: readRecent(),
      gallery: listGallery(),
      copiesFolder: copiesFolder(),
      hasNativeDialogs: dialogs !== undefined,
    });
    sweepCopies({ isEnding: false });
  }

  /** Opens what the user started Drydock with, or the sample ship. */
  async start(paths: string[]): Promise<void> {
    await this.store.act(() => this.opener.start(paths.map(absolute), this.flags));
  }

  /** For paths that the user chose, by a second start or a drop. Page code cannot reach this. */
  async receive(paths: string[], destination: Destination): Promise<void> {
    await this.store.act(() => this.take(paths, destination));
  }

  /** One file of a drop. Says whether it was stored. */
  async storeUpload(...upload: Parameters<Copies['store']>): Promise<boolean> {
    return !hasErrors((await this.store.act(() => this.copies.store(...upload))).problems ?? []);
  }

  /** For the page's picker, which only a workspace without dialogs has. */
  async viewFolder(destination: Destination, path = this.startFor(destination)): Promise<FolderView | undefined> {
    if (this.dialogs) return undefined;
    return this.session.pool.run('viewFolder', { path, takes: questionFor(destination).takes });
  }

  /** All that a region takes, for the page to show while it is hovered. */
  reach(selector: string): Promise<Painted | undefined> {
    return this.session.paint.reach(selector);
  }

  async run(command: Command): Promise<Answer> {
    // This is no action of the user's, so what the last one said stays.
    if (command.type === 'guessed') {
      this.session.guesses.byEffect = command.byEffect;
      return { serial: this.store.state.serial };
    }
    const { download } = await this.store.act(() => this.carryOut(command));
    return { serial: this.store.state.serial, download };
  }

  async close(): Promise<void> {
    this.exporter.cancel();
    await Promise.all([this.exports.close(), this.session.close()]);
    sweepCopies({ isEnding: true });
  }

  private async carryOut(command: Exclude<Command, { type: 'guessed' }>): Promise<Report | void> {
    const { store, dialogs } = this;
    const { scene, bake, recipes } = this.session;
    const open = scene.shown?.recipe;
    switch (command.type) {
      case 'view':
        return scene.look(command.settings);
      case 'edit':
        return this.edit(command);
      case 'undo':
      case 'redo':
        open?.[command.type]();
        return this.edited();
      case 'revert':
        await open?.revert();
        return this.edited();
      case 'revert-all':
        await recipes.revertAll();
        return this.edited();
      case 'restore-sample': {
        if (open?.input.origin !== 'sample') return;
        const { recipe } = await readShippedRecipe(open.input, new DiskFiles());
        return scene.edit(() => recipe);
      }
      case 'use-saved-masks':
        return scene.edit((recipe) => this.session.savedMasks.usedIn(recipe));
      case 'save':
      case 'save-all': {
        await this.received;
        const report = await recipes.save(command.type === 'save' ? [open?.input.path ?? []].flat() : recipes.unsaved);
        await scene.followRecipe();
        return report;
      }
      case 'open':
        return this.openOffered(command.path);
      case 'open-sample':
        return this.stepTo(SAMPLE_SHIP);
      case 'open-slot-machine':
        // With its own effect, whatever has been tried on it since.
        recipes.open(SLOT_MACHINE).overrule({ effect: SLOT_MACHINE_EFFECT });
        return this.stepTo(SLOT_MACHINE);
      case 'pick':
        return this.pick(command.destination);
      case 'picked': {
        const { destination, paths } = command;
        const stray = paths.find((path) => dialogs ?? !isPickable(absolute(path), questionFor(destination).takes));
        if (stray !== undefined) throw new InputError('this is not what was asked for', { file: stray });
        return this.take(paths, destination);
      }
      case 'reload':
        return scene.reload();
      case 'bake':
        await scene.settled;
        if (store.state.failed) return;
        void scene.edit((recipe) => withSettings(recipe, { ao: true }));
        // This comes first, since it may find a save that the watcher has not told yet.
        void bake.request();
        return store.state.isBakeOutdated ? {} : { notice: 'The bake is up to date' };
      case 'overwrite':
        return store.state.refused && store.refusal?.overwrite();
      case 'cancel':
        return this.cancel();
      default:
        return this.export(command.type);
    }
  }

  /** An edit may be for a model that has just left the picture. */
  private edit({ model, patch, gesture }: Extract<Command, { type: 'edit' }>): Report {
    const open = this.session.recipes.find(model);
    if (!open || !this.fits(open.recipe, patch)) throw new InputError('this edit does not fit the model');
    open.edit(patch, gesture);
    return this.edited();
  }

  /** A patch must leave a sound recipe, and bring in no file but those that the state offers. */
  private fits(recipe: Recipe, patch: Patch): boolean {
    const edited = applyPatch(recipe, patch);
    const { gallery, offeredHigh } = this.store.state;
    const known = new Set([...filesOf(recipe), ...gallery, offeredHigh]);
    return recipeSchema.safeParse(edited).success && filesOf(edited).every((file) => known.has(file));
  }

  /** It does not wait for the files that the recipe now names. What the last action said is past. */
  private edited(): Report {
    void this.session.scene.followRecipe();
    return {};
  }

  private async pick(destination: Destination): Promise<Report | void> {
    return this.take((await this.dialogs?.(destination, this.startFor(destination))) ?? [], destination);
  }

  private async take(given: string[], destination: Destination): Promise<Report | void> {
    if (given.length === 0) return;
    const paths = given.map(absolute);
    trustHostsOf(paths);
    if (isExport(destination)) {
      const scene = await this.sceneToExport();
      return this.exporter.run(destination, { place: paths[0], isNamed: true }, scene);
    }
    this.store.moveOn();
    const receiving = this.opener.receive(paths, destination);
    this.received = Promise.allSettled([this.received, receiving]).then(() => undefined);
    return receiving;
  }

  private stepTo(model: string): Promise<void> {
    this.steps++;
    return this.opener.openModel(model);
  }

  private openOffered(path: string): Promise<Report | void> {
    const { recent, unsaved } = this.store.state;
    if (this.listing.paths.includes(path)) return this.stepTo(path);
    if (recent.includes(path) || unsaved.includes(path) || isShape(path)) return this.take([path], 'folder');
    throw new InputError('this is not among the files that were opened', { file: path });
  }

  /** The desktop app asks for a place, unless the recipe has one. */
  private async export(kind: ExportKind): Promise<Report | void> {
    const scene = await this.sceneToExport();
    const recipe = kind === 'export' ? await scene?.recipe.current() : undefined;
    if (this.dialogs && !recipe?.exports[recipe.settings.to]) return this.pick(kind);
    const place = this.exporter.usualPlace(kind, scene);
    if (kind === 'export-folder' && place === undefined) throw new InputError('pick a place to export this folder to');
    if (savesMaps(kind) && place === undefined) throw new InputError('pick a folder for the maps');
    return this.exporter.run(kind, { place }, scene);
  }

  /** A model that is stepped to during the wait is not the one that was meant. One that was handed over is. */
  private async sceneToExport(): Promise<Scene | undefined> {
    const { scene } = this.session;
    const [asked, { steps }] = [scene.latest, this];
    await this.received;
    return steps === this.steps ? scene.latest : asked;
  }

  private cancel(): Report | void {
    const { scene, bake, optimized } = this.session;
    if (this.listing.search.cancel() || scene.cancel()) return;
    this.exporter.cancel();
    const wasOptimizing = optimized.cancel();
    // As with a first bake, the wish is taken back.
    if (this.store.state.painting?.progress && !this.store.state.baking) {
      void scene.edit((recipe) => withSettings(recipe, { autoDirt: false }));
      return { notice: 'Cancelled, and auto dirt is off' };
    }
    if (!bake.cancel()) return wasOptimizing ? { notice: 'Cancelled' } : undefined;
    // Cancelling the first bake takes back the wish for one, or the next export would have what the picture lacks.
    if (!bake.hasResult && !scene.shown?.recipe.saved.recipe.settings.ao)
      void scene.edit((recipe) => withSettings(recipe, { ao: false }));
    return { notice: 'Cancelled' };
  }

  /** Where a dialog or the picker starts. */
  private startFor(destination: Destination): string | undefined {
    const { latest } = this.session.scene;
    const [recent] = this.store.state.recent;
    const near = latest?.model.input.origin === 'disk' ? dirname(latest.model.input.path) : recent && dirname(recent);
    const usual = isExport(destination) ? this.exporter.usualPlace(destination) : undefined;
    if (destination === 'export' && latest)
      return usual ?? outputIn(near ?? new DiskFiles().home, latest.model.input, latest.recipe.recipe.settings.to);
    if (savesMaps(destination)) return usual ?? near;
    const copy = typeof destination === 'object' && 'original' in destination && destination.original;
    return copy && near ? join(near, basename(copy)) : usual ? dirname(usual) : near;
  }
}
