import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { readPicture, solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';
import { flatEffect, TEXTURED_EFFECT } from './flat-effect.ts';
import { ogreMesh } from './ogre-mesh.ts';

const openWindow = useWindow();

test('follows every save, keeps the last good effect with the broken line shown, and keeps the values', async () => {
  const { page, folder, shows, problems, glCalls } = await openWindow('shape:cube a.agal', {
    'a.agal': flatEffect(0.2),
  });
  await shows(51, 0, 0);
  writeFiles(folder, { 'a.agal': flatEffect(0.4) });
  await shows(102, 0, 0);
  const before = await glCalls();
  await page
    .getByRole('tabpanel')
    .getByLabel(/colour green$/)
    .first()
    .fill('77');
  writeFiles(folder, { 'a.agal': flatEffect(0.6).replace('oc, fc0', 'oc, ft5') });
  await expect.poll(() => problems.innerText()).toMatch(/a\.agal:3:\d+.*mov oc, ft5/s);
  await shows(102, 77, 0);
  writeFiles(folder, { 'a.agal': flatEffect(0.6).replace('oc, fc0', 'oc, fc0.yxzw') });
  await shows(77, 102, 0);
  const after = await glCalls();
  expect(after.createProgram - after.deleteProgram).toBe(before.createProgram - before.deleteProgram);
});

test("an OGRE mesh follows the saves of its materials' programs, and keeps the last good ones", async () => {
  const { page, folder, shows, problems, redrawn, tab } = await openWindow(
    'a.mesh.xml',
    ogreMesh(undefined, ['Plain', 'A', 'B']),
  );
  const save = (body: string) => writeFiles(folder, { 'looks/f.glsl': ogreMesh(body)['looks/f.glsl'] });
  await shows(255, 0, 0);
  save('broken');
  await expect.poll(() => problems.innerText()).toMatch(/f\.glsl:1/);
  await shows(255, 0, 0);
  save('gl_FragColor = vec4(tint.gbr, 1);');
  await shows(0, 0, 255);
  await tab('Effect');
  const effects = page.getByLabel('Effect', { exact: true });
  await redrawn(() => effects.selectOption({ label: 'Fog' }));
  await effects.selectOption({ label: 'Its own materials' });
  await shows(0, 0, 255);
});

test("a dropped effect takes the model's map, or a dropped one, and is saved with its values", async () => {
  const files = { 'a.ase': texturedSquareAse('hull.png'), 'hull.png': solidPng(200, 100, 50) };
  const { page, folder, drop, shows, press } = await openWindow('a.ase', files);
  await drop('canvas', { 'tint.agal': TEXTURED_EFFECT });
  await shows(200, 100, 50);
  await drop('[data-texture=fs0]', { 'other.png': solidPng(10, 20, 30) });
  await page
    .getByRole('tabpanel')
    .getByLabel(/colour red$/)
    .first()
    .fill('0');
  await shows(0, 20, 30);
  await press('Save');
  await page.getByText('Saved a.ase').waitFor();
  await drydock('render a.ase -o out.png --size 16x16'.split(' '), folder);
  expect(readPicture(readFileSync(`${folder}/out.png`)).at()).toEqual([0, 20, 30]);
  await page.getByLabel('Effect', { exact: true }).selectOption('');
  await page.keyboard.press('Tab');
  await press('diffuse');
  await shows(200, 100, 50);
});

test('a parameter follows a wave or timed values as time is scrubbed, and the code can be read', async () => {
  const { page, shows, press } = await openWindow('shape:cube --effect a.agal', { 'a.agal': flatEffect(0.8) });
  await page.getByRole('button', { name: /^Animate/ }).click();
  await page.getByLabel('To', { exact: true }).fill('0 0.4 0 1');
  await page.getByLabel('Time', { exact: true }).fill('1');
  await shows(0, 102, 0);
  expect(await page.locator('.plot title').textContent()).toBe('fc0 = 0.000, 0.400');
  expect(await page.locator('.plot line').getAttribute('x1')).toBe('12');
  await page.getByLabel('Follows').selectOption('timed values');
  await page.getByLabel('Timed values').fill('0: 0 0 0; 5: 0 0 1');
  await shows(0, 0, 51);
  await press('Show the code');
  expect(await page.getByRole('region', { name: 'Code' }).innerText()).toMatch(/m44 op, va0, vc0.*#version 300 es/s);
  await page.getByLabel('Source', { exact: true }).selectOption('Bytes');
  expect(await page.locator('.bytes').innerText()).toContain('a0');
});

test('each object has its own effect; Tab picks one, and the keys move it and the camera', async () => {
  const { page, drop, picture, settled, press, redrawn } = await openWindow(
    'a.ase --effect a.agal --camera front --ortho',
    { 'a.ase': squareAse(), 'a.agal': flatEffect(1) },
  );
  // The two are framed together, side by side.
  const firstPlaceShows = (...colour: number[]) => expect.poll(async () => (await picture()).at(0.35)).toEqual(colour);
  await redrawn(() => drop('.inline:has([aria-label=Object])', { 'b.ase': squareAse() }));
  await expect.poll(() => page.getByLabel('Object', { exact: true }).inputValue()).toBe('1');
  await redrawn(() => drop('canvas', { 'b.agal': flatEffect(0.4) }));
  await firstPlaceShows(255, 0, 0);
  await press('Move objects');
  const pressTimes = async (key: string, times: number) => {
    for (let count = 0; count < times; count++) await page.keyboard.press(key);
  };
  // The second square comes forward, and over the first.
  await pressTimes('s', 1);
  await pressTimes('a', 31);
  await firstPlaceShows(102, 0, 0);
  await page.keyboard.press('Tab');
  await pressTimes('s', 2);
  await firstPlaceShows(255, 0, 0);
  await page.keyboard.press('g');
  const before = (await settled()).covered();
  await pressTimes('PageUp', 2);
  expect((await settled()).covered().top).toBeGreaterThan(before.top + 10);
});

test('a lost context recovers', async () => {
  const { page, shows } = await openWindow('shape:cube --effect a.agal --map fs0=a.png', {
    'a.agal': TEXTURED_EFFECT,
    'a.png': solidPng(9, 8, 7),
  });
  await shows(9, 8, 7);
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
  await shows(9, 8, 7);
});

test('a post-process runs over the picture at any size, and its parameter shows as toggles', async () => {
  const effect = `float word <string UIWidget = "bits";> = 4;
    texture TargetMap; sampler scene = sampler_state { Texture = <TargetMap>; };
    float4 shade(float2 uv : TEXCOORD0) : COLOR { return float4(word / 255, 1 - tex2D(scene, uv / 50).gb, 1); }
    technique t { pass p { PixelShader = compile ps_2_0 shade(); } }`;
  const { page, shows, press } = await openWindow('shape:cube --effect a.fx', {
    'a.fx': effect,
  });
  await shows(4, 191, 191);
  await page.setViewportSize({ width: 800, height: 500 });
  await press('word bit 6');
  await shows(68, 191, 191);
  expect(await page.locator('.bits [aria-pressed=true]').allInnerTexts()).toEqual(['2', '6']);
});

test('the slot machine opens from the menu, with its parameter as sixteen toggles', async () => {
  const { page, press } = await openWindow('shape:cube');
  await press('Open');
  await press('Slot machine');
  const toggles = page.getByRole('group', { name: 'Parameter', exact: true }).getByRole('button');
  await expect.poll(() => toggles.count()).toBe(16);
});

test('what a model lacks keeps its default, whatever was drawn before', async () => {
  const { press, shows } = await openWindow('a.obj a.vert --camera front', {
    'a.obj': 'v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n',
    'a.vert': `attribute vec4 position, color, tangent; attribute vec3 normal; attribute vec2 uv; uniform mat4 mvp; varying vec3 shade;
      void main() { gl_Position = mvp * position; shade = vec3(color.g * normal.z, tangent.x, uv.x); }`,
    'a.frag': 'varying vec3 shade; void main() { gl_FragColor = vec4(shade, 1); }',
  });
  for (let round = 0; round < 2; round++) {
    await shows(255, 255, 0);
    await press('texcoords');
    await shows(0, 0, 0);
    await press('final');
  }
});

test('an effect reads a baked AO map as grey', async () => {
  const { page, press, shows } = await openWindow('a.ase a.vert --camera front', {
    'a.ase': texturedSquareAse('hull.png'),
    'hull.png': solidPng(1, 2, 3),
    'a.vert': 'attribute vec4 position; uniform mat4 mvp; void main() { gl_Position = mvp * position; }',
    'a.frag':
      'uniform sampler2D aoMap; void main() { gl_FragColor = texture2D(aoMap, vec2(0.5)) * vec4(0.2, 0.4, 0.6, 1); }',
  });
  await press('Bake');
  await page.getByText('Baked in').waitFor();
  await shows(51, 102, 153);
});
