import { expect, test } from 'vitest';
import { flatEffect } from '../effects/flat-effect.ts';
import { squareAse } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

test('tabs answer to keys, come forward for an effect or a refusal unless one is typed in, and outlast a reload', async () => {
  const { page, folder, tab, drop, redrawn, problems } = await openWindow('.', {
    'a.ase': squareAse(),
    'b.ase': squareAse(),
  });
  const chosen = page.getByRole('tab', { selected: true });
  const isOn = (name: string) => expect.poll(() => chosen.innerText()).toBe(name);
  const hasFocus = (selector: string) => page.locator(`${selector}:focus`).count();

  await chosen.focus();
  for (const [key, name] of Object.entries({ ArrowLeft: 'Export', ArrowRight: 'Look', End: 'Export', Home: 'Look' })) {
    await page.keyboard.press(key);
    await isOn(name);
    expect(await hasFocus('[aria-selected=true]')).toBe(1);
  }
  await page.keyboard.press('.');
  await isOn('Paint');

  await page.getByLabel('Name of the livery').fill('Nig');
  await redrawn(() => drop('canvas', { 'one.agal': flatEffect(0.2) }));
  await page.getByTitle('An effect is on').waitFor();
  await isOn('Paint');
  await page.locator('canvas').focus();
  await drop('canvas', { 'two.agal': flatEffect(0.4) });
  await isOn('Effect');
  expect([await hasFocus('canvas'), await page.getByLabel('Name of the livery').inputValue()]).toEqual([1, 'Nig']);

  await tab('Bake');
  await page.reload();
  await page.getByTitle('An effect is on').waitFor();
  await isOn('Bake');

  await page.keyboard.press('Control+e');
  await page.getByText('Exported a.bin').waitFor();
  await isOn('Bake');
  writeFiles(folder, { 'a.bin': 'mine' });
  await page.keyboard.press('Control+e');
  await problems.waitFor();
  await isOn('Export');
  expect([await chosen.getAttribute('title'), await page.title()]).toEqual([
    'A file is in the way',
    'a.ase • – Drydock',
  ]);
});

test('the window works in a browser that keeps no site data', async () => {
  const { page, tab } = await openWindow('a.ase', { 'a.ase': squareAse() });
  await page.addInitScript(() =>
    Object.defineProperty(window, 'sessionStorage', {
      get() {
        throw new DOMException('Access is denied for this document.', 'SecurityError');
      },
    }),
  );
  await page.reload();
  await tab('Paint');
  await expect.poll(() => page.getByRole('tab', { selected: true }).innerText()).toBe('Paint');
});
