import { appendFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

const painted = (red: number) => squareAse(`*MATERIAL_DIFFUSE ${red / 255} 0 0`);
const SHIP = { 'art/ship.ase': texturedSquareAse('hull.png'), 'art/hull.png': solidPng(1, 0, 0) };

const WAYS_TO_SAVE: Record<string, (path: string, bytes: Buffer) => unknown> = {
  'in place': writeFileSync,
  'by rename'(path, bytes) {
    writeFileSync(`${path}.tmp`, bytes);
    renameSync(`${path}.tmp`, path);
  },
  async 'after a delete'(path, bytes) {
    rmSync(path);
    await sleep(150);
    writeFileSync(path, bytes);
  },
  async slowly(path, bytes) {
    writeFileSync(path, '');
    for (let at = 0, step = Math.ceil(bytes.length / 5); at < bytes.length; at += step) {
      await sleep(120);
      appendFileSync(path, bytes.subarray(at, at + step));
    }
  },
};

test.each([
  ['map', 'art/hull.png', (red: number) => solidPng(red, 0, 0)],
  ['model', 'art/ship.ase', painted],
])('shows a %s however it is saved, twice over', async (_, name, contentOf) => {
  const { folder, shows, page, problems } = await openWindow('art/ship.ase --view diffuse', SHIP);
  let red = 0;
  for (const save of [...Object.values(WAYS_TO_SAVE), ...Object.values(WAYS_TO_SAVE)]) {
    await save(`${folder}/${name}`, Buffer.from(contentOf((red += 20))));
    await shows(red, 0, 0);
  }
  await expect
    .poll(() => page.getByRole('status').innerText())
    .toMatch(/Reloaded \S+ in \d+ ms \(read \d+, send \d+, GPU \d+\)/);
  expect(await problems.count()).toBe(0);
});

test('the last of many quick saves wins', async () => {
  const { folder, shows } = await openWindow('art/ship.ase --view diffuse', SHIP);
  for (let red = 1; red <= 60; red++) {
    writeFiles(folder, { 'art/hull.png': solidPng(red, 0, 0) });
    await sleep(red % 7);
  }
  await shows(60, 0, 0);
});

test('follows a folder that is deleted and made again', async () => {
  const { folder, shows, problems } = await openWindow('art/ship.ase --view diffuse', SHIP);
  for (const red of [50, 100]) {
    rmSync(`${folder}/art`, { recursive: true });
    if (red === 100) await problems.waitFor();
    writeFiles(folder, { ...SHIP, 'art/hull.png': solidPng(red, 0, 0) });
    await shows(red, 0, 0);
    writeFiles(folder, { 'art/hull.png': solidPng(red, 9, 0) });
    await shows(red, 9, 0);
  }
});

test('takes up a missing map, and a companion map, when they turn up', async () => {
  const { folder, shows, problems, press } = await openWindow('art/ship.ase --view diffuse', {
    'art/ship.ase': SHIP['art/ship.ase'],
  });
  expect(await problems.innerText()).toContain('"hull.png" was not found');
  writeFiles(folder, { 'art/textures/HULL.png': solidPng(0, 80, 0) });
  await shows(0, 80, 0);
  await problems.waitFor({ state: 'hidden' });
  await press('normals');
  writeFiles(folder, { 'art/textures/hull_n.png': solidPng(255, 128, 128) });
  await shows(255, 128, 128);
});

test('a broken save keeps the picture and shows its line, and mending it recovers', async () => {
  const { folder, shows, problems } = await openWindow('art/ship.ase --view diffuse', SHIP);
  writeFiles(folder, { 'art/ship.ase': painted(70).replace('C: 3', 'C: 9'), 'art/hull.png': 'not a picture' });
  await expect.poll(() => problems.innerText()).toMatch(/ship\.ase:21:\d+ vertex 9 is out of range.*hull\.png/s);
  await shows(1, 0, 0);
  writeFiles(folder, { 'art/ship.ase': painted(70) });
  await shows(70, 0, 0);
  await problems.waitFor({ state: 'hidden' });
});

test('a model that is broken from the start opens once it is mended', async () => {
  const { folder, shows } = await openWindow('ship.ase --view diffuse', { 'ship.ase': painted(70).slice(0, 200) });
  writeFiles(folder, { 'ship.ase': painted(70) });
  await shows(70, 0, 0);
});

test('follows the material library of an OBJ', async () => {
  const obj = 'mtllib a.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n';
  const { folder, shows } = await openWindow('a.obj --view diffuse', { 'a.obj': obj });
  for (const green of [0.2, 0.4]) {
    writeFiles(folder, { 'a.mtl': `newmtl a\nKd 0 ${green} 0\n` });
    await shows(0, 255 * green, 0);
  }
});

test('the camera and the sliders stay', async () => {
  const { page, folder, settled, redrawn } = await openWindow('art/ship.ase', {
    ...SHIP,
    'art/hull.png': solidPng(200, 200, 200),
  });
  await page.getByLabel('Altitude', { exact: true }).fill('-20');
  await page.mouse.move(400, 300);
  await page.mouse.wheel(0, -300);
  const before = await settled();
  await redrawn(() => writeFiles(folder, { 'art/ship.ase': SHIP['art/ship.ase'].replace('"Object"', '"Renamed"') }));
  expect(Buffer.compare((await settled()).data as Uint8Array, before.data as Uint8Array)).toBe(0);
  expect(await page.getByLabel('Altitude value').inputValue()).toBe('-20');
});
