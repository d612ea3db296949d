import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

const painted = (red: number) => squareAse(`*MATERIAL_DIFFUSE ${red / 255} 0 0`);

test('an export says when it lags, a failed one says so each time, and a foreign file is replaced only on request', async () => {
  const { page, folder, press, problems, tab } = await openWindow('a.ase', { 'a.ase': painted(1) });
  const status = page.getByRole('status');
  const is = (text: string) => page.getByLabel('Exports').getByText(`a.bin is ${text}`).waitFor();
  await tab('Export');
  await press('Export');
  await is('up to date');
  await page.getByLabel('Scale').fill('2');
  await is('out of date');
  expect(await page.getByRole('button', { name: 'Export', exact: true }).getAttribute('title')).toBe(
    'a.bin is out of date',
  );
  await press('Export');
  await is('up to date');

  writeFiles(folder, { 'a.ase': 'junk' });
  await is('from an earlier save');
  await problems.waitFor();
  expect(await status.innerText()).toBe('');
  for (let round = 0; round < 2; round++) {
    await press('Close the problems');
    await press('Export');
    await problems.waitFor();
    expect(await status.innerText()).toBe('a.ase was not exported');
  }
  writeFiles(folder, { 'a.ase': painted(2) });
  await is('out of date');
  await problems.waitFor({ state: 'hidden' });
  expect(await status.innerText()).not.toContain('not exported');

  const retouched = Buffer.concat([readFileSync(`${folder}/a.bin`), Buffer.from('mine')]);
  writeFiles(folder, { 'a.bin': retouched });
  await press('Export');
  await problems.getByText('Replace overwrites it').waitFor();
  expect(readFileSync(`${folder}/a.bin`)).toEqual(retouched);
  await press('Replace a.bin');
  await is('up to date');
  await problems.waitFor({ state: 'hidden' });
  rmSync(`${folder}/a.bin`);
  await is('missing');
  await press('Forget a.bin');
  await page.getByLabel('Exports').waitFor({ state: 'hidden' });
});

test('an error goes once its settings file or its distance is mended', async () => {
  const { page, folder, press, problems, tab } = await openWindow('a.ase', {
    'a.ase': painted(1),
    'a.ase.drydock.json': '{',
  });
  await press('Save');
  await problems.getByText('saving would overwrite').waitFor();
  writeFiles(folder, { 'a.ase.drydock.json': '{"version": 1, "settings": {"dirt": 0.9, "size": 64}}' });
  await problems.waitFor({ state: 'hidden' });
  expect(await page.getByLabel('Dirt value').inputValue()).toBe('0.9');

  await tab('Bake', 'Fine tuning');
  await page.getByLabel('Min distance').fill('50%');
  await press('Bake');
  await problems.locator('.error', { hasText: 'distance' }).waitFor();
  await page.getByLabel('Min distance').fill('1%');
  await problems.waitFor({ state: 'hidden' });
});

test('the folder is exported alike whichever model is on show, and a broken one cannot be exported', async () => {
  const files = { 'a.ase': painted(1), 'b.ase': painted(2), 'c.ase': 'junk' };
  const { page, folder, press, step, whyNot, tab } = await openWindow('.', files);
  await page.getByLabel('Format', { exact: true }).selectOption('glb');
  await tab('Export');
  await press('Export the folder');
  await page.getByText(/^Exported 2 models/).waitFor();
  await step('b.ase');
  await press('Export the folder');
  await page.getByText('2 up to date').waitFor();
  expect(readdirSync(`${folder}/export`).filter((name) => !name.startsWith('.'))).toEqual(['a.glb', 'b.bin']);
  await page.getByText('3 models').waitFor();

  await page.locator('.model-row', { hasText: 'c.ase' }).click();
  await expect.poll(() => whyNot('Export')).toBe('c.ase cannot be read.');
});

test('what an export says outlasts a step to another model', async () => {
  const { page, folder, press, step, problems } = await openWindow('.', { 'a.ase': painted(1), 'b.ase': painted(2) });
  await press('Export');
  await page.getByText('Exported a.bin').waitFor();
  await step('b.ase');
  expect(await page.getByRole('status').innerText()).toContain('Exported a.bin');

  await step('a.ase');
  writeFiles(folder, { 'a.bin': 'mine' });
  await press('Export');
  await problems.getByText('Replace overwrites it').waitFor();
  await step('b.ase');
  await press('Replace a.bin');
  await page.getByText('Exported a.bin').waitFor();
});

test('a drop reaches its model, Save and Export, however soon the next keys come', async () => {
  const model = texturedSquareAse('gone.png');
  const { page, folder, drop, tab } = await openWindow('.', { 'a.ase': model, 'b.ase': model });
  let finishUpload = () => {};
  const uploaded = new Promise<void>((resolve) => (finishUpload = resolve));
  await page.route(/\?name=/, (route) => uploaded.then(() => route.continue()));
  await drop('canvas', { 'gone.png': solidPng(0, 90, 0) });
  for (const key of ['Control+s', 'Control+e']) await page.keyboard.press(key);
  finishUpload();
  await tab('Export');
  await page.getByLabel('Exports').getByText('a.bin is up to date').waitFor();
  expect(readFileSync(`${folder}/a.ase.drydock.json`, 'utf8')).toContain('gone.png');
  expect(JSON.parse((await drydock(['info', 'a.bin', '--json'], folder)).stdout).diagnostics).toEqual([]);
});
