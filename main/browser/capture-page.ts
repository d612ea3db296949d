import pLimit from 'p-limit';
import { blobKeysOf, type CaptureJob } from '../../core/content.ts';
import { createHandler } from '../workspace/server/handler.ts';
import { StateStore } from '../workspace/session/state-store.ts';
import { openHeadless } from './headless-browser.ts';
import { mountOnLoopback } from './loopback.ts';

export interface CapturePage {
  /** Takes the state and its blobs as they are now, so the next model can be read while this one is drawn. Gives a PNG. */
  capture(job: CaptureJob): Promise<Uint8Array>;
  close(): Promise<void>;
}

/** A headless page that draws one job after another. */
export async function openCapturePage(source: StateStore): Promise<CapturePage> {
  const store = new StateStore();
  const mount = await mountOnLoopback(createHandler(store));
  const page = Promise.resolve(`${mount.url}capture.html`).then(openHeadless);
  // A missing browser is reported by the first job.
  page.catch(() => undefined);

  async function draw(job: CaptureJob, blobs: [string, Uint8Array][]): Promise<Uint8Array> {
    store.offer('job', blobs);
    const png = await (await page).evaluate(`capture(${JSON.stringify(JSON.stringify(job))})`);
    return Buffer.from(png as string, 'base64');
  }

  const inTurn = pLimit(1);
  return {
    capture(job) {
      const blobs = [...blobKeysOf(job.state)].map((key): [string, Uint8Array] => [
        key,
        source.blob(key) ?? new Uint8Array(),
      ]);
      return inTurn(draw, job, blobs);
    },
    async close() {
      (await page.catch(() => undefined))?.close();
      mount.close();
    },
  };
}
