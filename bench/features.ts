// Each feature on the command line and in the window, on a model of a usual size and on one ten times as large.
import { mkdirSync, writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { installedPath } from '../main/files/installation.ts';
import { largeAse } from './support/large-ase.ts';
import { DRYDOCK, printTable, scratchFolder, sideBySide } from './support/measure.ts';
import { withWindow } from './support/window.ts';

const SIZES = [
  [20, 1000],
  [200, 1000],
];
const EFFECT = installedPath('assets/effects/toon-outline.effect');

const COMMANDS = [
  'info MODEL',
  'check MODEL',
  'convert MODEL -o OUT.bin',
  'convert MODEL -o OUT.glb',
  'convert MODEL -o OUT.bin --fix-t-junctions',
  'convert MODEL -o OUT.bin --ao --size 512',
  'render MODEL -o OUT.png',
  'render MODEL -o OUT.png --effect EFFECT',
  'render MODEL -o OUT.png --livery-sheet',
];

const press = (key: string) => (page: Page) => page.keyboard.press(key);
const hideAnObject = (page: Page): Promise<void> =>
  page.getByRole('button', { name: 'Hide Knot0', exact: true }).click();

/** In this order, each from the state that the one before leaves. */
const ACTIONS: Record<string, (page: Page) => Promise<unknown>> = {
  'Another view': press('5'),
  Wireframe: press('w'),
  'UV layout': press('u'),
  'Back to the final view': press('1'),
  'Hide an object': hideAnObject,
  'Pixel probe': press('i'),
  async Export(page) {
    await page.keyboard.press('Control+e');
    await page.getByText(/^Exported/).waitFor();
  },
};

/** Until the pixels of the next frame exist. */
async function secondsFor(page: Page, action: (page: Page) => Promise<unknown>): Promise<number> {
  const settle = (): Promise<void> =>
    page.locator('canvas').evaluate(async (canvas: HTMLCanvasElement) => {
      await new Promise(requestAnimationFrame);
      const gl = canvas.getContext('webgl2');
      gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    });
  await settle();
  const start = performance.now();
  await action(page);
  await settle();
  return (performance.now() - start) / 1000;
}

const columns: number[][] = [];
for (const [objects, trianglesEach] of SIZES) {
  const folder = scratchFolder();
  mkdirSync(`${folder}/art`);
  const model = `${folder}/art/model.ase`;
  writeFileSync(model, largeAse(objects, trianglesEach));
  const argumentsOf = (line: string): string[] =>
    line
      .split(' ')
      .map((word) => word.replace('MODEL', model).replace('OUT', `${folder}/out`).replace('EFFECT', EFFECT));
  const column = sideBySide(
    COMMANDS.map((line) => [...DRYDOCK, ...argumentsOf(line)]),
    2,
  ).map(({ seconds }) => seconds);
  await withWindow([model], async (page) => {
    for (const action of Object.values(ACTIONS)) column.push(await secondsFor(page, action));
  });
  columns.push(column);
}

const names = [...COMMANDS.map((line) => `\`${line.replace(/ MODEL| EFFECT|OUT/g, '')}\``), ...Object.keys(ACTIONS)];
const [usual, large] = columns;
printTable(
  ['Seconds for', '20,000 triangles', '200,000', 'Growth'],
  names.map((name, at) => [name, usual[at].toFixed(2), large[at].toFixed(2), `${(large[at] / usual[at]).toFixed(1)}x`]),
);
