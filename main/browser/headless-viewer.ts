import pLimit from 'p-limit';
import { hasErrors, InputError, warning, type Diagnostic } from '../../core/diagnostic.ts';
import { viewBin } from '../../core/formats/bin/view-bin.ts';
import type { PictureRequest, WorkspaceState } from '../../core/protocol.ts';
import { pickSettings } from '../../core/recipe/setting.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/recipe/settings.ts';
import type { Sidecar } from '../../core/recipe/sidecar.ts';
import { LOOK_SETTINGS, UV_VIEWS, VIEW_SETTINGS } from '../../core/recipe/view-settings.ts';
import { noSuchName } from '../../core/suggest.ts';
import { Document } from '../workspace/session/document.ts';
import { makeOnDemand } from '../workspace/session/on-demand.ts';
import type { OpenOptions } from '../workspace/session/opener.ts';
import { Stage } from '../workspace/session/stage.ts';
import { TaskPool } from '../workspace/threads/task-pool.ts';
import { openCapturePage } from './capture-page.ts';

export interface Picture {
  /** Absent when there are errors. */
  png?: Uint8Array;
  diagnostics: Diagnostic[];
}

export interface HeadlessViewer {
  /** It may be called again before it is done: one model is then read while the other is drawn. */
  draw(path: string, options: OpenOptions, request: PictureRequest & { livery?: string }): Promise<Picture>;
  /** The files that the pictures so far depend on. */
  reads: ReadonlySet<string>;
  close(): Promise<void>;
}

/** The viewer's own viewport in a headless browser, which starts while the first model is read. */
export async function startHeadlessViewer(): Promise<HeadlessViewer> {
  const pool = new TaskPool();
  const stage = new Stage(pool, { watch: false });
  const onDemand = makeOnDemand(stage, pool);
  const page = await openCapturePage(stage.store);
  const reads = new Set<string>();

  async function read(
    ...[path, { root, edits }, request]: Parameters<HeadlessViewer['draw']>
  ): Promise<Omit<Picture, 'png'> & { png?: Promise<Uint8Array> }> {
    await stage.change(pickSettings(VIEW_SETTINGS, { ...DEFAULT_SETTINGS, ...edits.settings }), true);
    await stage.show(new Document(path, { root, overrides: edits }));
    await onDemand();
    for (const file of stage.reads) reads.add(file);
    const { state } = stage.store;
    const diagnostics = stage.problemsOfWanted ?? state.diagnostics;
    if (hasErrors(diagnostics)) return { diagnostics };
    const settings = {
      ...state.settings,
      ...paintOf(state.settings, request.livery),
      ...pickSettings(LOOK_SETTINGS, edits.settings),
    };
    const idle = idleFlags(edits, state, stage.shown?.model?.bytes).map((message) => warning(message, { file: path }));
    return {
      diagnostics: [...diagnostics, ...idle],
      png: page.capture({ state: { ...state, settings }, request }),
    };
  }

  const inTurn = pLimit(1);
  return {
    reads,
    async draw(...args) {
      const picture = await inTurn(read, ...args);
      return { ...picture, png: await picture.png };
    },
    async close() {
      await Promise.allSettled([page.close(), stage.close().then(() => pool.close())]);
    },
  };
}

/** Flags that had nothing to work on. A picture alone would not show that. */
function idleFlags(
  { settings: given }: Sidecar,
  { settings, objects }: WorkspaceState,
  geometry?: Uint8Array,
): string[] {
  const lacksEffect = given.tuning !== undefined && !objects?.at(0)?.effect;
  const lacksUvs = UV_VIEWS.includes(settings.view) && geometry && !viewBin(geometry).mesh.uvSets[settings.uvSet];
  return [
    ...(lacksEffect ? ['--set, --technique and --choose do nothing, because there is no effect'] : []),
    ...(lacksUvs ? [`the model has no UV set ${settings.uvSet}`] : []),
  ];
}

function paintOf({ liveries }: Settings, name: string | undefined): Partial<Settings> {
  const livery = liveries.find((each) => each.name === name);
  if (livery || name === undefined) return pickSettings(LOOK_SETTINGS, livery ?? {});
  throw new InputError(
    noSuchName(
      'livery',
      name,
      'model',
      liveries.map((each) => each.name),
    ),
  );
}
