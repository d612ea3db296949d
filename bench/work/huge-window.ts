import { launchChromium } from '../../tests/support/chromium.ts';
import { startServer } from '../../tests/support/server.ts';
import { writeHugeAse } from '../support/huge-models.ts';
import { scratchFolder } from '../support/measure.ts';
import { peakMegabytesOf } from '../support/window.ts';

export interface Opening {
  seconds: number;
  /** The peaks of the workspace, the page and the GPU process, added up. */
  megabytes: number;
  /** The longest that the page's thread was busy, and that the workspace took to answer, in milliseconds. */
  pageStall: number;
  workspaceStall: number;
}

/** Opens an ASE of two million triangles in the window. */
export async function measureHugeWindow(): Promise<Opening> {
  const model = `${scratchFolder()}/huge.ase`;
  writeHugeAse(model);
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const start = performance.now();
  const server = await startServer([model]);
  try {
    await page.goto(server.url);
    const tasks = await page.evaluateHandle(() => {
      const durations: number[] = [];
      new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
        type: 'longtask',
      });
      return durations;
    });
    let workspaceStall = 0;
    while ((await page.locator('canvas[data-revision]').count()) === 0) {
      const asked = performance.now();
      await (await fetch(server.url)).text();
      workspaceStall = Math.max(workspaceStall, performance.now() - asked);
      await page.waitForTimeout(20);
    }
    const pageStall = Math.max(0, ...(await tasks.jsonValue()));
    await page.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const seconds = (performance.now() - start) / 1000;
    const megabytes = await peakMegabytesOf(server, browser);
    return { seconds, megabytes, pageStall, workspaceStall };
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
