import { expect, test } from 'vitest';
import { writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

test('a mirror is probed, takes a save without a new program, and has its sky again after a lost context', async () => {
  const { page, folder, settled, redrawn, glCalls } = await openWindow(
    'a.obj --camera front --ortho --skybox sky_0.png',
    {
      'a.obj': 'o Mirror\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0.5 1\nf 1/1 2/2 3/3',
      'a_BaseColor.png': solidPng(255, 255, 255),
      'a_Roughness.png': solidPng(0, 0, 0),
      'a_Metallic.png': solidPng(255, 255, 255),
      ...Object.fromEntries([0, 1, 2, 3, 4, 5].map((side) => [`sky_${side}.png`, solidPng(200, 100, 0)])),
    },
  );
  const middle = async () =>
    (await settled())
      .at()
      .slice(0, 2)
      .map((byte) => Math.round(byte / 10));
  expect(await middle()).toEqual([20, 10]);

  const { createProgram } = await glCalls();
  expect(createProgram).toBeGreaterThan(0);
  await redrawn(() => writeFiles(folder, { 'a_BaseColor.png': solidPng(255, 0, 0) }));
  expect(await middle()).toEqual([20, 0]);
  expect(await glCalls()).toMatchObject({ createProgram });

  await page.keyboard.press('i');
  await expect.poll(() => page.locator('.probe-card').innerText()).toMatch(/^Object\s+Mirror/);
  await page.keyboard.press('i');

  page.removeAllListeners('console');
  await page.locator('canvas').evaluate(async (canvas: HTMLCanvasElement) => {
    const loser = canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!;
    const happens = (name: string) =>
      new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
    loser.loseContext();
    await happens('webglcontextlost');
    loser.restoreContext();
    await happens('webglcontextrestored');
  });
  expect(await middle()).toEqual([20, 0]);
});
