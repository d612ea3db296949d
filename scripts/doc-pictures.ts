// Makes the pictures of the docs with the build in dist/: all of them, or those that are named.
import { copyFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { KHRONOS_EXTENSIONS } from '@gltf-transform/extensions';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { launchChromium } from '../tests/support/chromium.ts';
import { drydock, REPOSITORY } from '../tests/support/cli.ts';
import { startServer } from '../tests/support/server.ts';
import { ROCK_MTL, rockObj } from './doc-rock.ts';

const SHIP = join(REPOSITORY, 'assets/models/corvette/corvette.ase');
const [TEAL, SAND] = ['20,120,125', '215,170,90'];
const MATT = ['--specular-color', '70,70,70', '--light-direction', '-30', '--light-altitude', '35'];
const scratch = mkdtempSync(join(tmpdir(), 'drydock-pictures-'));

async function run(...args: string[]): Promise<void> {
  const { status, stderr } = await drydock(args, scratch);
  if (status !== 0) throw new Error(stderr);
}

async function rendered(model: string, ...flags: string[]): Promise<Buffer> {
  await run('render', model, '-o', 'render.png', ...flags);
  return readFileSync(join(scratch, 'render.png'));
}

async function photographed(args: string[], act: (page: Page) => Promise<void>): Promise<Buffer> {
  const [server, browser] = await Promise.all([startServer(args, scratch), launchChromium()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
    page.setDefaultTimeout(300_000);
    await page.goto(server.url);
    await page.waitForSelector('canvas[data-revision]');
    await act(page);
    // Maps and thumbnails are fetched after the status line has told of them.
    await page.waitForTimeout(4000);
    await page.waitForSelector('canvas[data-at-rest]');
    return await page.screenshot();
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}

/** The sample ship as another tool would have made it: its colours are in its texture, and it has no mask. */
async function bareShip(): Promise<string> {
  await run('convert', SHIP, '-o', 'ship.glb', '--primary', TEAL, '--secondary', SAND, '--dirt', '0');
  const path = join(scratch, 'ship.glb');
  // glTF-Transform drops the extension that holds the mask.
  const io = new NodeIO().registerExtensions(KHRONOS_EXTENSIONS);
  await io.write(path, await io.read(path));
  const liveries = Object.entries({
    Crimson: [200, 40, 30, 240, 235, 225],
    Cobalt: [40, 90, 200, 250, 200, 40],
    Moss: [80, 120, 50, 50, 50, 55],
    Ember: [240, 130, 20, 70, 40, 110],
  }).map(([name, both]) => ({
    name,
    primary: both.slice(0, 3),
    secondary: both.slice(3),
    dirt: 0.5,
    dirtColor: [70, 58, 44],
  }));
  const { name: _, ...paint } = liveries[0];
  const regions = [
    { team: 'primary', from: TEAL },
    { team: 'secondary', from: SAND },
  ];
  writeFileSync(
    `${path}.drydock.json`,
    JSON.stringify({ version: 1, settings: { ...paint, liveries, regions, shadows: true } }),
  );
  return path;
}

const openTab = (page: Page, name: string): Promise<void> => page.getByRole('tab', { name }).click();

/** Under its own name, in a folder with none of its textures. */
function shipAlone(): string {
  const path = join(mkdtempSync(join(scratch, 'art-')), 'corvette.ase');
  copyFileSync(SHIP, path);
  return path;
}

function rock(name: string, cells: number): string {
  writeFileSync(join(scratch, 'rock.mtl'), ROCK_MTL);
  writeFileSync(join(scratch, name), rockObj(cells));
  return name;
}

const PICTURES: Record<string, () => Promise<Buffer>> = {
  window: () =>
    photographed([SHIP, '--skybox', 'space'], async (page) => {
      await page.keyboard.press('Control+b');
      await page.getByText('Baked in').waitFor();
    }),
  'paint-tab': async () => photographed([await bareShip()], (page) => openTab(page, 'Paint')),
  'missing-textures': () => photographed([shipAlone()], async () => {}),
  'bake-tab': () => {
    rock('rock_high.obj', 160);
    return photographed([rock('rock_low.obj', 8), ...MATT], async (page) => {
      await openTab(page, 'Bake');
      await page.getByRole('button', { name: 'Bake from' }).click();
      await page.getByText('Baked in').waitFor();
    });
  },
  'optimized-view': () =>
    photographed([SHIP, '--to', 'glb', '--compress', '--view', 'optimized'], async (page) => {
      await openTab(page, 'Export');
      await page.getByText('On disk').waitFor();
    }),
  'game-model': async () => {
    const sculpt = rock('rock.obj', 160);
    await run('convert', sculpt, '-o', 'rock.bin', '--triangles', '600');
    const flags = ['--size', '460x460', ...MATT];
    const pictures = [
      await rendered(sculpt, ...flags),
      await rendered('rock.bin', '--view', 'wireframe', ...flags),
      await rendered('rock.bin', ...flags),
    ];
    return sharp(pictures, { join: { across: pictures.length } })
      .png()
      .toBuffer();
  },
  budgets: async () => {
    const folder = join(scratch, 'budgeted');
    cpSync(dirname(SHIP), folder, { recursive: true });
    const settings = { maxTriangles: 5000, maxDrawCalls: 4, maxTextureMemory: '64MB' };
    writeFileSync(join(folder, 'drydock.json'), JSON.stringify({ settings }));
    const window = await photographed([join(folder, basename(SHIP))], async () => {});
    return sharp(window).extract({ left: 0, top: 42, width: 1000, height: 570 }).toBuffer();
  },
  'effect-tab': () =>
    photographed([SHIP], async (page) => {
      await openTab(page, 'Effect');
      await page.getByRole('combobox', { name: 'Effect' }).selectOption({ label: 'Toon outline' });
      await page.getByRole('button', { name: 'Show the code' }).click();
    }),
  liveries: async () => rendered(await bareShip(), '--livery-sheet', '--auto-dirt', '--size', '1400x780'),
};

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) {
    const path = join(REPOSITORY, `docs/pictures/${name}.jpg`);
    await sharp(await PICTURES[name]())
      .jpeg({ quality: 80, chromaSubsampling: '4:4:4', mozjpeg: true })
      .toFile(path);
    console.log(path);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
