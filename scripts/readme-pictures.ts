// Makes the README's pictures with the build in dist/. They go into docs/, or into the folder that is named.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { launchChromium } from '../tests/support/chromium.ts';
import { drydock, REPOSITORY } from '../tests/support/cli.ts';
import { startServer } from '../tests/support/server.ts';

const SHIP = join(REPOSITORY, 'assets/models/corvette/corvette.ase');
const [folder = join(REPOSITORY, 'docs')] = process.argv.slice(2);

async function save(picture: Buffer | string, name: string): Promise<void> {
  await sharp(picture).jpeg({ quality: 86, chromaSubsampling: '4:4:4', mozjpeg: true }).toFile(join(folder, name));
  console.log(join(folder, name));
}

async function photographWindow(): Promise<void> {
  const [server, browser] = await Promise.all([startServer([SHIP, '--skybox', 'space']), launchChromium()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
    page.setDefaultTimeout(300_000);
    await page.goto(server.url);
    await page.waitForSelector('canvas[data-revision]');
    await page.keyboard.press('Control+b');
    await page.getByText('Baked in').waitFor();
    // The baked map and the thumbnails are fetched after the status line has told of them.
    await page.waitForTimeout(2000);
    await page.waitForSelector('canvas[data-at-rest]');
    await save(await page.screenshot(), 'window.jpg');
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}

async function renderLiveries(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'drydock-pictures-'));
  try {
    const sheet = join(scratch, 'liveries.png');
    const flags = ['--livery-sheet', '--ao', '--shadows', '--size', '1400x780'];
    const { status, stderr } = await drydock(['render', SHIP, '-o', sheet, ...flags]);
    if (status !== 0) throw new Error(stderr);
    await save(sheet, 'liveries.jpg');
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

await photographWindow();
await renderLiveries();
