import type { Page } from 'playwright-core';
import { hasErrors, messageOf, type Diagnostic } from '../../core/diagnostic.ts';
import { mapsOf } from '../../core/model/material.ts';
import type { Capture, WorkspaceState } from '../../core/protocol.ts';
import { Document } from '../workspace/document.ts';
import { createHandler } from '../workspace/handler.ts';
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
  draw(path: string, options: OpenOptions, width: number, height: number): Promise<Picture>;
  close(): Promise<void>;
}

/** The viewer's own viewport in a headless browser, which starts while the first model is read. */
export async function startHeadlessViewer(): Promise<HeadlessViewer> {
  const pool = new TaskPool();
  const stage = new Stage(pool, { watch: false });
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
    async draw(path, { root, edits }, width, height) {
      await stage.show(new Document(path, { root, overrides: edits }));
      const state = { ...stage.store.state, settings: { ...stage.settings, ...edits.settings } };
      const diagnostics = stage.problemsOfWanted ?? state.diagnostics;
      if (hasErrors(diagnostics)) return { diagnostics, mapFiles: [] };
      const mapFiles = stage.shown?.materials.flatMap(mapsOf).flatMap(([, map]) => map.found ?? []) ?? [];
      return { diagnostics, mapFiles, png: await capture(await page, state, width, height) };
    },
    async close() {
      await Promise.allSettled([browser.then((started) => started.close()), stage.close().then(() => pool.close())]);
      mount.close();
    },
  };
}

async function capture(page: Page, state: WorkspaceState, width: number, height: number): Promise<Uint8Array> {
  const dataUrl = await page
    .evaluate((args) => (globalThis as unknown as { drydockCapture: Capture }).drydockCapture(...args), [
      state,
      width,
      height,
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
