import type { Page } from 'playwright-core';
import { hasErrors, InputError, messageOf, type Diagnostic } from '../../core/diagnostic.ts';
import { mapsOf } from '../../core/model/material.ts';
import type { Capture, PictureRequest, WorkspaceState } from '../../core/protocol.ts';
import { pickSettings } from '../../core/settings/setting.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/settings/settings.ts';
import { LOOK_SETTINGS, VIEW_SETTINGS } from '../../core/settings/view-settings.ts';
import { Document } from '../workspace/document.ts';
import { createHandler } from '../workspace/handler.ts';
import { makeOnDemand } from '../workspace/on-demand.ts';
import type { OpenOptions } from '../workspace/opener.ts';
import { Stage } from '../workspace/stage.ts';
import { TaskPool } from '../workspace/task-pool.ts';
import { mountOnLoopback } from './loopback.ts';

export interface Picture {
  /** Absent when there are errors. */
  png?: Uint8Array;
  diagnostics: Diagnostic[];
  mapFiles: string[];
}

export interface HeadlessViewer {
  draw(path: string, options: OpenOptions, request: PictureRequest & { livery?: string }): Promise<Picture>;
  close(): Promise<void>;
}

/** The viewer's own viewport in a headless browser, which starts while the first model is read. */
export async function startHeadlessViewer(): Promise<HeadlessViewer> {
  const pool = new TaskPool();
  const stage = new Stage(pool, { watch: false });
  const onDemand = makeOnDemand(stage, pool);
  const mount = await mountOnLoopback(createHandler(stage.store));
  const browser = import('./chromium.ts').then(({ launchChromium }) => launchChromium());
  const page = browser.then(async (started) => {
    const opened = await started.newPage();
    await opened.goto(`${mount.url}capture.html`);
    return opened;
  });
  // A failure to start is reported by the first `draw` that needs the page.
  page.catch(() => undefined);

  return {
    async draw(path, { root, edits }, request) {
      await stage.change(pickSettings(VIEW_SETTINGS, { ...DEFAULT_SETTINGS, ...edits.settings }), true);
      await stage.show(new Document(path, { root, overrides: edits }));
      await onDemand();
      const { state } = stage.store;
      const diagnostics = stage.problemsOfWanted ?? state.diagnostics;
      if (hasErrors(diagnostics)) return { diagnostics, mapFiles: [] };
      const mapFiles = stage.shown?.materials.flatMap(mapsOf).flatMap(([, map]) => map.found ?? []) ?? [];
      const settings = {
        ...state.settings,
        ...paintOf(state.settings, request.livery),
        ...pickSettings(LOOK_SETTINGS, edits.settings),
      };
      return { diagnostics, mapFiles, png: await capture(await page, { ...state, settings }, request) };
    },
    async close() {
      await Promise.allSettled([browser.then((started) => started.close()), stage.close().then(() => pool.close())]);
      mount.close();
    },
  };
}

function paintOf({ liveries }: Settings, name: string | undefined): Partial<Settings> {
  const livery = liveries.find((each) => each.name === name);
  if (livery || name === undefined) return pickSettings(LOOK_SETTINGS, livery ?? {});
  throw new InputError(
    `there is no livery "${name}": the model has ${liveries.map((each) => `"${each.name}"`).join(', ') || 'none'}`,
  );
}

async function capture(page: Page, state: WorkspaceState, request: PictureRequest): Promise<Uint8Array> {
  const dataUrl = await page
    .evaluate((args) => (globalThis as unknown as { drydockCapture: Capture }).drydockCapture(...args), [
      state,
      request,
    ] as Parameters<Capture>)
    .catch((error: unknown) => {
      throw new Error(
        messageOf(error)
          .split('\n')[0]
          .replace(/^page\.evaluate: (Error: )?/, ''),
      );
    });
  return Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64');
}
