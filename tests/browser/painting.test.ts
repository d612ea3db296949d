import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { FILES, NONE, OCHRE, openPaint, PRIMARY, SECONDARY, TEAL } from '../support/paint-window.ts';
import { expectColour, readPicture } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

test("clicks make regions of the artist's colours and objects, each one step of undo", async () => {
  const { page, press, canvas, rows, click, hover, quarters, showsQuarters, settled, glCalls } =
    await openPaint(openWindow);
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
