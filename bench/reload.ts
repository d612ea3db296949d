// From a save of the sample ship or one of its maps until the page has handed it to the GPU.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { launchChromium } from '../main/browser/chromium.ts';
import { installedPath } from '../main/files/installation.ts';
import { startServer } from '../tests/support/server.ts';
import { median, printTable, scratchFolder } from './support/measure.ts';

const SAVES = 15;

const folder = scratchFolder();
cpSync(installedPath('assets/models/corvette'), folder, { recursive: true });
const [server, browser] = await Promise.all([startServer([`${folder}/corvette.ase`]), launchChromium()]);
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(server.url);
await page.waitForSelector('canvas[data-revision]');

/** Milliseconds: the whole, the three stages of the status line, and the whole until the frame's pixels exist. */
async function timeSave(name: string, bytes: Uint8Array): Promise<number[]> {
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
  writeFileSync(`${folder}/${name}`, bytes);
  const [sentAt, drawnAt] = await pending.evaluate(({ times }) => times);
  const stages = /read (\d+), send (\d+), GPU (\d+)/.exec(await page.getByRole('status').innerText()) ?? [];
  return [sentAt - savedAt, ...stages.slice(1).map(Number), drawnAt - savedAt];
}

const rows = [];
for (const name of ['corvette.ase', 'corvette.png', 'corvette_n.png']) {
  const original = readFileSync(`${folder}/${name}`);
  const runs: number[][] = [];
  for (let save = 0; save < SAVES; save++) {
    // A model is sent again only when it differs, so a vertex moves.
    const moved = (): string => original.toString().replace(/(\*MESH_VERTEX\s+0\s+)\S+/, `$1${save / 100}`);
    runs.push(await timeSave(name, name.endsWith('.ase') ? Buffer.from(moved()) : original));
  }
  const [whole, ...others] = runs[0].map((_, column) => median(runs.map((run) => run[column])));
  rows.push([name, whole, runs[0][0], ...others]);
}
printTable(['Saved', 'Median ms', 'First save', 'Read', 'Send', 'GPU', 'Until drawn'], rows);
await Promise.all([browser.close(), server.stop()]);
