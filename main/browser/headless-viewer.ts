import pLimit from 'p-limit';
import { givesColours, hasMask, NO_MASK } from '../../core/checks/idle-colours.ts';
import { hasErrors, warning, type Diagnostic } from '../../core/diagnostic.ts';
import { blobKeysOf, type CaptureJob } from '../../core/content.ts';
import { viewBin } from '../../core/formats/bin/view-bin.ts';
import type { PictureRequest, WorkspaceState } from '../../core/protocol.ts';
import { pickSettings } from '../../core/recipe/setting.ts';
import { DEFAULT_SETTINGS, VIEWING_SETTINGS } from '../../core/recipe/settings.ts';
import { UV_VIEWS } from '../../core/recipe/view-settings.ts';
import { inputOf } from '../../pipeline/open/input.ts';
import type { ModelFlags } from '../../pipeline/open/open-input.ts';
import { createHandler } from '../workspace/server/handler.ts';
import { LiveBake } from '../workspace/session/live-bake.ts';
import { LiveJunctions } from '../workspace/session/live-junctions.ts';
import { LiveOptimized } from '../workspace/session/live-optimized.ts';
import { LivePaint } from '../workspace/session/live-paint.ts';
import { LiveScene } from '../workspace/session/live-scene.ts';
import { OpenRecipe } from '../workspace/session/recipes/open-recipe.ts';
import { StateStore, type Blobs } from '../workspace/session/state-store.ts';
import { TaskPool } from '../workspace/threads/task-pool.ts';
import { openHeadless } from './headless-browser.ts';
import { mountOnLoopback } from './loopback.ts';

export interface Picture {
  /** One PNG, or the frames of a turntable. Absent when there are errors. */
  images?: Uint8Array[];
  diagnostics: Diagnostic[];
}

/** The page has drawn it, and the GPU may still be at work. */
type Begun = Pick<Picture, 'diagnostics'> & { images: Promise<Uint8Array>[] };

export interface HeadlessViewer {
  /** It may be called again before it is done: one model is then read while the other is drawn. */
  draw(path: string, flags: ModelFlags, request: PictureRequest): Promise<Picture>;
  /** The files that the pictures so far depend on. */
  reads: ReadonlySet<string>;
  close(): Promise<void>;
}

/**
 * The viewer's own viewport in a headless browser, which starts while the first model is read. `onFrame` hears of each
 * frame of a turntable after the first.
 */
export async function startHeadlessViewer(onFrame?: (share: number) => void): Promise<HeadlessViewer> {
  const [store, pool] = [new StateStore(), new TaskPool()];
  const scene = new LiveScene(store, pool, { watch: false });
  const bake = new LiveBake(store, pool, scene, { isLive: false });
  const paint = new LivePaint(store, pool, scene, { isLive: false });
  const junctions = new LiveJunctions(store, pool);
  const optimized = new LiveOptimized({ store, pool, scene, bake, paint }, { isLive: false });
  // The page has a store of its own, so that it keeps one model's blobs while the next is read.
  const drawn = new StateStore();
  const mount = await mountOnLoopback(createHandler(drawn));
  const page = Promise.resolve(`${mount.url}capture.html`).then(openHeadless);
  // A missing browser is reported by the first picture.
  page.catch(() => undefined);
  const [reads, readInTurn, drawInTurn] = [new Set<string>(), pLimit(1), pLimit(1)];

  /** Of the models that are read and not yet drawn, in order. */
  const waiting: Blobs[] = [];

  async function capture(job: CaptureJob): Promise<Begun> {
    const blobs = waiting.shift() ?? [];
    const { evaluate } = await page;
    const next = [...(waiting.at(0) ?? [])];
    drawn.offer('job', [...blobs, ...next]);
    const text = JSON.stringify({ ...job, nextKeys: next.map(([key]) => key) });
    const images: Promise<Uint8Array>[] = [];
    const frames = job.request.turntable?.frames ?? 1;
    while (images.length < frames) {
      await evaluate(images.length === 0 ? `capture(${JSON.stringify(text)})` : 'captureNext()');
      const image = evaluate('collect()').then((base64) => Buffer.from(base64 as string, 'base64'));
      // `draw` reports a failure.
      image.catch(() => undefined);
      // The GPU has one frame in hand while the page prepares the next.
      await images.at(-1);
      images.push(image);
      if (images.length > 1) onFrame?.(images.length / frames);
    }
    const hasEffect = job.state.objects?.some(({ effect }) => effect);
    return { images, diagnostics: hasEffect ? ((await evaluate('effectWarnings()')) as Diagnostic[]) : [] };
  }

  async function read(
    ...[path, flags, request]: Parameters<HeadlessViewer['draw']>
  ): Promise<{ diagnostics: Diagnostic[]; drawing?: Promise<Begun> }> {
    const input = inputOf(path, flags);
    const own = new OpenRecipe(input, flags, { hasEdits: false });
    await own.refresh();
    scene.look(pickSettings(VIEWING_SETTINGS, { ...DEFAULT_SETTINGS, ...flags.settings }));
    await scene.show(input, (model) =>
      model === path ? own : new OpenRecipe(inputOf(model), {}, { hasEdits: false }),
    );
    await bake.settled;
    await paint.settled;
    await Promise.all([junctions.settled, optimized.settled]);
    for (const record of scene.dependencies) for (const file of record.keys()) reads.add(file);
    for (const file of [...bake.reads, ...optimized.reads]) reads.add(file);
    const { state } = store;
    const diagnostics = (state.failed && scene.latest?.diagnostics) ?? state.diagnostics;
    if (hasErrors(diagnostics)) return { diagnostics };
    const idle = idleFlags(flags, request, state, scene.shown?.model.data?.bytes).map((message) =>
      warning(message, { file: path }),
    );
    waiting.push([...blobKeysOf(state)].map((key) => [key, store.blob(key) ?? new Uint8Array()]));
    return { diagnostics: [...diagnostics, ...idle], drawing: drawInTurn(capture, { state, request }) };
  }

  return {
    reads,
    async draw(...args) {
      const { diagnostics, drawing } = await readInTurn(read, ...args);
      const picture = await drawing;
      const images = picture && (await Promise.all(picture.images));
      return { images, diagnostics: [...diagnostics, ...(picture?.diagnostics ?? [])] };
    },
    async close() {
      await Promise.allSettled([
        page.then((each) => each.close()),
        optimized.close(),
        scene.close().then(() => pool.close()),
      ]);
      mount.close();
    },
  };
}

/** Flags that had nothing to work on. A picture alone would not show that. */
function idleFlags(
  given: ModelFlags,
  { isLiverySheet }: PictureRequest,
  state: WorkspaceState,
  geometry?: Uint8Array,
): string[] {
  const { settings, model, objects = [] } = state;
  const materials = [model, ...objects.map((each) => each.model)].flatMap((each) => each?.materials ?? []);
  // An effect may read the team colours without a mask.
  const showsPaint = hasMask(settings, materials) || objects.some(({ effect }) => effect);
  const lacksEffect = given.tuning !== undefined && !objects.at(0)?.effect;
  const lacksUvs = UV_VIEWS.includes(settings.view) && geometry && !viewBin(geometry).mesh.uvSets[settings.uvSet];
  return [
    ...(lacksEffect ? ['--set, --technique and --choose do nothing, because there is no effect'] : []),
    ...((givesColours(given) || isLiverySheet) && !showsPaint ? [NO_MASK] : []),
    ...(lacksUvs ? [`the model has no UV set ${settings.uvSet}`] : []),
  ];
}
