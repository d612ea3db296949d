// From a save of the sample ship, one of its maps or an effect's shader, until the page has handed it to the GPU.
// Arguments, for an effect: one of the gallery, and the file of it to save.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { launchChromium } from '../main/browser/chromium.ts';
import { installedPath } from '../main/files/installation.ts';
import { startServer } from '../tests/support/server.ts';
import { median, printTable, scratchFolder } from './support/measure.ts';

const SAVES = 15;

const folder = scratchFolder();
cpSync(installedPath('assets/models/corvette'), folder, { recursive: true });
cpSync(installedPath('assets/effects'), folder, { recursive: true });
const effect = process.argv.at(2);
const [server, browser] = await Promise.all([
  startServer([`${folder}/corvette.ase`, ...(effect ? [`${folder}/${effect}`, '--time', '1'] : [])]),
  launchChromium(),
]);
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
for (const name of effect ? [process.argv[3] ?? effect] : ['corvette.ase', 'corvette.png', 'corvette_n.png']) {
  const original = readFileSync(`${folder}/${name}`);
  const runs: number[][] = [];
  for (let save = 0; save < SAVES; save++) {
    // What has not changed is not sent again, so a vertex moves, or the last fraction in the shader.
    const number = effect ? /()\b0\.\d+(?![^]*\b0\.\d)/ : /(\*MESH_VERTEX\s+0\s+)\S+/;
    const changed = (): string => original.toString().replace(number, `$1${(save + 1) / 100}`);
    runs.push(await timeSave(name, name.endsWith('.png') ? original : Buffer.from(changed())));
  }
  const [whole, ...others] = runs[0].map((_, column) => median(runs.map((run) => run[column])));
  rows.push([name, whole, runs[0][0], ...others]);
}
printTable(['Saved', 'Median ms', 'First save', 'Read', 'Send', 'GPU', 'Until drawn'], rows);
await Promise.all([browser.close(), server.stop()]);
