import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/files.ts';
import { FILES, NONE, OCHRE, openPaint, PRIMARY, SECONDARY, stripes, TEAL } from '../support/paint-window.ts';
import { TestScene } from '../support/scenes.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

test('regions follow each save, and a saved mask can take their place', async () => {
  const { page, folder, press, pick, rows, problems, showsQuarters, redrawn, quarters } = await openPaint(
    openWindow,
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

test('a click finds a moved instance among namesakes, and its vertex colour under the paint', async () => {
  const scene = new TestScene();
  const POSITION = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0];
  const mesh = scene.mesh(
    { POSITION, COLOR_0: POSITION.map((_, at) => [0, 1, 0.216][at % 3]) },
    scene.unlit(1, 0.216, 1, 1),
  );
  for (const [x, y] of [
    [-1, 0],
    [0, 0],
    [-1, -1],
  ])
    scene.add('Tile', mesh, x, y);
  scene.animate(scene.add('Tile', mesh, -1, -1, -0.1), 'translation', [-1, -1, -0.1, 0, -1, -0.1]);
  const files = { 'a.glb': await scene.write() };
  const { page, press, click, rows, showsQuarters } = await openPaint(openWindow, '--time 2', files);
  await press('Make a mask');
  await page.getByLabel('Pick by').selectOption('island');
  await click(3);
  await showsQuarters(NONE, NONE, NONE, PRIMARY);
  await page.getByLabel('Pick by').selectOption('colour');
  await click(3);
  await showsQuarters(PRIMARY, PRIMARY, PRIMARY, PRIMARY);
  const names = await rows.evaluateAll((all) => all.map((row) => row.title));
  expect(names).toEqual(['an island of Tile (4)', 'colour 0, 128, 128']);
});

test('the keyboard alone picks, and a material that is split is still isolated as one', async () => {
  const files = { ...FILES, 'a.obj': `${FILES['a.obj']}o Far\nusemtl other\nf 1/1 2/2 3/3\n` };
  files['a.mtl'] += 'newmtl other\n';
  files['a.obj'] = files['a.obj'].replace('f 1/1 2/2 3/3', 'v 0 0 -1\nv 0.1 0 -1\nv 0 0.1 -1\nf -3 -2 -1');
  const { page, press, canvas, rows, showsQuarters } = await openPaint(
    openWindow,
    '--secondary-from object:Bottom',
    files,
  );
  await press('Show only this material');
  await showsQuarters(NONE, NONE, SECONDARY, SECONDARY);
  await page.getByLabel('Pick by').selectOption('material');
  await page.mouse.move(0, 0);
  await page.keyboard.press('t');
  await expect.poll(() => canvas.getAttribute('data-region')).toBe('material:paint');
  await page.keyboard.press('Enter');
  await showsQuarters(PRIMARY, PRIMARY, PRIMARY, PRIMARY);
  await page.keyboard.press('Escape');
  await rows.first().hover();
  await expect.poll(() => canvas.getAttribute('data-region')).toBe('object:Bottom');
});

test('a thumbnail has the regions of its recipe', async () => {
  const settings = { regions: [{ team: 'primary', from: 'object:Top' }] };
  const files = { ...FILES, 'b.obj': FILES['a.obj'], 'b.obj.drydock.json': JSON.stringify({ version: 1, settings }) };
  const { page } = await openWindow('.', files);
  const pictures = () =>
    page.locator('.model-row img').evaluateAll((all: HTMLImageElement[]) => all.map(({ src }) => src));
  await expect.poll(async () => new Set(await pictures()).size).toBe(2);
});
