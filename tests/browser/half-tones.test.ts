import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { aseMap, squareAse } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { makePng, solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

test('the window and a GLB blend an opacity map of half-tones, and follow it as it is repainted', async () => {
  const { folder, picture } = await openWindow('a.ase', {
    'a.ase': squareAse(`*MATERIAL_DIFFUSE 1 0 0\n*MATERIAL_SPECULAR 0 0 0\n${aseMap('MAP_OPACITY', 'o.png')}`),
    // Solid, but for a row of half-tones such as an edge has.
    'o.png': makePng(64, 64, (_, y) => (y === 0 ? [100, 100, 100] : [255, 255, 255])),
  });
  // The square is red, so all green is the background's 64 that shows through it.
  const green = async () => (await picture()).at()[1];
  await expect.poll(green).toBe(0);

  writeFiles(folder, { 'o.png': solidPng(100, 100, 100) });
  await expect.poll(green).toBeGreaterThan(30);
  expect(await green()).toBeLessThan(55);
  await drydock(['convert', 'a.ase', '-o', 'a.glb'], folder);
  expect(readFileSync(`${folder}/a.glb`, 'latin1')).toContain('"alphaMode":"BLEND"');
});
