import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/files.ts';
import { highPlateObj, plateObj, smallBake } from '../support/high-to-low.ts';
import { expectColour, readPicture } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();
/** A normal of (0.6, 0, 0.8), and its mirror image. */
const [RIGHT, LEFT] = [
  [204, 128, 230],
  [51, 128, 230],
];
const RED = [255, 25, 25];

test('takes the high model on offer, and shows its detail, each map, the misses and the model itself', async () => {
  const { page, folder, press, tab, picture, pick } = await openWindow(
    'a_low.obj --view normals --camera front --ortho --flip-green',
    { 'a_low.obj': plateObj(), 'a_high.obj': highPlateObj(0.6), 'a_low.obj.drydock.json': smallBake() },
  );
  const shows = (colour: number[], across = 0.5) =>
    expect.poll(async () => expectColour((await picture()).at(across), colour, 2)).toBeUndefined();
  await tab('Bake');
  await press('Bake from a_high.obj');
  await shows(RIGHT);

  writeFiles(folder, { 'a_high.obj': highPlateObj(-0.6, { right: 0.1 }) });
  await shows(LEFT);
  await shows(RED, 0.65);
  await page.getByText(/^4\d\.\d% of the texels missed/).waitFor();
  await page.getByText(/^Red: /).waitFor();
  await press('optimized');
  await page.getByText(/^Red: /).waitFor({ state: 'hidden' });
  await press('normals');
  await page.getByLabel('Mark misses').uncheck();
  await shows([128, 128, 255], 0.65);
  await page.keyboard.press('h');
  await page.getByText('The high model, 2 triangles').waitFor();
  await shows([64, 64, 64], 0.65);
  await shows(LEFT);

  await press('AO');
  await shows([255, 255, 255]);
  await page.keyboard.press('k');
  await shows(LEFT);
  await press('Flat');
  await shows(LEFT, 0.4);

  await press('Save maps…');
  await pick(folder);
  await page.getByText('Saved 2 maps').waitFor();
  expectColour(readPicture(readFileSync(`${folder}/a_low_normal.png`)).at(0.25), LEFT);
  await press('Clear the high model');
  await shows([128, 128, 255], 0.4);
});
