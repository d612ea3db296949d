import { existsSync, readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { squareAse } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

const holds = (page: Page, label: string, text: string) =>
  expect.poll(() => page.getByLabel(label, { exact: true }).inputValue()).toBe(text);
const lists = (page: Page, ...liveries: string[]) =>
  expect.poll(() => page.locator('.livery-row').allInnerTexts()).toEqual(liveries);
const savedSettings = (model: string) => JSON.parse(readFileSync(`${model}.drydock.json`, 'utf8')).settings;

test('a drag, a typed value and a click are each one step of undo and redo', async () => {
  const { page, press, whyNot, tab } = await openWindow('a.ase', { 'a.ase': squareAse() });
  expect(await whyNot('Undo')).toBe('There is nothing to undo.');
  await tab('Paint');
  const { x, y, width, height } = (await page.getByLabel('Dirt', { exact: true }).boundingBox())!;
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 5 });
  await page.mouse.up();
  await page.getByLabel('Name of the livery').fill('Slip');
  await page.keyboard.press('Enter');
  await lists(page, 'Slip');
  await page.keyboard.press('Control+z');
  await lists(page);
  await press('Keep');
  await page.getByLabel('Primary red').selectText();
  await page.keyboard.type('123');

  await page.keyboard.press('Control+z');
  await holds(page, 'Primary red', '200');
  await lists(page, 'Livery 1');
  await page.keyboard.press('Control+z');
  await lists(page);
  await holds(page, 'Dirt value', '1');
  await page.keyboard.press('Control+z');
  await holds(page, 'Dirt value', '0.35');
  expect([await whyNot('Undo'), await page.title()]).toEqual(['There is nothing to undo.', 'a.ase – Drydock']);

  for (const key of ['Control+Shift+z', 'Control+y']) await page.keyboard.press(key);
  await press('Redo');
  await holds(page, 'Primary red', '123');
  await holds(page, 'Dirt value', '1');
  await lists(page, 'Livery 1');
  expect(await whyNot('Redo')).toBe('There is nothing to redo.');
});

test('two tabs agree, and a change to the saved file merges with their edits', async () => {
  const { page, folder, press, secondTab, tab } = await openWindow('a.ase', { 'a.ase': squareAse() });
  const other = await secondTab();
  await tab('Paint');
  await other.tab('Paint');
  await press('Keep');
  await other.page.getByLabel('Primary red').fill('7');
  await lists(other.page, 'Livery 1');
  await holds(page, 'Primary red', '7');
  await press('Save');
  await other.page.getByText('Saved a.ase').waitFor();
  expect(savedSettings(`${folder}/a.ase`)).toMatchObject({ primary: [7, 60, 40], liveries: [{ name: 'Livery 1' }] });

  await other.press('Keep');
  await lists(page, 'Livery 1', 'Livery 2');
  const saved = JSON.parse(readFileSync(`${folder}/a.ase.drydock.json`, 'utf8'));
  writeFiles(folder, {
    'a.ase.drydock.json': JSON.stringify({ ...saved, settings: { ...saved.settings, dirt: 0.9 } }),
  });
  for (const each of [page, other.page]) {
    await holds(each, 'Dirt value', '0.9');
    await lists(each, 'Livery 1', 'Livery 2');
  }
});

test('unsaved edits are marked, outlast a restart in the same tab, and are reverted or saved together', async () => {
  const files = { 'a.ase': squareAse(), 'b.ase': squareAse(), 'c.ase': squareAse() };
  const { page, folder, press, step, stop, startAgain, tab } = await openWindow('.', files);
  const marks = (...names: string[]) =>
    expect.poll(() => page.locator('.model-row:has([aria-label=unsaved]) span').allInnerTexts()).toEqual(names);
  const choose = async (item: RegExp) => {
    await press('Unsaved edits');
    await page.getByRole('navigation').getByRole('button', { name: item }).click();
  };
  await tab('Paint');
  await press('Keep');
  await step('b.ase');
  await lists(page);
  await page.getByLabel('Dirt value').fill('0.8');
  await marks('a.ase', 'b.ase');

  await stop();
  await page.getByText('your edits are kept. Start it again: this tab comes back').waitFor();
  await Promise.all([page.waitForEvent('load'), startAgain()]);
  await expect.poll(() => page.title()).toBe('b.ase • – Drydock');
  await holds(page, 'Dirt value', '0.8');
  await step('a.ase');
  await lists(page, 'Livery 1');
  await marks('a.ase', 'b.ase');

  await choose(/^Revert this model/);
  await lists(page);
  await marks('b.ase');
  await press('Undo');
  await marks('a.ase', 'b.ase');
  await choose(/^Save all/);
  await marks();
  expect(savedSettings(`${folder}/a.ase`).liveries).toHaveLength(1);
  expect(savedSettings(`${folder}/b.ase`).dirt).toBe(0.8);
  expect(existsSync(`${folder}/c.ase.drydock.json`)).toBe(false);

  await press('Keep');
  await choose(/^Revert all/);
  await lists(page, 'Livery 1');
  await marks();
});

test('three objects with Fog on one look the same after the other effects, Save and a restart', async () => {
  const files = { 'a.ase': squareAse(), 'b.ase': squareAse(), 'c.ase': squareAse() };
  const { page, press, redrawn, settled, stop, startAgain, tab } = await openWindow('a.ase', files);
  const picker = page.getByRole('dialog');
  await tab('Effect');
  await press('Add an object');
  await picker.getByText('b.ase').click();
  await picker.getByText('c.ase').click({ modifiers: ['Control'] });
  await picker.getByRole('button', { name: 'Open' }).click();
  await holds(page, 'Object', '2');
  const wear = (label: string) => redrawn(() => page.getByLabel('Effect', { exact: true }).selectOption({ label }));
  await wear('Fog');
  await page.getByLabel(/fog colour.* red$/i).fill('250');
  const before = await settled();

  await wear('Toon outline');
  await wear('Fog');
  await press('Save');
  await page.getByText('Saved a.ase').waitFor();
  expect(Buffer.compare((await settled()).data as Uint8Array, before.data as Uint8Array)).toBe(0);
  await stop();
  await Promise.all([page.waitForEvent('load'), startAgain()]);
  await page.waitForSelector('canvas[data-revision]');
  expect(Buffer.compare((await settled()).data as Uint8Array, before.data as Uint8Array)).toBe(0);
});
