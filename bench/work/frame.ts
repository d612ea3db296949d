import { writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { build, type Rolldown } from 'vite';
import { manyObjects, type Finish } from '../support/many-objects.ts';
import { median, scratchFolder } from '../support/measure.ts';
import { withWindow } from '../support/window.ts';

const FRAMES = 15;

/** In milliseconds: until the frame's commands are issued, and until its pixels exist. */
export interface FrameCost {
  issued: number;
  drawn: number;
}

/** Times each frame that the page draws while the camera is dragged. */
async function timeFrames(page: Page): Promise<FrameCost> {
  await page.bringToFront();
  const frames = await page.locator('canvas').evaluateHandle((canvas: HTMLCanvasElement) => {
    const [gl, request] = [canvas.getContext('webgl2'), requestAnimationFrame];
    const costs: FrameCost[] = [];
    window.requestAnimationFrame = (draw) =>
      request((time) => {
        const start = performance.now();
        draw(time);
        const issued = performance.now() - start;
        gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        costs.push({ issued, drawn: performance.now() - start });
      });
    return costs;
  });
  const { x, y } = (await page.locator('canvas').boundingBox()) ?? { x: 0, y: 0 };
  await page.mouse.move(x + 100, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 100 + 2 * FRAMES, y + 100, { steps: FRAMES });
  const costs = await frames.jsonValue();
  await page.mouse.up();
  await page.waitForTimeout(3000);
  return { issued: median(costs.map(({ issued }) => issued)), drawn: median(costs.map(({ drawn }) => drawn)) };
}

async function openStockPage(beside: Page, model: Uint8Array, edges: 'smooth' | 'rough'): Promise<Page> {
  const input = `${import.meta.dirname}/../support/stock-page.ts`;
  const bundle = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input } },
  });
  const [{ code }] = (bundle as Rolldown.RolldownOutput).output;
  const viewport = await beside
    .locator('canvas')
    .evaluate(({ width, height }: HTMLCanvasElement) => ({ width, height }));
  const page = await beside.context().browser()?.newPage({ viewport });
  if (!page) throw new Error('the browser has closed');
  await page.route('**/', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<body><script type="module" src="page.js"></script>' }),
  );
  await page.route('**/page.js', (route) => route.fulfill({ contentType: 'text/javascript', body: code }));
  await page.route('**/model.glb', (route) => route.fulfill({ body: Buffer.from(model) }));
  await page.goto(`${beside.url()}#${edges}`);
  await page.waitForSelector('canvas');
  return page;
}

/** Drydock's frame, then those of three.js with smooth and with rough edges, at the same size in the same browser. */
export async function measureFrame(objects: number, finish?: Finish): Promise<FrameCost[]> {
  const [path, model] = [`${scratchFolder()}/level.glb`, await manyObjects(objects, finish)];
  writeFileSync(path, model);
  return withWindow([path], async (page) => {
    // The other draws no floor grid.
    await page.keyboard.press('g');
    const costs = [await timeFrames(page)];
    for (const edges of ['smooth', 'rough'] as const)
      costs.push(await timeFrames(await openStockPage(page, model, edges)));
    return costs;
  });
}
