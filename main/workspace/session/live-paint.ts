import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { paintedKeysOf, withBake } from '../../../core/content.ts';
import { toDiagnostic, warning, type Diagnostic } from '../../../core/diagnostic.ts';
import { mapsOf, type Slot } from '../../../core/model/material.ts';
import type { Painted, Progress, WorkspaceState } from '../../../core/protocol.ts';
import { DIRT_BAKE_SETTINGS, makesMask, MASK_SETTINGS } from '../../../core/recipe/paint-settings.ts';
import type { Settings } from '../../../core/recipe/settings.ts';
import type { TaskOptions } from '../../../pipeline/threads/thread.ts';
import type { PaintNews, PaintSettings, PaintTask, Subject } from '../threads/paint-task.ts';
import type { ShownPainting } from '../threads/shown-painting.ts';
import type { TaskPool } from '../threads/task-pool.ts';
import type { LiveScene } from './live-scene.ts';
import type { Blobs, StateStore } from './state-store.ts';

/** A save or a bake of any other map leaves the paint as it is. The last two let light into a recess, for the dirt. */
const READ_SLOTS: Slot[] = ['diffuse', 'misc', 'opacity', 'transmission'];
const DRAFT_SIDE = 512;
/** Lets the draft reach the screen first, and the next move of a slider come before the slow step has begun. */
const PAUSE_MS = 60;

const ON_OTHER_UVS =
  'auto dirt has put the diffuse and misc maps on another UV set than the first, and an effect does not follow them there';

/** All that the paint depends on. */
interface Inputs {
  modelId: number;
  subject: Subject;
  settings: PaintSettings;
  hasEffect: boolean;
}

interface Result extends ShownPainting {
  inputs: Inputs;
}

/** Keeps the masks that the recipe asks for on show, on top of the bake. */
export class LivePaint {
  /** Resolves when the newest paint has ended, however it did. */
  settled: Promise<void> = Promise.resolve();
  private wanted?: Inputs;
  private result?: Result;
  private isBusy = false;
  /** The model was on show before the paint that is wanted was asked for. */
  private isEdit = false;
  private shownId?: number;
  private progress?: Progress;
  private outdated = new AbortController();

  constructor(
    private readonly store: StateStore,
    private readonly pool: TaskPool,
    private readonly scene: LiveScene,
    private readonly options: { isLive: boolean },
  ) {
    store.derive((state) => this.describe(state));
  }

  /** All that a selector takes, in the red of its coats. Its blobs last until the next call. */
  async reach(selector: string): Promise<Painted | undefined> {
    const subject = subjectOf(this.store.state);
    if (!subject) return undefined;
    // What stops this stops the paint too, which then says why.
    const shown = await this.run(subject, { reach: selector }).catch(() => undefined);
    this.store.offer('reach', shown?.blobs ?? []);
    return shown?.painted;
  }

  close(): void {
    this.wanted = undefined;
    this.outdated.abort();
  }

  private describe(state: WorkspaceState): Partial<WorkspaceState> {
    const settings = paintSettingsOf(state.settings);
    // With nobody watching, there is no use in painting what the bake is about to change.
    const subject = makesMask(settings) && (this.options.isLive || !state.isBakeOutdated) && subjectOf(state);
    const hasEffect = state.objects?.at(0)?.effect !== undefined;
    const inputs = subject && state.model ? { modelId: state.model.id, subject, settings, hasEffect } : undefined;
    if (!isDeepStrictEqual(inputs, this.wanted)) this.start(inputs);
    this.shownId = state.model?.id;
    if (this.result && !(inputs && mayStandFor(this.result, inputs))) this.result = undefined;

    const { result, isBusy, progress } = this;
    const painted = result?.painted;
    const isSave = !isDeepStrictEqual(result?.inputs.subject, inputs?.subject);
    const isAwaited = isBusy && inputs !== undefined && isSave && progress === undefined;
    const isNew = painted !== state.painted || (state.painting?.isAwaited === true && !isAwaited);
    this.store.offer('paint', result?.blobs ?? []);
    return {
      painted,
      unmatched: result?.unmatched.map((at) => result.inputs.settings.regions[at].from),
      painting: isBusy && inputs ? { isAwaited, progress } : undefined,
      revision: state.revision + Number(isNew),
    };
  }

  private start(inputs: Inputs | undefined): void {
    [this.wanted, this.isEdit] = [inputs, inputs?.modelId === this.shownId];
    this.outdated.abort();
    if (this.isBusy) return;
    this.isBusy = true;
    // Not at once: the blobs of this state may be offered only as its update ends.
    this.settled = Promise.resolve().then(() => this.catchUp());
  }

  /** Edits that come meanwhile become one next round, so the newest wins. */
  private async catchUp(): Promise<void> {
    let problems: Diagnostic[];
    do {
      const { signal } = (this.outdated = new AbortController());
      problems = this.wanted ? await this.paint(this.wanted, signal) : [];
      this.progress = undefined;
    } while (this.outdated.signal.aborted);
    this.isBusy = false;
    this.store.report({ paint: problems });
  }

  private async paint(inputs: Inputs, signal: AbortSignal): Promise<Diagnostic[]> {
    const { subject, settings } = inputs;
    const file = this.store.state.model?.path ?? '';
    const { isLive } = this.options;
    const onNews = (news: PaintNews): void => {
      if ('painted' in news) this.result = { ...news, inputs };
      else this.progress = news;
      this.store.update({});
    };
    try {
      if (isLive && this.needsDraft(inputs)) {
        // Even one that is overtaken is shown, or nothing would be during a drag.
        onNews(await this.run(subject, { settings, mostSide: DRAFT_SIDE }));
        await sleep(PAUSE_MS, undefined, { signal });
      }
      const shown = await this.run(subject, { settings, isWatched: isLive }, { signal, onNews });
      onNews(shown);
      const misleadsEffect =
        inputs.hasEffect && settings.autoDirt && shown.painted.coats.some((coat) => coat?.layout.uv);
      return [...shown.warnings, ...(misleadsEffect ? [ON_OTHER_UVS] : [])].map((message) =>
        warning(message, { file }),
      );
    } catch (error) {
      return signal.aborted ? [] : [toDiagnostic(error, file)];
    }
  }

  /** Only a click is in a hurry. After a save, the sharp picture stays until the next is ready. */
  private needsDraft({ subject, settings }: Inputs): boolean {
    const isLarge = subject.materials
      .flatMap(mapsOf)
      .some(([, { image }]) => image && Math.max(image.width, image.height) > DRAFT_SIDE);
    return isLarge && this.isEdit && !isDeepStrictEqual(this.result?.inputs.settings.regions, settings.regions);
  }

  /** What it gives, and what it tells, has all its blobs. */
  private async run(
    subject: Subject,
    wants: PaintTask['wants'],
    { signal, onNews }: TaskOptions<PaintNews> = {},
  ): Promise<ShownPainting> {
    const had = new Map(this.result?.blobs);
    const whole = (shown: ShownPainting): ShownPainting => ({
      ...shown,
      blobs: [...shown.blobs, ...offered(paintedKeysOf(shown.painted), (key) => had.get(key))],
    });
    const options = { signal, onNews: (news: PaintNews) => onNews?.('painted' in news ? whole(news) : news) };
    const task = { subject, wants, known: [...had.keys()], blobs: [], files: [] };
    let answer = await this.pool.run('paint', task, options);
    if ('lacks' in answer) {
      const blobs = offered(answer.lacks, (key) => this.store.blob(key));
      const files = offered(answer.lacks, (key) => this.scene.shown?.model.embeddedFiles.get(key));
      answer = await this.pool.run('paint', { ...task, blobs, files }, options);
    }
    if ('lacks' in answer) throw new Error('the model changed while it was being painted');
    return whole(answer);
  }
}

function offered(keys: string[], bytesOf: (key: string) => Uint8Array | undefined): Blobs {
  return keys.flatMap((key): Blobs => {
    const bytes = bytesOf(key);
    return bytes ? [[key, bytes]] : [];
  });
}

function paintSettingsOf(settings: Settings): PaintSettings {
  const names = [...Object.keys(MASK_SETTINGS), ...(settings.autoDirt ? DIRT_BAKE_SETTINGS : [])];
  return Object.fromEntries(names.map((name) => [name, settings[name as keyof Settings]])) as PaintSettings;
}

function subjectOf({ model, baked, settings }: WorkspaceState): Subject | undefined {
  if (!model) return undefined;
  const materials = withBake(model.materials, baked).map((material) => ({
    ...material,
    maps: Object.fromEntries(mapsOf(material).filter(([slot]) => READ_SLOTS.includes(slot))),
  }));
  const isFlat = settings.autoDirt && settings.to === 'bin' && Boolean(model.summary.copies);
  return { geometry: baked?.geometry ?? model.geometry, materials, isFlat };
}

/** The last good paint stays until the next, unless it is of another model, or of other materials. */
function mayStandFor({ inputs }: Result, { modelId, subject }: Inputs): boolean {
  return inputs.modelId === modelId && inputs.subject.materials.length === subject.materials.length;
}
