import pLimit from 'p-limit';
import { blobKeysOf, type CaptureJob } from '../../core/content.ts';
import { createHandler } from '../workspace/server/handler.ts';
import { StateStore } from '../workspace/session/state-store.ts';
import { openHeadless } from './headless-browser.ts';
import { mountOnLoopback } from './loopback.ts';

const PNG_URL = 'data:image/png;base64,';

export interface Easel {
  /** Takes the state as it is now, so the next model can be read while this one is drawn. Gives a PNG. */
  paint(job: CaptureJob): Promise<Uint8Array>;
  close(): Promise<void>;
}

/** A headless page that draws one job after another. Each of its requests brings an answer and waits for a job. */
export async function setUpEasel(source: StateStore): Promise<Easel> {
  const store = new StateStore(source.state);
  const serve = createHandler(store);
  let hear: (call: { answer: string; reply: (job: CaptureJob) => void }) => void;
  const nextCall = (): Promise<Parameters<typeof hear>[0]> => new Promise((resolve) => (hear = resolve));
  let call = nextCall();

  const mount = await mountOnLoopback(async (request) => {
    if (new URL(request.url).pathname !== '/job') return serve(request);
    const answer = await request.text();
    return Response.json(await new Promise<CaptureJob>((reply) => hear({ answer, reply })));
  });
  const browser = Promise.resolve(`${mount.url}capture.html`).then(openHeadless);
  // A failure to start is reported by the first job.
  const stopped = browser.then((started) => started.stopped);
  stopped.catch(() => undefined);

  async function run(job: CaptureJob, blobs: [string, Uint8Array][]): Promise<Uint8Array> {
    const { reply } = await Promise.race([call, stopped]);
    call = nextCall();
    store.offer('job', blobs);
    reply(job);
    const { answer } = await Promise.race([call, stopped]);
    if (!answer.startsWith(PNG_URL)) throw new Error(answer);
    return Buffer.from(answer.slice(PNG_URL.length), 'base64');
  }

  const inTurn = pLimit(1);
  return {
    paint(job) {
      const blobs = [...blobKeysOf(job.state)].map((key): [string, Uint8Array] => [
        key,
        source.blob(key) ?? new Uint8Array(),
      ]);
      return inTurn(run, job, blobs);
    },
    async close() {
      (await browser.catch(() => undefined))?.close();
      mount.close();
    },
  };
}
