import { writeFileSync } from 'node:fs';
import { launchChromium } from '../../tests/support/chromium.ts';
import { startServer } from '../../tests/support/server.ts';
import { manyInstances } from '../support/many-instances.ts';
import { scratchFolder } from '../support/measure.ts';
import { peakMegabytesOf } from '../support/window.ts';

export interface InstancesCost {
  /** For the model, in its first frame, as WebGL saw them. */
  drawCalls: number;
  /** From the start: until the first frame has been handed to the GPU, and until its pixels exist. */
  issuedSeconds: number;
  seconds: number;
  /** The peaks of the workspace, the page and the GPU process, added up. */
  megabytes: number;
}

/** Notes, in `window.firstFrame`, the draw calls of the first frame that has any of more than the grid's square. */
function watchFirstFrame(): void {
  const frame = { drawCalls: 0, issuedAt: 0 };
  const context = WebGL2RenderingContext.prototype as unknown as Record<string, (...args: number[]) => void>;
  for (const name of ['drawElements', 'drawElementsInstanced']) {
    const draw = context[name];
    context[name] = function (...args) {
      if (args[1] > 6 && !frame.issuedAt && frame.drawCalls++ === 0)
        queueMicrotask(() => (frame.issuedAt = Date.now()));
      draw.apply(this, args);
    };
  }
  Object.assign(window, { firstFrame: frame });
}

/** Opens this many instances of a mesh of 1,000 triangles in the window. */
export async function measureInstances(count: number): Promise<InstancesCost> {
  const model = `${scratchFolder()}/instances.glb`;
  writeFileSync(model, await manyInstances(count));
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(watchFirstFrame);
  const start = Date.now();
  const server = await startServer([model]);
  try {
    await page.goto(server.url);
    await page.waitForSelector('canvas[data-revision]', { timeout: 120_000 });
    const seconds = (Date.now() - start) / 1000;
    const { drawCalls, issuedAt } = await page.evaluate<{ drawCalls: number; issuedAt: number }>('firstFrame');
    const megabytes = await peakMegabytesOf(server, browser);
    return { drawCalls, issuedSeconds: (issuedAt - start) / 1000, seconds, megabytes };
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
