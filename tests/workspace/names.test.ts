import { expect, test } from 'vitest';
import { aseFile, aseMap, aseMaterials, aseObject, SQUARE } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

const modelNaming = (name: string) =>
  aseFile(
    aseMaterials(`*MATERIAL_NAME "${name}"\n${aseMap('MAP_DIFFUSE', `${name}.png`)}`),
    aseObject({ ...SQUARE, name, inObject: '*MATERIAL_REF 0' }),
  );

test('markup in the names of files, objects, materials and maps stays text in the page', async () => {
  const markup = `'><marquee id=planted>&amp;`;
  const file = `"${markup}.ase`;
  const { page, problems } = await openWindow('.', { [file]: modelNaming(markup), 'z.ase': modelNaming('z') });
  await expect.poll(() => problems.innerText()).toContain(`"${markup}.png" was not found`);
  expect(await page.locator('footer').innerText()).toContain(file);
  expect(await page.locator('#planted, marquee').count()).toBe(0);
});

test('control characters in a name never reach the terminal', async () => {
  const name = 'a\x1b]0;title\x07\x9b2J';
  const folder = tempFolder({
    [`art/${name}.ase`]: modelNaming(name),
    [`art/${name}.obj`]: name,
    [`art/${name}.agal`]: name,
  });
  const lines = [
    ['info', `art/${name}.ase`],
    ['info', `art/${name}.ase`, '--json'],
    ['check', 'art'],
    ['convert', 'art', '-o', 'out'],
    ['bake', `art/${name}.ase`, `art/${name}.obj`, '-o', `${name}.jpg`],
    ['effect', 'export', `art/${name}.agal`, '-o', 'out'],
  ];
  for (const { stdout, stderr } of await Promise.all(lines.map((line) => drydock(line, folder)))) {
    expect(stdout + stderr).toMatch(/^([\n\t]|\P{Cc})+$/u);
  }
});
