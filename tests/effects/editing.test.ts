import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { squareAse } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';
import { ogreMesh } from './ogre-mesh.ts';

const openWindow = useWindow();

const VERTEX = 'attribute vec4 position; uniform mat4 mvp; void main() { gl_Position = mvp * position; }';
const pair = (uniforms: string, colour: string) => ({
  'a.ase': squareAse(),
  'a.vert': VERTEX,
  'a.frag': `${uniforms}\nvoid main() { gl_FragColor = ${colour}; }`,
});

function fieldsOf(page: Page) {
  const field = (label: string) => page.getByLabel(label, { exact: true });
  return {
    field,
    holds: (label: string, text: string) => expect.poll(() => field(label).inputValue()).toBe(text),
    async type(label: string, text: string, key = 'Enter') {
      await field(label).fill(text);
      await field(label).press(key);
    },
    /** The text is marked, and the field keeps the value that it had. */
    async refuses(label: string, text: string) {
      const before = await field(label).inputValue();
      await field(label).fill(text);
      await expect.poll(() => field(label).getAttribute('aria-invalid')).toBe('true');
      await field(label).press('Enter');
      await expect.poll(() => field(label).inputValue()).toBe(before);
    },
  };
}

test('editing one number rounds no other, and a field takes a whole value or none', async () => {
  const uniforms = `uniform vec3 list = vec3(65535, 0.123456789, 1); uniform vec2 two = vec2(1); uniform int steps = 2;
    uniform vec3 tint = vec3(0.1, 0.5, -0.25); uniform float gain = 1.0;`;
  const files = pair(uniforms, 'vec4(list + tint + two.xyy, gain * float(steps))');
  const { page, folder, press } = await openWindow('a.ase a.vert', files);
  const { holds, type, refuses } = fieldsOf(page);
  await holds('list', '65535 0.1235 1');
  await type('list', '65535 0.1235 7');
  await type('list', '65535 9 7', 'Escape');
  await type('tint red', '51');
  await type('tint green', '9', 'Escape');
  await type('gain value', '0,5');
  for (const [text, read] of Object.entries({ '1,0': '1 0', '2, 0.5': '2 0.5', '0,5 1,5': '0.5 1.5' })) {
    await type('two', text);
    await holds('two', read);
  }
  for (const text of ['1', '1 2 3', '1,0,0']) await refuses('two', text);
  await refuses('list', '0,5 1');
  await refuses('steps value', '2.7');
  await type('steps value', '3');
  await press('Save');
  await page.getByText('Saved a.ase').waitFor();
  const saved = JSON.stringify(JSON.parse(readFileSync(`${folder}/a.ase.drydock.json`, 'utf8')));
  for (const value of ['[65535,0.123456789,7]', '[0.2,0.5,-0.25]', '"gain":[0.5]', '[0.5,1.5]', '"steps":[3]'])
    expect(saved).toContain(value);
});

test('what is typed for a value, a wave and timed values outlasts switching between them', async () => {
  const { page, press } = await openWindow('a.ase a.vert', pair('uniform float gain = 1.0;', 'vec4(gain)'));
  const { field, holds, type, refuses } = fieldsOf(page);
  await type('gain value', '0.75');
  await press('Animate gain');
  await type('From', '3');
  await type('To', '65535');
  await type('Period', '2,5');
  await refuses('Period', '0');
  await field('Follows').selectOption('timed values');
  await holds('Timed values', '0: 3; 2.5: 65535');
  await refuses('Timed values', '0: 1 2; 1: 3');
  await type('Timed values', '0: 0,5; 2,5: 65535; 4: 0.123456789');
  await field('Follows').selectOption('saw');
  await press('Animate gain');
  await holds('gain value', '0.75');
  await press('Animate gain');
  for (const [label, text] of Object.entries({ Follows: 'saw', From: '3', To: '65535', Period: '2.5' }))
    await holds(label, text);
  await field('Follows').selectOption('timed values');
  await holds('Timed values', '0: 0.5; 2.5: 65535; 4: 0.123456789');
});

const program = (name: string) => `fragment_program ${name} glsl { source ${name}.glsl }\n`;
const technique = (name: string) => `technique { pass { fragment_program_ref ${name} {} } }`;
const flat = (colour: string) => `void main() { gl_FragColor = vec4(${colour}, 1); }`;
const SHADERS = { 'red.glsl': flat('1, 0, 0'), 'blue.glsl': flat('0, 0, 1') };
const scriptOf = (rest: string) => program('red') + program('blue') + rest;
const twoMaterials = (first = 'A', second = 'B') =>
  scriptOf(`material ${first} { ${technique('red')} }\nmaterial ${second} { ${technique('blue')} }`);
const FALLBACK = scriptOf(`material A { ${technique('red')} ${technique('blue')} }`);
const UNIFIED = scriptOf(`fragment_program both unified { delegate red\ndelegate blue }
  material A { ${technique('both')} }`);

test.each([
  ['another material', 'shape:cube --effect a.material', twoMaterials()],
  ['another technique', 'shape:cube --effect a.material', FALLBACK],
  ['another program', 'shape:cube --effect a.material', UNIFIED],
  ["another technique of a mesh's material", 'a.mesh.xml', FALLBACK],
  ['the ship shader', 'a.mesh.xml', twoMaterials()],
])('a typo in the shader on show is an error, and %s does not take its place', async (_, line, script) => {
  const mesh = ogreMesh(undefined, ['A'])['a.mesh.xml'];
  const { folder, shows, problems } = await openWindow(line, { ...SHADERS, 'a.material': script, 'a.mesh.xml': mesh });
  await shows(255, 0, 0);
  writeFiles(folder, { 'red.glsl': flat('typo') });
  await problems.locator('.error', { hasText: /red\.glsl:1.*typo/s }).waitFor();
  await shows(255, 0, 0);
  writeFiles(folder, { 'red.glsl': flat('0, 1, 0') });
  await shows(0, 255, 0);
  await problems.waitFor({ state: 'hidden' });
});

test('an .fx technique on show is kept when it cannot be drawn, and any other is left out', async () => {
  const fx = (first: string, second: string) => `float4 a() : COLOR { ${first} } float4 b() : COLOR { ${second} }
    technique A { pass { PixelShader = compile ps_2_0 a(); } } technique B { pass { PixelShader = compile ps_2_0 b(); } }`;
  const [red, green, blue] = ['1, 0, 0', '0, 1, 0', '0, 0, 1'].map((colour) => `return float4(${colour}, 1);`);
  const { folder, shows, problems } = await openWindow('shape:cube --effect a.fx', { 'a.fx': fx(red, blue) });
  await shows(255, 0, 0);
  writeFiles(folder, { 'a.fx': fx('return a();', blue) });
  await problems.locator('.error', { hasText: 'no recursion' }).waitFor();
  await shows(255, 0, 0);
  writeFiles(folder, { 'a.fx': fx(green, 'return b();') });
  await problems.locator('.warning', { hasText: 'its technique is left out' }).waitFor();
  await shows(0, 255, 0);
});

test('the list of names follows the file, and a name that is gone can be forgotten', async () => {
  const files = { ...SHADERS, 'a.material': twoMaterials() };
  const { page, folder, shows, problems, press } = await openWindow('shape:cube --effect a.material#B', files);
  const { field } = fieldsOf(page);
  await shows(0, 0, 255);
  writeFiles(folder, { 'a.material': twoMaterials('A', 'C') });
  await expect.poll(() => field('Name').locator('option').allInnerTexts()).toEqual(['A', 'C']);
  await press('Forget the name "B"');
  await shows(255, 0, 0);
  await problems.waitFor({ state: 'hidden' });
});

test('a value, a texture, a choice and a technique that the effect lacks can be forgotten', async () => {
  const files = { ...pair('uniform float gain = 0.2;', 'vec4(gain, 0, 0, 1)'), 'a.png': solidPng(1, 2, 3) };
  const line = 'a.ase --effect a.vert --set level=1 --map skin=a.png --choose depth=on --technique Old';
  const { page, problems, press } = await openWindow(line, files);
  await expect.poll(() => problems.locator('.warning').count()).toBe(4);
  for (const stray of ['technique "Old"', 'texture "skin"', 'choice "depth"']) await press(`Forget the ${stray}`);
  await expect.poll(() => problems.locator('.warning').allInnerTexts()).toEqual([expect.stringContaining('level')]);
  await press('Forget the value "level"');
  await problems.waitFor({ state: 'hidden' });
  expect(await page.getByRole('button', { name: /^Forget/ }).count()).toBe(0);
});

test("an effect's own controls stand above the choices of its dialect", async () => {
  const { page } = await openWindow('shape:cube --effect a.fx', {
    'a.fx':
      'float gain = 1; float4 a() : COLOR { return gain; } technique A { pass { PixelShader = compile ps_2_0 a(); } }',
  });
  const topOf = async (label: string) => (await fieldsOf(page).field(label).boundingBox())!.y;
  expect(await topOf('gain')).toBeLessThan(await topOf('View space'));
});
