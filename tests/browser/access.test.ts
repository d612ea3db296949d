import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { aseFile, aseObject, SQUARE, squareAse, texturedSquareAse } from '../support/ase.ts';
import { slidingSquare } from '../support/built-models.ts';
import { writeFiles } from '../support/files.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

const EFFECT = `float4x4 matWorldViewProj;
  float4 tintColor = { 1, 0.5, 0, 1 };
  float amount <string UIWidget = "slider";> = 0.5;
  float word <string UIWidget = "bits";> = 4;
  bool isLit = true;
  texture skin <string ResourceName = "gone.dds";>;
  sampler skinSampler = sampler_state { Texture = <skin>; };
  float4 place(float4 at : POSITION) : POSITION { return mul(at, matWorldViewProj); }
  float4 shade() : COLOR { return isLit ? tintColor * amount * word * tex2D(skinSampler, 0) : 0; }
  technique t { pass p { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }`;

const partAt = (x: number) =>
  aseObject({
    ...SQUARE,
    name: `Part ${x}`,
    vertices: SQUARE.vertices.map(([across, ...rest]) => [+across + 3 * x, ...rest]),
  });
const CROWD = aseFile(...Array.from({ length: 100 }, (_, at) => partAt(at)));

const LONG_PATHS = Array.from(
  { length: 10 },
  (_, at) => `/art/${'capital ships '.repeat(5)}/${'cruiser_'.repeat(at)}.fbx`,
);

/** On a large screen, and then in the smallest window. */
async function faultsOf(page: Page) {
  const faults = [];
  for (const [width, height] of [
    [2560, 1440],
    [900, 600],
  ]) {
    await page.setViewportSize({ width, height });
    faults.push(...(await faultsAtThisSize(page)));
  }
  return faults;
}

/** What axe finds serious, and what spills out of the window or of its field. */
async function faultsAtThisSize(page: Page, part = 'html') {
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(axe.source);
  return page.evaluate(async (within) => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run(within, {
      resultTypes: ['violations'],
    });
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const outside = [...document.querySelectorAll('.popover')].filter((each) => {
      const { left, top, right, bottom } = each.getBoundingClientRect();
      return Math.min(left, top, innerWidth - right, innerHeight - bottom) < 0;
    });
    // The least shortfall puts an ellipsis in a label.
    const shortened = [...document.querySelectorAll('.toolbar .segments span')].filter(
      (each) => each.scrollWidth > each.clientWidth,
    );
    const cut = [
      ...document.querySelectorAll(
        '.toolbar, .side, [role=tabpanel], .status, .popover, .slider-field *, .colour-field *',
      ),
    ].filter(
      (each) =>
        each.scrollWidth > each.clientWidth + 1 ||
        (each.matches('.popover:not(.menu)') && each.scrollHeight > each.clientHeight),
    );
    return [
      ...serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      ...[...cut, ...outside, ...shortened].map((each) => `cut off: ${each.outerHTML.slice(0, 100)}`),
    ];
  }, part);
}

const focused = (page: Page) =>
  page.evaluate(() => document.activeElement?.getAttribute('aria-label') ?? document.activeElement?.textContent);

/** Presses Tab all the way round. Gives the controls that it missed, and those that did not show the focus. */
async function faultsOfTabbing(page: Page) {
  const stops = await page.evaluate(() => {
    addEventListener('focusin', ({ target }) => {
      const { outlineStyle, outlineWidth } = getComputedStyle(target as Element);
      if (outlineStyle !== 'none' && parseFloat(outlineWidth) >= 1) (target as HTMLElement).dataset.reached = '';
    });
    for (const section of document.querySelectorAll('details')) section.open = true;
    const all = [...document.querySelectorAll('button, input, select, summary, [tabindex]')];
    return all.filter((each) => each.checkVisibility()).length;
  });
  for (let count = 0; count < stops + 2; count++) await page.keyboard.press('Tab');
  return page.evaluate(() =>
    [...document.querySelectorAll('button:enabled, input, select, summary, [tabindex="0"]')]
      // The arrows lead to the other rows of a list, and to the other tabs.
      .filter(
        (each) => each.checkVisibility() && !each.matches('[data-reached], :is(.long-list, .tabs) [tabindex="-1"]'),
      )
      .map((each) => each.outerHTML.slice(0, 100)),
  );
}

test('a folder with a missing map, each menu, the picker and a bake have no faults, and Tab reaches every control', async () => {
  const { page, press, tab } = await openWindow(
    '. --view layout',
    {
      'a.ase': texturedSquareAse('gone.tga'),
      'deep/b.ase': squareAse(),
    },
    { 'recent.json': JSON.stringify(LONG_PATHS) },
  );
  await tab('Paint');
  await press('Keep');
  expect(await faultsOf(page)).toEqual([]);
  expect(await faultsOfTabbing(page)).toEqual([]);
  for (const name of ['Look', 'Bake', 'Export'] as const) {
    await tab(name);
    expect(await faultsAtThisSize(page, '.settings')).toEqual([]);
  }
  for (const menu of ['Open', 'Unsaved edits', 'Export as…', 'Keys', 'Save a picture']) {
    await press(menu);
    await page.locator(':popover-open, :modal li').first().waitFor();
    expect(await faultsOf(page)).toEqual([]);
    await page.keyboard.press('Escape');
  }
  await tab('Bake');
  await page.getByLabel('Size value').fill('4096');
  await page.getByLabel('Rays value').fill('4096');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Control+b');
  await page.getByRole('progressbar').waitFor();
  expect(await page.evaluate(`axe.run('.status').then(({ violations }) => violations)`)).toEqual([]);
  await page.keyboard.press('Escape');
  await page.getByText('Cancelled').waitFor();
});

test('an effect with its code, its timeline and an error has no faults, and its lines are traced by key', async () => {
  const { page, folder, press, problems } = await openWindow('a.bin --effect a.fx --time 0.5', {
    'a.bin': slidingSquare(),
    'a.fx': EFFECT,
  });
  await press('Show the code');
  await press('Animate amount');
  writeFiles(folder, { 'a.fx': EFFECT.replace('float4 shade', 'flaot4 shade') });
  await expect.poll(() => problems.locator('.error mark').first().innerText()).toBe('flaot4');
  expect(await faultsOf(page)).toEqual([]);
  expect(await faultsOfTabbing(page)).toEqual([]);

  await page.getByRole('list', { name: 'Generated lines' }).locator('[tabindex="0"]').focus();
  await page.keyboard.press('End');
  const marked = page.getByRole('list', { name: 'Source lines' }).locator('.marked');
  for (let line = 0; line < 20 && (await marked.count()) === 0; line++) await page.keyboard.press('ArrowUp');
  expect(await marked.innerText()).toContain('place(');
});

test('the empty window has no faults, and the menu, the panels and a long list answer to keys', async () => {
  const { page, folder, tab } = await openWindow('a.ase', { 'a.ase': 'junk' });
  const type = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByText('Nothing to show yet').waitFor();
  expect(await faultsOf(page)).toEqual([]);
  writeFiles(folder, { 'a.ase': CROWD });
  await page.getByText('Part 0').waitFor();

  await type('F6', 'F6', 'Tab', 'Tab', 'End');
  await expect.poll(() => focused(page)).toBe('Hide Part 99');
  await type('ArrowUp');
  await expect.poll(() => focused(page)).toBe('Hide Part 98');
  await type('Enter', 'Tab');
  await expect.poll(() => page.getByLabel('Show Part 98').count()).toBe(1);
  await type('F6');
  expect(await focused(page)).toBe('Viewport');

  await type('m', 'Escape', 'Tab');
  expect(await focused(page)).toBe('Wireframe');
  await tab('Paint');
  await page.getByLabel('Dirt', { exact: true }).press('End');
  await expect.poll(() => page.getByLabel('Dirt value').inputValue()).toBe('1');
  await type('Backspace');
  await expect.poll(() => page.getByLabel('Dirt value').inputValue()).toBe('0.35');

  await type('F6', 'F6', 'Enter', 'ArrowUp', 'Enter');
  await expect.poll(() => page.title()).toContain('teapot');
});
