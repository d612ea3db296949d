// From a click on the sample ship with a 2048 map and no mask, or from a change of colour, until it shows.
import { cpSync } from 'node:fs';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { installedPath } from '../pipeline/files/installation.ts';
import { median, printTable, scratchFolder } from './support/measure.ts';
import { withWindow } from './support/window.ts';

const [SIDE, RUNS] = [2048, 5];
const WAYS = { colour: 'Like colour', material: 'Material', object: 'Object', island: 'UV island' };

const folder = scratchFolder();
const sample = installedPath('assets/models/corvette');
cpSync(`${sample}/corvette.ase`, `${folder}/corvette.ase`);
await sharp(`${sample}/corvette.png`).resize(SIDE, SIDE).toFile(`${folder}/corvette.png`);

async function atRest(page: Page): Promise<void> {
  await page.waitForTimeout(600);
  await page.waitForSelector('canvas[data-at-rest]');
}

/** Milliseconds from the button's release: until the draft is on the GPU, its pixels exist, and the final map is on the GPU. */
async function timeClick(page: Page, x: number, y: number): Promise<number[]> {
  await page.mouse.move(x, y);
  await page.waitForSelector('canvas[data-region]');
  await atRest(page);
  const pending = await page.locator('.viewport canvas').evaluateHandle((canvas: HTMLCanvasElement) => ({
    times: new Promise<number[]>((resolve) => {
      const times: number[] = [];
      let start = 0;
      addEventListener('pointerup', ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
      const observer = new MutationObserver((records) => {
        const hasNewContent = records.some(({ attributeName }) => attributeName === 'data-revision');
        if (hasNewContent) times[2] = performance.now() - start;
        if (hasNewContent && !(0 in times)) {
          const gl = canvas.getContext('webgl2');
          gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
          [times[0], times[1]] = [times[2], performance.now() - start];
        }
        if (times.length === 0 || !canvas.hasAttribute('data-at-rest')) return;
        observer.disconnect();
        resolve(times);
      });
      observer.observe(canvas, { attributeFilter: ['data-revision', 'data-at-rest'] });
    }),
  }));
  await page.mouse.down();
  await page.mouse.up();
  return (await pending.evaluate(({ times }) => times)).map(Math.round);
}

/** Animation frames from a new colour until it is drawn, and the textures and programs that are made for it. */
function timeColour(page: Page): Promise<number[]> {
  return page.locator('#primary').evaluate(async (picker: HTMLInputElement) => {
    const context = WebGL2RenderingContext.prototype as unknown as Record<string, (...args: unknown[]) => unknown>;
    const calls = { drawElements: 0, createTexture: 0, createProgram: 0 };
    for (const name of Object.keys(calls) as (keyof typeof calls)[]) {
      const original = context[name];
      context[name] = function (...args) {
        calls[name]++;
        return original.apply(this, args);
      };
    }
    picker.value = '#20c040';
    picker.dispatchEvent(new Event('input'));
    let frames = 0;
    for (; calls.drawElements === 0; frames++) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return [frames, calls.createTexture, calls.createProgram];
  });
}

await withWindow([`${folder}/corvette.ase`, '--camera', 'top'], async (page) => {
  await page.keyboard.press('t');
  const box = await page.locator('.viewport canvas').boundingBox();
  const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : [0, 0];
  const rows = [];
  for (const [by, label] of Object.entries(WAYS)) {
    await page.getByLabel('Pick by').selectOption(by);
    const runs: number[][] = [];
    for (let run = 0; run < RUNS; run++) {
      await page.mouse.move(0, 0);
      if (rows.length + run > 0) await page.keyboard.press('Control+z');
      await atRest(page);
      runs.push(await timeClick(page, x, y));
    }
    rows.push([label, ...runs[0].map((_, column) => median(runs.map((run) => run[column]))), runs[0][0]]);
  }
  printTable(['Click by', 'Draft on the GPU, ms', 'Until drawn', 'Final on the GPU', 'First draft'], rows);
  await atRest(page);
  printTable(['Frames until a new colour is drawn', 'Textures made', 'Programs made'], [await timeColour(page)]);
});
