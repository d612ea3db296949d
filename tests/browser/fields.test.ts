import { readFileSync } from 'node:fs';
import type { Locator } from 'playwright-core';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { squareAse } from '../support/ase.ts';
import { readPicture } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

/** Key by key, so that each prefix is seen. Gives what the field then holds. */
async function type(field: Locator, text: string, last = 'Enter'): Promise<string> {
  await field.selectText();
  await field.pressSequentially(text);
  await field.press(last);
  return field.inputValue();
}

test('a field takes a whole value or none, says why, and is undone by Esc', async () => {
  const { page, press, tab } = await openWindow('a.ase --primary 10.5,20.25,30', { 'a.ase': squareAse('') });
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const messages = () => page.locator('.field-message:visible').allInnerTexts();
  await tab('Export');
  expect(await type(field('Scale'), '2,54')).toBe('2.54');
  expect(await type(field('Scale'), '77', 'Escape')).toBe('2.54');
  await field('Levels of detail').click();
  await page.keyboard.type('50%');
  expect(await field('Levels of detail').inputValue()).toBe('50%');
  await tab('Paint');
  expect(await type(field('Dirt value'), '0,5')).toBe('0.5');
  await tab('Bake');
  expect(await type(field('Max distance'), '2,5%')).toBe('2.5%');
  expect(await messages()).toEqual([]);

  await tab('Look');
  expect(await type(field('Altitude value'), '120', 'Tab')).toBe('50');
  expect(await messages()).toEqual(['"120" was not taken. This must be a number from -90 to 90.']);
  await field('Altitude').fill('20');
  expect(await messages()).toEqual([]);
  await tab('Bake');
  expect(await type(field('Rays value'), '5000')).toBe('512');
  expect(await type(field('Rays value'), '1,000')).toBe('512');

  await tab('Paint');
  const primary = () => Promise.all(['red', 'green', 'blue'].map((name) => field(`Primary ${name}`).inputValue()));
  await type(field('Primary green'), '1,2,3', 'Escape');
  await type(field('Primary blue'), '7,5');
  expect(await primary()).toEqual(['10.5', '20.25', '7.5']);
  await field('Primary').fill('#0b1440');
  expect(await primary()).toEqual(['10.5', '20.25', '64']);

  await press('Save a picture');
  await type(field('Pixels'), '30x20');
  expect(await type(field('Pixels'), '50x50', 'Escape')).toBe('30x20');
  expect(await type(field('Pixels'), '20000x10000')).toBe('30x20');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Screenshot')]);
  expect(readPicture(readFileSync(await download.path()))).toMatchObject({ width: 30, height: 20 });

  await press('Save a picture');
  await type(field('Frames'), '3');
  const [turntable] = await Promise.all([page.waitForEvent('download'), press('Turntable')]);
  expect(await sharp(readFileSync(await turntable.path())).metadata()).toMatchObject({
    pages: 3,
    width: 30,
    height: 20,
  });
});

test('the message of a field moves nothing when the field is left, and ends with its model', async () => {
  const { page, step } = await openWindow('.', { 'a.ase': squareAse(), 'b.ase': squareAse() });
  const below = page.getByLabel('Light red');
  await page.getByLabel('Altitude value').fill('120');
  const before = await below.boundingBox();
  await page.getByLabel('Altitude value').blur();
  expect(await below.boundingBox()).toEqual(before);
  expect(await page.locator('.field-message').count()).toBe(1);
  await step('b.ase');
  expect(await page.locator('.field-message').count()).toBe(0);
});
