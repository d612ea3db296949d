import { readFileSync, writeFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import { launchChromium } from '../../tests/support/chromium.ts';
import { startServer, type Server } from '../../tests/support/server.ts';

/** Runs `drydock view` with these arguments in a headless browser, from its first frame on. */
export async function withWindow<Result>(args: string[], work: (page: Page) => Promise<Result>): Promise<Result> {
  const [server, browser] = await Promise.all([startServer(args), launchChromium()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(server.url);
    await page.waitForSelector('canvas[data-revision]');
    return await work(page);
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}

/**
 * Milliseconds from writing a file: until the page has handed it to the GPU, the three stages of that from the status
 * line, and until the frame's pixels exist.
 */
export async function timeSave(page: Page, path: string, bytes: Uint8Array): Promise<number[]> {
  await page.waitForTimeout(1000);
  const pending = await page.locator('canvas').evaluateHandle((canvas: HTMLCanvasElement) => ({
    times: new Promise<number[]>((resolve) => {
      const observer = new MutationObserver(() => {
        const sentAt = Date.now();
        const gl = canvas.getContext('webgl2');
        gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        observer.disconnect();
        resolve([sentAt, Date.now()]);
      });
      observer.observe(canvas, { attributeFilter: ['data-revision'] });
    }),
  }));
  const savedAt = Date.now();
  writeFileSync(path, bytes);
  const [sentAt, drawnAt] = await pending.evaluate(({ times }) => times);
  const stages = /read (\d+), send (\d+), GPU (\d+)/.exec(await page.getByRole('status').innerText()) ?? [];
  return [sentAt - savedAt, ...stages.slice(1).map(Number), drawnAt - savedAt];
}

/** The peaks of the workspace, the page and the GPU process, added up. */
export async function peakMegabytesOf(server: Server, browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const pids = [server.pid, ...processInfo.filter(({ type }) => /renderer|gpu/i.test(type)).map(({ id }) => id)];
  const peakOf = (pid: number): number =>
    Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  return pids.reduce((sum, pid) => sum + peakOf(pid) / 1024, 0);
}
