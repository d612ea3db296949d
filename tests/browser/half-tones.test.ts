import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drydock } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { makePng, solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

test('the window and a GLB blend an opacity map of half-tones, and follow it as it is repainted', async () => {
  const { folder, picture } = await openWindow('a.obj', {
    'a.obj': 'mtllib a.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1 4/1\n',
    'a.mtl': 'newmtl red\nKd 1 0 0\nKs 0 0 0\nmap_d o.png\n',
    // Solid, but for a row of half-tones such as an edge has.
    'o.png': makePng(64, 64, (_, y) => (y === 0 ? [100, 100, 100] : [255, 255, 255])),
  });
  // The square is red, so all green is the background's 64 that shows through it.
  const green = async () => (await picture()).at()[1];
  await expect.poll(green).toBe(0);

  writeFiles(folder, { 'o.png': solidPng(100, 100, 100) });
  await expect.poll(green).toBeGreaterThan(30);
  expect(await green()).toBeLessThan(55);
  await drydock(['convert', 'a.obj', '-o', 'a.glb'], folder);
  expect(readFileSync(`${folder}/a.glb`, 'latin1')).toContain('"alphaMode":"BLEND"');
});
