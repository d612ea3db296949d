import { expect, test } from 'vitest';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

test('S flips to the source and L steps through the levels, with nothing made anew', async () => {
  const { page, settled, redrawn, glCalls, tab } = await openWindow('shape:sphere --to glb --up z --lods 10%,2%');
  const same = async (picture: { data: ArrayLike<number> }) =>
    Buffer.from((await settled()).data as Uint8Array).equals(picture.data as Uint8Array);
  const bar = page.getByRole('region', { name: 'Optimized' });
  const triangles = async () => Number(/Triangles\s+([\d,]+)/.exec(await bar.innerText())?.[1].replace(',', ''));
  const source = await settled();

  // Early, before there is an export to flip from.
  await redrawn(async () => {
    for (const key of '2ss') await page.keyboard.press(key);
  });
  const [first, all] = [await settled(), await triangles()];
  for (const share of [0.1, 0.02]) {
    await page.keyboard.press('l');
    expect(await same(first)).toBe(false);
    expect(await triangles()).toBeLessThanOrEqual(Math.ceil(share * all));
  }
  expect(await bar.getByRole('option').nth(2).innerText()).toMatch(/^LOD 2: \d+ triangles, error [\d.]+%$/);

  const before = await glCalls();
  await page.keyboard.press('s');
  expect(await same(source)).toBe(true);
  await page.keyboard.press('l');
  expect(await same(first)).toBe(true);
  const { createBuffer, createTexture, createProgram } = before;
  expect(await glCalls()).toMatchObject({ createBuffer, createTexture, createProgram });

  for (const isPlain of [false, true]) {
    await page.keyboard.press('w');
    expect([await same(first), await bar.isVisible()]).toEqual([isPlain, true]);
  }

  await tab('Export', 'Budgets');
  await page.locator('#maxTriangles').fill('500');
  await expect.poll(() => page.locator('.facts .budget.over').innerText()).toBe('Over the budget of 500');
  await page.locator('#triangles').fill('400');
  await expect.poll(() => page.locator('.facts .budget').innerText()).toMatch(/^Ships \d+ of 500$/);
  expect(await page.locator('.facts .over').count()).toBe(0);
});
