import { rmSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { linearToSrgb, srgbToLinear } from '../../core/model/colour.ts';
import { convert } from '../../pipeline/index.ts';
import { aseMap, squareAse } from '../support/ase.ts';
import { launchChromium } from '../support/chromium.ts';
import { tga } from '../support/image-files.ts';
import { BACKGROUND, expectColour, makePng, readPicture, solidPng } from '../support/pictures.ts';
import { EXAMPLES, projectWith } from './consumer.ts';
import { DRAW, openPlainPage, type Drawn } from './plain-page.ts';

const browser = await launchChromium();
afterAll(() => browser.close());

/** From the top left, row by row. */
const quarters = (...colours: number[][]) => makePng(16, 16, (x, y) => colours[(x >> 3) + 2 * (y >> 3)]);
const QUARTERS = [
  [0.25, 0.25],
  [0.75, 0.25],
  [0.25, 0.75],
  [0.75, 0.75],
];
const [BLACK, WHITE, GREY] = [0, 255, 128].map((value) => [value, value, value]);

/** three.js mirrors 4% of the light from all round, and paints the rest. */
const lit = (colour: number[], share = 1) =>
  colour.map((value) => Math.round(255 * linearToSrgb(share * (0.04 + 0.96 * srgbToLinear(value / 255)))));

async function pageFor(folder: string) {
  const { page, said } = await openPlainPage(browser, folder);
  async function draw(url: string, options = {}) {
    const call = `import('/draw.js').then(({ draw }) => draw(...${JSON.stringify([url, options])}))`;
    const { png, diagnostics } = await page.evaluate<Drawn>(call);
    return { ...readPicture(Buffer.from(png, 'base64')), diagnostics };
  }
  return { page, said, draw };
}

test('maps beside the file, embedded or packed give the colours worked out on paper, and so does the example', async () => {
  const folder = projectWith({
    'draw.js': DRAW,
    'example.js': EXAMPLES.find((code) => code.includes('BinLoader'))!,
    'a.ase': squareAse(),
    'my maps/hull #1.png': quarters(WHITE, [255, 0, 255], WHITE, WHITE),
    'team.png': quarters([255, 0, 0], BLACK, [0, 0, 255], BLACK),
    'shade.png': quarters(WHITE, GREY, WHITE, WHITE),
    'holes.png': quarters(WHITE, WHITE, WHITE, [255, 255, 255, 0]),
  });
  const slots = { diffuse: 'my maps/hull #1', misc: 'team', ao: 'shade', opacity: 'holes' };
  const map = Object.entries(slots).map(([slot, name]) => `${slot}=${folder}/${name}.png`);
  const forms = { 'ship.bin': {}, 'out/embedded.bin': { embed: true }, 'out/packed.bin': { optimizeTextures: true } };
  const { page, said, draw } = await pageFor(folder);
  for (const [name, options] of Object.entries(forms)) {
    await convert(`${folder}/a.ase`, `${folder}/${name}`, { map, ...options });
    const { at } = await draw(name, { paint: { primary: [0, 200, 100], dirt: 1, dirtColor: [180, 150, 120] } });
    const expected = [lit([0, 200, 100]), lit([255, 0, 255], 0.5), [180, 150, 120], BACKGROUND];
    QUARTERS.forEach(([x, y], quarter) => expectColour(at(x, y), expected[quarter], 6));
  }
  await page.evaluate(`import('/example.js').then(() => new Promise(requestAnimationFrame))`);
  expect([await page.locator('canvas').count(), said]).toEqual([1, []]);
});

test('a TGA is tiled the right way up, a grey bump map tilts the light, and a lost map is a warning', async () => {
  const folder = projectWith({
    'draw.js': DRAW,
    'tiled.ase': squareAse(aseMap('MAP_DIFFUSE', 'a.tga', '*UVW_V_TILING 2')),
    'a.tga': tga(
      [
        [255, 0, 0, 255],
        [255, 0, 0, 255],
        [0, 0, 255, 255],
        [0, 0, 255, 255],
      ].map((row) => [row]),
      24,
      true,
      false,
    ),
    'bumped.ase': squareAse(aseMap('MAP_BUMP', 'ridge.png') + aseMap('MAP_DIFFUSE', 'gone.png')),
    'ridge.png': makePng(16, 16, (_, y) => Array(3).fill(255 - 32 * Math.abs(y - 7.5))),
    'gone.png': solidPng(1, 2, 3),
  });
  await convert([`${folder}/tiled.ase`, `${folder}/bumped.ase`], folder);
  rmSync(`${folder}/gone.png`);
  const { draw } = await pageFor(folder);
  const tiled = await draw('tiled.bin');
  // Max tiles about the middle of the map, so the picture starts half way down it.
  [1, 3, 5, 7].forEach((eighth, at) =>
    expectColour(tiled.at(0.5, eighth / 8), lit(at % 2 ? [255, 0, 0] : [0, 0, 255]), 6),
  );

  const { at, diagnostics } = await draw('bumped.bin', { sun: [0, 1, 0.1] });
  expect(at(0.5, 0.25)[0]).toBeGreaterThan(at(0.5, 0.75)[0] + 15);
  expect(diagnostics).toMatchObject([{ severity: 'warning', file: './gone.png' }]);
});
