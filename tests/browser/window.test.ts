import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { openInMemory, tempFolder } from '../support/files.ts';
import { exported } from '../support/glb.ts';
import { BACKGROUND, expectColour, readPicture, solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

const SHIP = {
  'ship.ase': texturedSquareAse('hull.png'),
  'hull.png': solidPng(255, 255, 255),
  'hull_misc.png': solidPng(255, 0, 0),
};
const painted = (red: number) => squareAse(`*MATERIAL_DIFFUSE ${red / 255} 0 0`);

test('starts on the sample ship, with no problem, every control named, and no frames while still', async () => {
  const { page, problems, settled, frames, glCalls } = await openWindow('');
  expect(await page.title()).toContain('corvette.ase');
  expect(await problems.count()).toBe(0);
  const unnamed = await page.$$eval('input, select, button', (controls: HTMLInputElement[]) =>
    controls
      .filter((each) => !each.ariaLabel && !each.labels?.length && !each.textContent)
      .map((each) => each.outerHTML),
  );
  expect(unnamed).toEqual([]);

  await settled();
  const before = await glCalls();
  await page.mouse.move(420, 300);
  await page.getByRole('tab', { name: 'Bake' }).click();
  await page.getByLabel('Rays value').fill('64');
  await frames(20);
  expect(await glCalls()).toEqual(before);
});

describe('the camera', () => {
  const openSphere = async () => {
    const window = await openWindow('shape:sphere --view ambient --ortho');
    await window.page.keyboard.press('g');
    return window;
  };

  test('resizing never stretches the picture', async () => {
    const { page, settled } = await openSphere();
    for (const [width, height] of [
      [1400, 400],
      [700, 900],
    ]) {
      await page.setViewportSize({ width, height });
      const picture = await settled();
      expect(await page.locator('canvas').boundingBox()).toMatchObject({
        width: picture.width,
        height: picture.height,
      });
      expect(Math.abs(picture.covered().width - picture.covered().height)).toBeLessThanOrEqual(1);
    }
  });

  test('the wheel zooms about the cursor, the keys fly, and F frames again', async () => {
    const { page, settled, frames } = await openSphere();
    const framed = (await settled()).covered();
    const canvas = (await page.locator('canvas').boundingBox())!;
    await page.mouse.move(canvas.x + framed.right, canvas.y + canvas.height / 2);
    await page.mouse.wheel(0, 300);
    const zoomed = (await settled()).covered();
    expect(zoomed.width).toBeLessThan(0.8 * framed.width);
    expect(Math.abs(zoomed.right - framed.right)).toBeLessThanOrEqual(3);

    await page.mouse.down({ button: 'right' });
    await page.keyboard.down('d');
    await frames(12);
    await page.keyboard.up('d');
    await page.mouse.up({ button: 'right' });
    expect((await settled()).covered().right).toBeLessThan(zoomed.right - 5);
    await page.keyboard.press('f');
    expect((await settled()).covered()).toEqual(framed);
  });

  test('dragging orbits', async () => {
    const { page, settled } = await openWindow('shape:sphere --view normals --camera front');
    await page.mouse.move(450, 300);
    await page.mouse.down();
    await page.mouse.move(350, 300);
    await page.mouse.up();
    expect((await settled()).at()[0]).toBeGreaterThan(200);
  });
});

describe('opening', () => {
  test('a folder lists its models; the view stays, and stepping through them leaks nothing', async () => {
    const { page, shows, glCalls } = await openWindow('.', {
      ...SHIP,
      'a.ase': painted(10),
      'deep/c.ase': painted(30),
    });
    const alive = async () => {
      const calls = await glCalls();
      return ['Buffer', 'Texture', 'Program', 'VertexArray'].map(
        (kind) => calls[`create${kind}`] - calls[`delete${kind}`],
      );
    };
    await page.keyboard.press('3');
    await shows(10, 0, 0);
    const counts = [];
    for (let round = 0; round < 3; round++) {
      for (const [key, ...colour] of [
        ['Down', 255, 255, 255],
        ['Down', 30, 0, 0],
        ['Up', 255, 255, 255],
        ['Up', 10, 0, 0],
      ] as const) {
        await page.keyboard.press(`Arrow${key}`);
        await shows(...colour);
      }
      counts.push(await alive());
    }
    expect(counts[2]).toEqual(counts[0]);
  });

  test('a dropped model takes the maps dropped with it, and a recent file opens from the menu', async () => {
    const { drop, shows, press, page } = await openWindow('a.ase --view diffuse', { 'a.ase': painted(10) });
    await drop('canvas', { 'b.ase': texturedSquareAse('C:\\x\\skin.tga'), 'Skin.png': solidPng(0, 0, 90) });
    await shows(0, 0, 90);
    await press('Open');
    await page.getByRole('button', { name: /^a\.ase/ }).click();
    await shows(10, 0, 0);
  });

  test('an image goes into the slot that it is dropped on, or picked for, and can be taken out', async () => {
    const files = { ...SHIP, 'other.png': solidPng(0, 0, 88) };
    const { drop, shows, press, page } = await openWindow('ship.ase --view misc', files);
    await drop('[data-slot=misc]', { 'any.png': solidPng(0, 77, 0) });
    await shows(0, 77, 0);
    await page.click('[data-slot=misc] button');
    await page.getByRole('dialog').getByText('other.png').dblclick();
    await shows(0, 0, 88);
    await press("Use the model's own misc map");
    await shows(255, 0, 0);
  });

  test('markup in a name stays text', async () => {
    const name = '<img src=x onerror=alert(1)>';
    const { page, problems } = await openWindow('a.ase', {
      'a.ase': texturedSquareAse(`${name}.png`).replace('hull', name),
    });
    expect(await problems.innerText()).toContain(name);
    expect(await page.getByLabel('Material', { exact: true }).innerText()).toContain(name);
  });
});

test('saved settings and map choices give `render` the picture of the window', async () => {
  const { page, folder, press, settled, drop, redrawn, shows, tab } = await openWindow(
    'ship.ase --camera front --ortho',
    SHIP,
  );
  await tab('Paint');
  await page.getByLabel('Primary', { exact: true }).fill('#20c040');
  await tab('Look');
  await page.getByLabel('Light green').fill('400');
  await redrawn(() => drop('[data-slot=emissive]', { 'glow.png': solidPng(0, 0, 150) }));
  await press('Keep the camera');
  const orbit = page.getByLabel('Orbit', { exact: true });
  expect(await orbit.inputValue()).toBe('0,0');
  await orbit.fill('180, 10');
  await shows(...BACKGROUND);
  await press('front');
  await press('Save');
  await page.getByText('Saved ship.ase.drydock.json').waitFor();
  const { settings } = JSON.parse(readFileSync(`${folder}/ship.ase.drydock.json`, 'utf8'));
  expect(settings).toMatchObject({ primary: [32, 192, 64], lightColor: [255, 400, 240], orbit: [180, 10] });
  // A camera that is named wins over the kept one.
  await drydock('render ship.ase -o out.png --camera front --ortho --size 32x32'.split(' '), folder);
  expectColour(readPicture(readFileSync(`${folder}/out.png`)).at(), (await settled()).at());
  // The copy of the dropped map is no save of the user's, so it must not replace the message.
  expect(await page.getByRole('status').innerText()).toContain('Saved ship.ase.drydock.json');
});

test('a model with no folder is exported as a download', async () => {
  const { page, press } = await openWindow('shape:cube');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Export')]);
  expect(download.suggestedFilename()).toBe('cube.bin');
  expect(readFileSync(await download.path(), 'latin1').slice(0, 7)).toBe('DRYDOCK');
});

test('a model too large to draw at once in software looks the same, and follows the view', async () => {
  const square = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv 0 0 -1\nv 0.001 0 -1\nv 0 0.001 -1\nf 1 2 3 4\n';
  const line = 'a.obj --view normals --camera front';
  const small = await openWindow(line, { 'a.obj': `${square}f 5 6 7\n` });
  const large = await openWindow(line, { 'a.obj': square + 'f 5 6 7\n'.repeat(310_000) });
  const expected = await small.settled();
  expect((await large.picture()).at()).toEqual([128, 128, 255]);
  await expect
    .poll(async () => Buffer.compare((await large.picture()).data as Uint8Array, expected.data as Uint8Array))
    .toBe(0);
  await large.page.keyboard.press('5');
  await large.shows(255, 255, 255);
});

test('edges are smooth again when the camera comes to rest', async () => {
  const { page, settled } = await openWindow('shape:plane --view ambient --camera front');
  await page.keyboard.press('g');
  await page.mouse.move(450, 300);
  await page.mouse.down();
  await page.mouse.move(420, 280, { steps: 3 });
  await page.mouse.up();
  const reds = (await settled()).data.filter((_, at) => at % 4 === 0);
  // The background, white, and what one, two or three of four samples give.
  expect(new Set(reds).size).toBe(5);
});

test('stepping between a ship and a glTF compiles nothing twice', async () => {
  const { model } = await openInMemory({ '/a.ase': squareAse() });
  const { bytes } = await exported(model, `${tempFolder()}/b.glb`);
  const { page, redrawn, settled, glCalls } = await openWindow('.', { 'a.ase': squareAse(), 'b.glb': bytes });
  const compiled = [];
  for (let round = 0; round < 3; round++) {
    for (const key of ['ArrowDown', 'ArrowUp']) await redrawn(() => page.keyboard.press(key));
    await settled();
    compiled.push((await glCalls()).createProgram);
  }
  expect(compiled[2]).toBe(compiled[1]);
});

test('one finger turns the model, and two zoom in', async () => {
  const { page, settled } = await openWindow('shape:cube --camera front --view normals --ortho');
  await page.keyboard.press('g');
  const screen = await page.context().newCDPSession(page);
  await screen.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 2 });
  async function swipe(...fingers: [from: number, to: number][]) {
    for (let step = 0; step <= 5; step++) {
      const touchPoints = fingers.map(([from, to], id) => ({ id, x: from + ((to - from) * step) / 5, y: 300 }));
      await screen.send('Input.dispatchTouchEvent', { type: step ? 'touchMove' : 'touchStart', touchPoints });
    }
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    return settled();
  }
  const before = await settled();
  expect((await swipe([400, 340], [440, 500])).covered().width).toBeGreaterThan(1.1 * before.covered().width);
  // A drag of the canvas's height is a whole turn.
  expectColour((await swipe([480, 480 - before.height / 4])).at(), [255, 128, 128]);
});

test('a large model is drawn at once at a new size, though its smooth frame is under way', async () => {
  const { page, frames } = await openWindow('a.obj', {
    'a.obj': `v 0 0 0\nv 0.001 0 0\nv 0 0.001 0\nv 9 9 9\nf 1 2 4\n${'f 1 2 3\n'.repeat(250_000)}`,
  });
  const corners = await page.locator('canvas').evaluateHandle((canvas: HTMLCanvasElement) => {
    const [gl, seen] = [canvas.getContext('webgl2')!, [] as string[]];
    // It is called after the viewport's own observer, and before the browser paints.
    new ResizeObserver(() => {
      const pixel = new Uint8Array(4);
      gl.readPixels(0, canvas.height - 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      seen.push(pixel.join());
    }).observe(canvas);
    return seen;
  });
  for (let step = 1; step <= 6; step++) {
    await page.setViewportSize({ width: 900 + 10 * step, height: 600 });
    await frames(3 * step);
  }
  expect([...new Set(await corners.jsonValue())]).toEqual(['64,64,64,255']);
});
