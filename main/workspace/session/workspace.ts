import { basename, dirname, resolve } from 'pathe';
import { InputError, isCancellation, toDiagnostic } from '../../../core/diagnostic.ts';
import { isShape } from '../../../core/model/shapes.ts';
import type { Command, Destination } from '../../../core/protocol.ts';
import { BUILT_IN_SKYBOXES } from '../../../core/recipe/view-settings.ts';
import { Bakery } from './bakery.ts';
import { listGallery } from './casting.ts';
import type { Document } from './document.ts';
import { Exports, type Report } from './exports.ts';
import type { Host } from './host.ts';
import { Listing } from './listing.ts';
import { makeOnDemand } from './on-demand.ts';
import { Opener, type OpenOptions } from './opener.ts';
import { saveSettings } from './save-settings.ts';
import { Scratch } from './scratch.ts';
import { Stage } from './stage.ts';
import type { StateStore } from './state-store.ts';
import { TaskPool } from '../threads/task-pool.ts';
import { readRecent, sampleShipPath } from './user-data.ts';

type Result = Report | void;
/** The export of a folder goes on when another model opens. */
type JobKind = 'bake' | 'export' | 'folder';

/** Everything behind the window. No method rejects for a fault in the user's files: those go to the problems list. */
export class Workspace {
  readonly store: StateStore;
  readonly listing: Listing;
  private readonly pool = new TaskPool();
  private readonly scratch = new Scratch();
  private readonly stage: Stage;
  private readonly opener: Opener;
  private readonly bakery: Bakery;
  private readonly exports: Exports;
  private readonly host?: Host;
  private job?: { document: Document; cancel: AbortController; kind: JobKind };

  constructor(options: OpenOptions, host?: Host) {
    this.host = host;
    this.stage = new Stage(this.pool, { settings: options.edits.settings, watch: true });
    this.store = this.stage.store;
    this.listing = new Listing(this.stage, this.pool);
    this.opener = new Opener(this.stage, this.listing, options);
    this.bakery = new Bakery(this.stage, this.pool);
    makeOnDemand(this.stage, this.pool);
    this.exports = new Exports({
      stage: this.stage,
      pool: this.pool,
      scratch: this.scratch,
      bakery: this.bakery,
      listing: this.listing,
      opener: this.opener,
      host,
    });
    this.store.update({ recent: readRecent(), gallery: listGallery(), hasNativeDialogs: host !== undefined });
    this.store.subscribe(() => {
      if (this.job && this.job.kind !== 'folder' && this.job.document !== this.stage.shown) this.job.cancel.abort();
      // Not from inside the update, whose other listeners would then hear of the job before its cause.
      queueMicrotask(() => this.followSaves());
    });
  }

  /** Opens what the user started Drydock with, or the sample ship. */
  start(paths: string[]): Promise<void> {
    return paths.length > 0 ? this.receive(paths, 'open') : this.run({ type: 'open-sample' });
  }

  /** For paths that the user chose, by command line, dialog or drop. Page code cannot reach this. */
  receive(paths: string[], destination: Destination): Promise<void> {
    const absolute = paths.map((path) => (isShape(path) ? path : resolve(path)));
    return this.act(async () => (paths.length > 0 ? this.opener.receive(absolute, destination) : undefined));
  }

  /** One file of a drop. Says whether it was stored. */
  async storeUpload(...upload: Parameters<Scratch['store']>): Promise<boolean> {
    try {
      await this.scratch.store(...upload);
      return true;
    } catch (error) {
      this.reportFailure(error);
      return false;
    }
  }

  receiveUploads(drop: string, destination: Destination): Promise<void> {
    return this.receive(this.scratch.take(drop), destination);
  }

  async run(command: Command): Promise<void> {
    switch (command.type) {
      case 'set': {
        const { skybox, ...others } = command.settings;
        return this.stage.change(BUILT_IN_SKYBOXES.includes(skybox ?? '') ? { ...others, skybox } : others, true);
      }
      case 'open':
        return this.act(() => this.openOffered(command.path));
      case 'open-sample':
        return this.act(() => this.opener.openModel(sampleShipPath()));
      case 'open-slot-machine':
        return this.act(() => this.opener.openSlotMachine());
      case 'pick': {
        const path = this.stage.latest?.path;
        const folder = path === undefined || isShape(path) ? undefined : dirname(path);
        return this.receive((await this.host?.pickFiles(command.destination, folder)) ?? [], command.destination);
      }
      case 'reset-map':
        return this.opener.maps.reset(command.target);
      case 'reset-texture':
        return this.opener.casting.setTexture(command.name, undefined);
      case 'remove-effect':
        return this.opener.casting.setEffect(undefined);
      case 'remove-object':
        return this.opener.casting.removeObject();
      case 'reload':
        return this.stage.reload();
      case 'save':
        return this.act(() => this.save());
      case 'bake':
        return this.startJob((_, signal) => this.bake(signal));
      case 'export':
        return this.startJob((document, signal) => this.exports.run(document, signal), 'export');
      case 'export-effect':
        return this.startJob((_, signal) => this.exports.runEffect(signal), 'export');
      case 'export-folder':
        return this.startJob((_, signal) => this.exports.runAll(signal), 'folder');
      case 'discard-bake':
        return this.bakery.discard();
      case 'cancel':
        if (!this.listing.search.cancel() && !this.stage.cancel()) this.job?.cancel.abort();
    }
  }

  async close(): Promise<void> {
    this.job?.cancel.abort();
    this.bakery.close();
    await Promise.all([this.stage.close(), this.listing.close(), this.pool.close()]);
    this.scratch.remove();
  }

  private async openOffered(path: string): Promise<void> {
    const { recent, gallery } = this.store.state;
    // The slot machine's effect shows nothing without its cabinet's skins.
    if (gallery?.includes(path))
      return basename(path) === 'slot-machine.fx' ? this.opener.openSlotMachine() : this.opener.casting.setEffect(path);
    if (this.listing.paths.includes(path)) return this.opener.openModel(path);
    if (recent.includes(path) || isShape(path)) return this.opener.receive([path], 'open');
    throw new InputError('this is not among the files that were opened', { file: path });
  }

  /** What the user has asked to happen on every save. A bake overtakes an older one; an export waits its turn. */
  private followSaves(): void {
    const { bakeOnSave, exportOnSave } = this.stage.settings;
    if (bakeOnSave && this.bakery.isDue && (this.job?.kind ?? 'bake') === 'bake') void this.run({ type: 'bake' });
    const output = exportOnSave && !this.job && this.exports.outdated;
    if (output) void this.startJob((document, signal) => this.exports.run(document, signal, output), 'export');
  }

  private async save(): Promise<Result> {
    const { shown } = this.stage;
    return shown && { notice: { text: await saveSettings(shown, this.stage) } };
  }

  private async bake(signal: AbortSignal): Promise<Result> {
    const start = performance.now();
    const problems = await this.bakery.bake(signal);
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    return {
      problems,
      notice: { text: `Baked in ${seconds} s${this.bakery.finished?.unwrapped ? ', on a new UV set' : ''}` },
    };
  }

  /** One long job at a time: a new one cancels the old. */
  private async startJob(
    work: (document: Document, signal: AbortSignal) => Promise<Result>,
    kind: JobKind = 'bake',
  ): Promise<void> {
    const document = this.stage.shown;
    if (!document) return;
    this.job?.cancel.abort();
    const job = (this.job = { document, cancel: new AbortController(), kind });
    const { signal } = job.cancel;
    await this.act(() =>
      work(document, signal).catch((error: unknown) => {
        if (!signal.aborted) throw error;
        return this.job === job ? { notice: { text: 'Cancelled' } } : undefined;
      }),
    );
    if (this.job !== job) return;
    this.job = undefined;
    this.store.update({ job: undefined });
  }

  private async act(work: () => Promise<Result>): Promise<void> {
    try {
      const result = await work();
      if (result) this.stage.report(result.problems ?? [], { notice: result.notice });
    } catch (error) {
      if (!isCancellation(error)) this.reportFailure(error);
    }
  }

  private reportFailure(error: unknown): void {
    this.stage.report([toDiagnostic(error, this.stage.shown?.path ?? '')], { notice: undefined });
  }
}
