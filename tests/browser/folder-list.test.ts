import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { readPicture, solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

test('a thumbnail takes up a late map, the arrows outlast a deleted model, and a search ends with its folder', async () => {
  const { page, folder, pick, step } = await openWindow('art', {
    ...Object.fromEntries(
      ['art/a', 'art/b', 'art/c', 'other/x', 'other/y'].map((name) => [`${name}.ase`, squareAse()]),
    ),
    'art/d.ase': texturedSquareAse('late.png'),
  });
  const names = () => page.locator('.model-row span').allInnerTexts();
  const isGreen = async () => {
    const url = await page.locator('.model-row', { hasText: 'd.ase' }).locator('img').getAttribute('src');
    const [red, green] = readPicture(Buffer.from(url!.split(',')[1], 'base64')).at();
    return green > red + 50;
  };
  expect(await isGreen()).toBe(false);
  // Both come before any answer can.
  await page.evaluate(() => {
    for (const key of ['ArrowDown', 'ArrowDown']) dispatchEvent(new KeyboardEvent('keydown', { key }));
  });
  await expect.poll(() => page.title()).toContain('c.ase');
  writeFiles(folder, { 'art/late.png': solidPng(0, 255, 0) });
  await expect.poll(isGreen).toBe(true);

  for (const [deleted, key, next] of [
    ['b.ase', 'ArrowDown', 'c.ase'],
    ['d.ase', 'ArrowUp', 'c.ase'],
  ]) {
    await step(deleted);
    rmSync(`${folder}/art/${deleted}`);
    await expect.poll(names).not.toContain(deleted);
    await page.keyboard.press(key);
    await expect.poll(() => page.title()).toContain(next);
  }

  await page.getByLabel('Search the folder').fill('c.ase');
  await page.keyboard.press('Control+Shift+o');
  await pick(`${folder}/other`);
  await expect.poll(names).toEqual(['x.ase', 'y.ase']);
});
