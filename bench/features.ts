// Each feature on the command line and in the window, on a model of a usual size and on one ten times as large.
import { mkdirSync, writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { installedPath } from '../pipeline/files/installation.ts';
import { largeAse } from './support/large-ase.ts';
import { DRYDOCK, printTable, scratchFolder, sideBySide } from './support/measure.ts';
import { withWindow } from './support/window.ts';

type Action = (page: Page) => Promise<unknown>;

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
  'convert MODEL -o OUT.glb --compress',
  'convert MODEL -o OUT.glb --primary-from object:Knot0',
  'convert MODEL -o OUT.glb --auto-dirt --size 512',
  'convert MODEL -o OUT.glb --triangles 10000 --size 512',
  'convert MODEL -o OUT.glb --lods 50%,25%',
  'render MODEL -o OUT.png',
  'render MODEL -o OUT.png --effect EFFECT',
  'render MODEL -o OUT.png --livery-sheet',
  'render MODEL -o OUT.png --view optimized --to glb --compress',
];

const press = (key: string) => (page: Page) => page.keyboard.press(key);
const hideAnObject = (page: Page): Promise<void> =>
  page.getByRole('button', { name: 'Hide Knot0', exact: true }).click();

async function pickEffect(page: Page, path: string): Promise<void> {
  await page.getByRole('tab', { name: 'Effect' }).click();
  await page.getByLabel('Effect', { exact: true }).selectOption(path);
}

function savePicture(kind: string): Action {
  return async (page) => {
    await page.getByRole('button', { name: 'Save a picture' }).click();
    await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: kind }).click()]);
  };
}

function exportAs(format: string): Action {
  return async (page) => {
    await page.keyboard.press('Control+e');
    await page.getByRole('status').getByText(`Exported model.${format}`).waitFor({ timeout: 0 });
  };
}

function redrawing(action: Action): Action {
  return async (page) => {
    const before = await page.getAttribute('canvas', 'data-revision');
    await action(page);
    await page.waitForSelector(`canvas[data-revision]:not([data-revision="${before}"])`, { timeout: 0 });
  };
}

/** In this order, each from the state that the one before leaves. */
const ACTIONS: Record<string, Action> = {
  'Another view': press('5'),
  Wireframe: press('w'),
  'UV layout': press('u'),
  'Back to the final view': press('1'),
  'Hide an object': hideAnObject,
  Export: exportAs('bin'),
  Screenshot: savePicture('Screenshot'),
  'Livery sheet': savePicture('Livery sheet'),
  'Pick an effect': redrawing((page) => pickEffect(page, EFFECT)),
  'Remove it': redrawing((page) => pickEffect(page, '')),
  async 'Bake at size 512'(page) {
    await page.getByRole('tab', { name: 'Bake' }).click();
    await page.getByLabel('Size value').fill('512');
    await page.getByRole('button', { name: 'Bake', exact: true }).click();
    await page.getByText(/^Baked in/).waitFor({ timeout: 0 });
  },
  'Turn the bake off': redrawing((page) => page.locator('#ao').click()),
  'The Optimized view': redrawing(press('2')),
  'Flip to the source': press('s'),
  'Flip back': press('s'),
  'Optimized as a GLB': redrawing((page) => page.getByLabel('Format', { exact: true }).selectOption('glb')),
  'Optimized with Compress': redrawing(async (page) => {
    await page.getByRole('tab', { name: 'Export' }).click();
    await page.getByLabel('Compress').click();
  }),
  'Optimized with two levels': redrawing((page) => page.getByLabel('Levels of detail').fill('50%,25%')),
  'The next level': (page) => page.getByLabel('Level of detail').selectOption('1'),
  'Export after that': exportAs('glb'),
  'Pixel probe': press('i'),
};

/** These have a folder of 200 or 2,000 small models, ten to a subfolder. */
const FOLDER_ACTIONS: Record<string, Action> = {
  async 'Search a folder'(page) {
    await page.getByLabel('Search the folder').fill('part7 model3');
    await page.getByText(/^\d+ found$/).waitFor();
  },
  async 'Its thumbnails'(page) {
    await page.getByLabel('Search the folder').fill('model5');
    await page.waitForFunction(() => !document.querySelector('.model-row i.thumbnail'));
  },
  'Open the next model': redrawing((page) => page.locator('.model-row').nth(1).click()),
};

function writeFolder(folder: string, models: number): void {
  const text = largeAse(1, 200);
  for (let at = 0; at < models; at++) {
    const part = `${folder}/part${Math.floor(at / 10)}`;
    mkdirSync(part, { recursive: true });
    writeFileSync(`${part}/model${at % 10}.ase`, text);
  }
}

/** Until the pixels of the next frame exist. */
async function secondsFor(page: Page, action: Action): Promise<number> {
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
  writeFolder(`${folder}/many`, (objects * trianglesEach) / 100);
  const start = performance.now();
  await withWindow([`${folder}/many`], async (page) => {
    column.push((performance.now() - start) / 1000);
    for (const action of Object.values(FOLDER_ACTIONS)) column.push(await secondsFor(page, action));
  });
  columns.push(column);
}

const names = [
  ...COMMANDS.map((line) => `\`${line.replace(/ MODEL| EFFECT|OUT/g, '')}\``),
  ...Object.keys(ACTIONS),
  'Start on a folder',
  ...Object.keys(FOLDER_ACTIONS),
];
const [usual, large] = columns;
printTable(
  ['Seconds for', 'The usual size', 'Ten times', 'Growth'],
  names.map((name, at) => [name, usual[at].toFixed(2), large[at].toFixed(2), `${(large[at] / usual[at]).toFixed(1)}x`]),
);
