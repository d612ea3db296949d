import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drydock } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { expectColour, makePng, readPicture } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();
const [TEAL, OCHRE] = [
  [20, 140, 130],
  [190, 150, 40],
];
const [NONE, PRIMARY, SECONDARY] = [
  [0, 0, 0],
  [255, 0, 0],
  [0, 255, 0],
];

/** Large enough for a draft. */
const stripes = (left: number[], right: number[]) => makePng(640, 8, (x) => (x < 320 ? left : right));
const square = (bottom: number) =>
  [`-1 ${bottom}`, `1 ${bottom}`, `1 ${bottom + 1}`, `-1 ${bottom + 1}`].map((corner) => `v ${corner} 0\n`).join('') +
  'usemtl paint\nf -4/1 -3/2 -2/3 -1/4\n';
/** Two objects, one above the other, that share all of one map. */
const FILES = {
  'a.obj': `mtllib a.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\no Top\n${square(0)}o Bottom\n${square(-1)}`,
  'a.mtl': 'newmtl paint\nmap_Kd a.png\n',
  'a.png': stripes(TEAL, OCHRE),
};
/** Top left, top right, bottom left and bottom right. */
const QUARTERS = [0.42, 0.58].flatMap((down) => [0.35, 0.65].map((across) => [across, down]));

async function openPaint(flags = '') {
  const window = await openWindow(`a.obj --view misc --camera front ${flags}`, FILES);
  const { page, picture, tab } = window;
  await tab('Paint');
  const canvas = page.getByLabel('Viewport', { exact: true });
  const { width, height } = (await canvas.boundingBox())!;
  const placeOf = (quarter: number) => ({ x: width * QUARTERS[quarter][0], y: height * QUARTERS[quarter][1] });
  const quarters = () => picture().then(({ at }) => QUARTERS.map(([across, down]) => at(across, down)));
  return {
    ...window,
    canvas,
    quarters,
    rows: page.getByRole('list', { name: 'Regions' }).getByRole('listitem'),
    hover: (quarter: number) => canvas.hover({ position: placeOf(quarter) }),
    click: (quarter: number, ...modifiers: 'Alt'[]) => canvas.click({ position: placeOf(quarter), modifiers }),
    showsQuarters: (...colours: number[][]) => expect.poll(quarters).toEqual(colours),
  };
}

test("clicks make regions of the artist's colours and objects, each one step of undo", async () => {
  const { page, press, canvas, rows, click, hover, quarters, showsQuarters, settled, glCalls } = await openPaint();
  await press('Make a mask');
  await hover(0);
  await expect.poll(() => canvas.getAttribute('data-region')).toBe(TEAL.join());
  await settled();
  expect((await quarters()).map((colour) => colour[0] > 0)).toEqual([true, false, true, false]);
  await click(0);
  await showsQuarters(PRIMARY, NONE, PRIMARY, NONE);

  // The second comes before the first is done, and neither picks the white that is now on show.
  await page.keyboard.press('x');
  await click(2);
  await page.getByLabel('Pick by').selectOption('object');
  await click(1, 'Alt');
  await showsQuarters(NONE, NONE, SECONDARY, NONE);
  expect(await rows.evaluateAll((all) => all.map((row) => row.title))).toEqual(['colour 20, 140, 130', 'object Top']);

  await page.mouse.down();
  await page.mouse.move(420, 300);
  await page.mouse.up();
  await page.keyboard.press('Escape');
  await press('front');
  await settled();
  await click(3);
  expect(await rows.count()).toBe(2);
  await page.keyboard.press('Control+z');
  await showsQuarters(SECONDARY, NONE, SECONDARY, NONE);

  await page.keyboard.press('1');
  const [before, calls, revision] = [await settled(), await glCalls(), await canvas.getAttribute('data-revision')];
  await page.getByLabel('Secondary red').fill('250');
  expect((await settled()).at(0.35, 0.42)[0]).toBeGreaterThan(before.at(0.35, 0.42)[0] + 80);
  expect(await glCalls()).toMatchObject({ createTexture: calls.createTexture, createProgram: calls.createProgram });
  expect(await canvas.getAttribute('data-revision')).toBe(revision);
});

test('regions follow each save, and a saved mask can take their place', async () => {
  const { page, folder, press, pick, rows, problems, showsQuarters, redrawn, quarters } = await openPaint(
    `--primary-from ${TEAL.join()} --secondary-from material:pant`,
  );
  expect(await quarters()).toEqual([PRIMARY, NONE, PRIMARY, NONE]);
  await rows.getByLabel('It matches nothing').waitFor();
  await page.getByRole('button', { name: '1 problem' }).waitFor();
  await press('Remove material pant');
  await page.getByRole('button', { name: 'No problems' }).waitFor();

  await redrawn(() => writeFiles(folder, { 'a.png': stripes(OCHRE, TEAL) }));
  expect(await quarters()).toEqual([NONE, PRIMARY, NONE, PRIMARY]);
  writeFiles(folder, { 'a.png': 'broken' });
  await problems.waitFor();
  await page.getByLabel('Team of colour').selectOption('secondary');
  await showsQuarters(NONE, SECONDARY, NONE, SECONDARY);
  await redrawn(() => writeFiles(folder, FILES));

  await press('Save mask…');
  await pick(folder);
  await press('Use the saved mask');
  await expect.poll(() => rows.count()).toBe(0);
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(['a_misc.png', 'a.livery.gdshader']));
  expect(await page.getByLabel('Whiten').isChecked()).toBe(true);
  writeFiles(folder, { 'a_misc.png': stripes(PRIMARY, SECONDARY) });
  await showsQuarters(PRIMARY, SECONDARY, PRIMARY, SECONDARY);
  await page.keyboard.press('Control+z');
  await expect.poll(() => rows.count()).toBe(1);
});

test('render waits for the paint, and shows the colour that was asked for over teal', async () => {
  const folder = tempFolder(FILES);
  const light = '--ambient-color 255,255,255 --light-color 0,0,0 --camera front --size 64x64';
  const line = `render a.obj -o out.png --primary-from ${TEAL.join()} --unpainted object:Top --primary 200,0,0 ${light}`;
  expect(await drydock(line.split(' '), folder)).toMatchObject({ status: 0 });
  const { at } = readPicture(readFileSync(`${folder}/out.png`));
  expectColour(at(0.35, 0.42), TEAL);
  expectColour(at(0.35, 0.58), [200, 0, 0], 8);
  expectColour(at(0.65, 0.58), OCHRE);
});
