import { expect, test } from 'vitest';
import { writeFiles } from '../support/files.ts';
import { makePng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

/** Black but for its middle half, which is what the front camera looks at. */
const panorama = (red: number) => ({ 'sky.png': makePng(32, 16, (x) => [x >= 8 && x < 24 ? red : 0, 0, 0]) });

test('a panorama shows each save, and outlives a broken one', async () => {
  const { folder, picture, problems } = await openWindow('shape:cube --camera front --skybox sky.png', panorama(100));
  const corner = async () => (await picture()).at(0.1, 0.1);
  await expect.poll(corner).toEqual([100, 0, 0]);
  writeFiles(folder, { 'sky.png': 'broken' });
  await expect.poll(() => problems.innerText()).toContain('not an image');
  expect(await corner()).toEqual([100, 0, 0]);
  writeFiles(folder, panorama(200));
  await expect.poll(corner).toEqual([200, 0, 0]);
});
