import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { flatEffect } from '../effects/flat-effect.ts';
import { aseFile, aseMap, aseMaterials, aseObject, SQUARE, squareAse, texturedSquareAse } from '../support/ase.ts';
import { slidingSquare } from '../support/built-models.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { makePng, readPicture, solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

const painted = (red: number) => squareAse(`*MATERIAL_DIFFUSE ${red / 255} 0 0`);
const SHIP = { 'ship.ase': texturedSquareAse('hull.png'), 'hull.png': solidPng(10, 0, 0) };

test('the folder browser draws thumbnails, searches, and follows 5,000 files as they come and go', async () => {
  const many = Object.fromEntries(
    Array.from({ length: 5000 }, (_, at) => [`set ${at % 50}/part ${at}.ase`, painted(200)]),
  );
  const { page, folder, shows } = await openWindow('. --view diffuse', many);
  const rows = page.getByRole('list', { name: 'Models' }).getByRole('button');
  await page.getByText('5,000 models').waitFor();
  expect(await rows.count()).toBeLessThan(10);
  const thumbnail = await rows.first().locator('img').getAttribute('src');
  expect(readPicture(Buffer.from(thumbnail!.split(',')[1], 'base64')).at()[0]).toBeGreaterThan(100);

  await page.getByLabel('Search the folder').fill('FRESH set');
  const names = () => rows.locator('span').allInnerTexts();
  writeFiles(folder, { 'set 7/new/fresh.ase': painted(30) });
  await expect.poll(names).toEqual(['fresh.ase']);
  renameSync(`${folder}/set 7/new/fresh.ase`, `${folder}/set 7/fresher.ase`);
  await expect.poll(names).toEqual(['fresher.ase']);
  await page.keyboard.press('Enter');
  await shows(30, 0, 0);
  rmSync(`${folder}/set 7/fresher.ase`);
  await expect.poll(names).toEqual([]);
});

test('the scene tree hides and isolates, and that outlasts a reload', async () => {
  const layer = (name: string, y: number, reference: number) =>
    aseObject({
      ...SQUARE,
      name,
      vertices: SQUARE.vertices.map(([x, , z]) => [x, y, z]),
      inObject: `*MATERIAL_REF ${reference}`,
    });
  const ase = (red: number) =>
    aseFile(
      aseMaterials(`*MATERIAL_DIFFUSE ${red} 0 0`, '*MATERIAL_DIFFUSE 0 1 0'),
      layer('Back', 0, 0),
      `*GROUP "Cover" {\n${layer('Front', -0.1, 1)}}\n`,
    );
  const { page, folder, press, shows } = await openWindow('a.ase --view diffuse --camera front', { 'a.ase': ase(1) });
  expect(await page.locator('.facts').innerText()).toMatch(/Triangles\s+4\s+Vertices\s+8\s+Draw calls\s+2/);
  await press('Hide Cover');
  await shows(255, 0, 0);
  writeFiles(folder, { 'a.ase': ase(0.2) });
  await shows(51, 0, 0);
  await press('Isolate Front');
  await shows(0, 255, 0);
  expect(await page.locator('.facts').innerText()).toMatch(/Draw calls\s+1/);
});

test('the files panel says where a map was looked for, and relinks it', async () => {
  const { page, drop, shows } = await openWindow('a.ase --view diffuse', {
    'a.ase': texturedSquareAse('gone.tga'),
    'maps/x.txt': '',
  });
  expect(await page.locator('details:has(.files)').innerText()).toMatch(
    /Looked in the model's folder.* maps\..*gone\.tga/s,
  );
  await drop('.file-row', { 'other.png': solidPng(0, 90, 0) });
  await shows(0, 90, 0);
});

test('missing maps are found in a folder that is picked, and a livery says that it needs a misc map', async () => {
  const { page, press, pick, shows } = await openWindow('a.ase --view diffuse', {
    'a.ase': texturedSquareAse('gone.tga'),
  });
  await press('Look in a folder…');
  await pick(tempFolder({ 'old/GONE.png': solidPng(0, 90, 0) }));
  await shows(0, 90, 0);
  expect(await page.getByLabel('Paint settings').textContent()).toContain('has no mask');
});

test('a relinked material library is used at once, and by the commands after a save', async () => {
  const { page, folder, drop, shows, press, problems } = await openWindow('a.obj --view diffuse --camera front', {
    'a.obj': 'mtllib gone.mtl\nusemtl hull\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n',
  });
  await drop('.file-row', { 'other.png': solidPng(0, 90, 0) });
  await expect.poll(() => problems.innerText()).toContain('this cannot stand for "gone.mtl", which is a .mtl file');
  await drop('.file-row', { 'other.mtl': 'newmtl hull\nKd 0 1 0\n' });
  await shows(0, 255, 0);
  await press('Save');
  await page.getByText('Saved a.obj.drydock.json').waitFor();
  expect(JSON.parse((await drydock(['info', 'a.obj', '--json'], folder)).stdout).diagnostics).toEqual([]);
});

test('a material library that is relinked from afar brings its maps, and no other of their names', async () => {
  const { page, press, pick, shows, problems } = await openWindow('a/b/a.obj --view diffuse --camera front', {
    'a/b/a.obj': 'mtllib gone.mtl\nusemtl hull\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n',
  });
  const far = tempFolder({
    'other.mtl': 'newmtl hull\nmap_Kd maps\\hull.png\nmap_Ks shine.png\n',
    'maps/hull.png': solidPng(0, 90, 0),
    'tank/shine.png': solidPng(9, 9, 9),
  });
  await press('Relink gone.mtl');
  await pick(`${far}/other.mtl`);
  await shows(0, 90, 0);
  await page.getByRole('button', { name: '1 problem' }).waitFor();
  expect(await problems.innerText()).toContain('"shine.png" was not found');
});

test('a glTF that cannot open without its buffer lists it, and opens once it is relinked', async () => {
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: 'gone.bin', byteLength: 36 }],
  };
  const { page, drop, shows } = await openWindow('a.gltf --view normals --camera front', {
    'a.gltf': JSON.stringify(gltf),
  });
  expect(await page.locator('details:has(.files)').innerText()).toMatch(/Looked in the model's folder.*gone\.bin/s);
  await drop('.file-row', { 'b.bin': new Uint8Array(Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0).buffer) });
  await shows(128, 128, 255);
});

test('the probe names the object, the material, the UV, each texel and the colour', async () => {
  const files = {
    'a.ase': squareAse(aseMap('MAP_DIFFUSE', 'a.png')),
    'a.png': makePng(4, 4, (x, y) => [x < 2 ? 10 : 20, y < 2 ? 30 : 40, 50]),
  };
  const { page, settled } = await openWindow('a.ase --view diffuse --camera front --ortho', files);
  await page.keyboard.press('g');
  const [{ left, top, width }, canvas] = [(await settled()).covered(), (await page.locator('canvas').boundingBox())!];
  await page.keyboard.press('i');
  await page.mouse.move(canvas.x + left + 0.855 * width, canvas.y + top + 0.145 * width);
  expect(
    (await page.getByLabel('Pixel probe').last().and(page.locator('dl')).innerText()).replace(/\s+/g, ' '),
  ).toMatch(
    /^Object Object Material hull Position 0\.7\d+ 0\.7\d+ 0\.0000 UV 0\.85\d+ 0\.85\d+ Diffuse 3, 0 20 30 50 On screen 20 30 50$/,
  );
});

test('a diffuse map that is all holes is named as the reason for an empty picture', async () => {
  const { problems } = await openWindow('ship.ase', { ...SHIP, 'hull.png': solidPng(9, 9, 9, 0) });
  expect(await problems.innerText()).toMatch(/hull\.png its alpha is under a half everywhere/);
});

test('holding B shows the previous save', async () => {
  const { page, folder, shows } = await openWindow('ship.ase --view diffuse', SHIP);
  for (const red of [20, 30]) {
    writeFiles(folder, { 'hull.png': solidPng(red, 0, 0) });
    await shows(red, 0, 0);
  }
  await page.keyboard.down('b');
  await shows(20, 0, 0);
  await page.keyboard.up('b');
  await shows(30, 0, 0);
});

test('a clip is scrubbed and played, and a paused one draws no frames', async () => {
  const { page, press, settled } = await openWindow('a.bin --camera front --ortho', { 'a.bin': slidingSquare() });
  await page.keyboard.press('g');
  const start = (await settled()).covered().left;
  await page.getByLabel('Time').fill('1');
  const middle = (await settled()).covered().left;
  expect(middle - start).toBeGreaterThan(100);
  await press('Play');
  await expect.poll(() => page.getByLabel('Time').inputValue()).not.toBe('1');
  await press('Pause');
  expect((await settled()).covered().left).not.toBe(middle);
});

test('a named livery is saved, and a screenshot has the size and the background asked for', async () => {
  const { page, folder, press, tab } = await openWindow('ship.ase --primary 1,2,3', SHIP);
  await tab('Paint');
  await page.getByLabel('Name of the livery').fill('Night');
  await press('Keep');
  await press('Save');
  await page.getByText('Saved ship').waitFor();
  expect(JSON.parse(readFileSync(`${folder}/ship.ase.drydock.json`, 'utf8')).settings.liveries).toMatchObject([
    { name: 'Night', primary: [1, 2, 3] },
  ]);

  await press('Save a picture');
  await page.getByLabel('Pixels').fill('300x100');
  await page.getByLabel('Transparent').check();
  const [download] = await Promise.all([page.waitForEvent('download'), press('Screenshot')]);
  const { width, height, data } = readPicture(readFileSync(await download.path()));
  expect([width, height, data[3], data[4 * (50 * 300 + 150) + 3]]).toEqual([300, 100, 0, 255]);
});

test("the converter's options apply to an export, which can follow every save", async () => {
  const { page, folder, press, tab } = await openWindow('ship.ase', SHIP);
  const boundsOf = async () => JSON.parse((await drydock(['info', 'ship.glb', '--json'], folder)).stdout).bounds.max;
  await page.getByLabel('Format', { exact: true }).selectOption('glb');
  await tab('Export');
  await page.getByLabel('Scale').fill('10');
  await page.getByLabel('Export on save').check();
  await press('Export');
  await page.getByText('Exported ship.glb').waitFor();
  expect(await boundsOf()).toEqual([10, 10, 0]);
  writeFiles(folder, {
    'ship.ase': squareAse('', { vertices: SQUARE.vertices.map((vertex) => vertex.map((value) => 2 * +value)) }),
  });
  await expect.poll(boundsOf).toEqual([20, 20, 0]);
});

test('an effect is exported from its panel', async () => {
  const { page, folder, press } = await openWindow('shape:cube --effect a.agal', { 'a.agal': flatEffect(1) });
  await page.getByText('An effect is drawing the model').waitFor({ state: 'attached' });
  await press('Export the effect');
  await page.getByText(/^Exported a\.js/).waitFor();
  expect(readFileSync(`${folder}/export/a.js`, 'utf8')).toContain('createMaterials');
});

test('a whole folder is exported, past a bad file', async () => {
  const { page, folder, press, problems, tab } = await openWindow('art', {
    'art/a.ase': painted(1),
    'art/deep/b.ase': painted(2),
    'art/c.ase': 'junk',
  });
  await tab('Export');
  await press('Export the folder');
  await page.getByText(/^Exported 2 models/).waitFor();
  expect(existsSync(`${folder}/art/export/deep/b.bin`)).toBe(true);
  expect(await problems.innerText()).toContain('c.ase');
});
