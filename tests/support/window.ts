import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from './chromium.ts';
import { tempFolder, type Contents } from './files.ts';
import { readPicture } from './pictures.ts';
import { startServer } from './server.ts';

/** Counts what the page asks of WebGL, in `window.glCalls`. */
function countGlCalls() {
  const calls: Record<string, number> = {};
  const context = WebGL2RenderingContext.prototype as unknown as Record<string, (...args: unknown[]) => unknown>;
  const kinds = ['Buffer', 'Texture', 'Program', 'VertexArray'];
  for (const name of [
    'drawElements',
    'drawElementsInstanced',
    ...kinds.flatMap((kind) => [`create${kind}`, `delete${kind}`]),
  ]) {
    const original = context[name];
    calls[name] = 0;
    context[name] = function (...args) {
      calls[name]++;
      return original.apply(this, args);
    };
  }
  Object.assign(window, { glCalls: calls });
}

function helpersFor(page: Page) {
  const canvas = page.locator('canvas');
  const picture = async () => {
    const url = await canvas.evaluate((element: HTMLCanvasElement) => element.toDataURL());
    return readPicture(Buffer.from(url.split(',')[1], 'base64'));
  };
  const revision = () => canvas.getAttribute('data-revision');
  const glCalls = () => page.evaluate(() => (window as unknown as { glCalls: Record<string, number> }).glCalls);
  /** Waits until the browser has offered the page this many animation frames. */
  const frames = (count: number) =>
    page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  return {
    picture,
    glCalls,
    problems: page.getByRole('region', { name: 'Problems' }),
    press: (name: string) => page.getByRole('button', { name, exact: true }).click(),
    /** Brings a tab of the right side forward, and unfolds one of its sections. */
    async tab(name: 'Look' | 'Paint' | 'Bake' | 'Effect' | 'Export', folded?: string) {
      await page.getByRole('tab', { name }).click();
      if (folded)
        await page.getByRole('tabpanel').locator('details:not([open]) > summary', { hasText: folded }).click();
    },
    /** What a disabled button gives as its reason. Nothing, for one that works. */
    whyNot: (name: string) =>
      page
        .getByRole('button', { name, exact: true })
        .evaluate((button: HTMLButtonElement) => (button.disabled ? button.title : undefined)),
    /** Opens a model of the folder list. */
    async step(name: string) {
      await page.locator('.model-row', { hasText: name }).click();
      await expect.poll(() => page.title()).toContain(name);
    },
    /** Types a path into the open picker, and confirms it. */
    async pick(path: string) {
      const picker = page.getByRole('dialog');
      await picker.getByLabel('Path').fill(path);
      await picker.locator('[type=submit]').click();
      await picker.waitFor({ state: 'hidden' });
    },
    /** Waits until the middle of the picture has this colour. */
    shows: (...colour: number[]) => expect.poll(async () => (await picture()).at()).toEqual(colour),
    /** Does something, and waits for the frame that shows its new content. */
    async redrawn(action: () => unknown) {
      const before = await revision();
      await action();
      await expect.poll(revision).not.toBe(before);
    },
    frames,
    /** Waits until the viewport has seen what was done, and says that it has no more to draw. Gives the picture. */
    async settled() {
      await frames(2);
      await page.waitForSelector('canvas[data-at-rest]');
      return picture();
    },
    /** Drops files as a browser sees them: with names and no paths. */
    async drop(selector: string, files: Contents) {
      const list = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
      const dataTransfer = await page.evaluateHandle((dropped) => {
        const transfer = new DataTransfer();
        for (const { name, bytes } of dropped) transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      }, list);
      await page.dispatchEvent(selector, 'drop', { dataTransfer });
    },
  };
}

/** One browser for a test file. Each test gets its own folder, workspace and page, and fails on a page error. */
export function useWindow() {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  async function openTab(url: string) {
    const page = await browser.newPage({ viewport: { width: 900, height: 600 } });
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on(
      'console',
      (message) => /THREE|WebGL: |Content Security/.test(message.text()) && errors.push(message.text()),
    );
    onTestFinished(async () => {
      await page.close();
      if (errors.length > 0) throw new Error(errors.join('\n'));
    });
    await page.addInitScript(countGlCalls);
    await page.goto(url);
    await page.waitForSelector('canvas[data-revision], .problems');
    return { page, ...helpersFor(page) };
  }

  return async function openWindow(line: string, files: Contents = {}, userData: Contents = {}) {
    const [folder, home] = [tempFolder(files), tempFolder(userData)];
    const serve = () => startServer(line.split(' ').filter(Boolean), folder, home);
    let server = await serve();
    onTestFinished(() => server.stop());
    return {
      folder,
      ...(await openTab(server.url)),
      secondTab: () => openTab(server.url),
      stop: () => server.stop(),
      /** With the same command line, as the same user. */
      startAgain: async () => void (server = await serve()),
    };
  };
}
