import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeBin } from '../../core/formats/bin/write-bin.ts';
import { REST_POSE, shapeBin, slidingSquare, track } from '../support/built-models.ts';
import { writeFiles } from '../support/files.ts';
import { modelOf, rectangle } from '../support/flat-models.ts';
import { BACKGROUND, expectColour, readPicture, solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

type Picture = ReturnType<typeof readPicture>;

const squareObj = (half: number) =>
  `v ${-half} ${-half} 0\nv ${half} ${-half} 0\nv ${half} ${half} 0\nv ${-half} ${half} 0\nf 1 2 3 4\n`;

/** The columns that hold a T-junction's colour. */
function dotColumns({ width, height, pixel }: Picture): number[] {
  const isDot = (x: number) => Array.from({ length: height }).some((_, y) => pixel(x, y).join() === '255,0,255');
  return [...Array(width).keys()].filter(isDot);
}

test('each object is told its own radius and centre, however the scene came to be, and a new one is framed', async () => {
  const files = {
    'a.obj': squareObj(1),
    'b.obj': squareObj(3),
    'a.vert': 'attribute vec4 position; uniform mat4 mvp; void main() { gl_Position = mvp * position; }',
    'a.frag': `uniform float modelRadius; uniform vec3 lightPos;
      void main() { gl_FragColor = vec4(modelRadius / 10.0, length(lightPos) / 10.0, 0, 1); }`,
  };
  const line = '--camera front --ortho';
  const { page, folder, drop, redrawn, settled, press } = await openWindow(`a.obj a.vert ${line}`, files);
  await page.keyboard.press('g');
  const expectFirstSquare = (picture: Picture) => {
    const { left, bottom, right } = picture.covered();
    expectColour(picture.pixel(left + 5, bottom - 5), [25.5 * Math.SQRT2, 4 * 25.5 * Math.SQRT2, 0].map(Math.round));
    expect(right).toBeLessThan(picture.width);
  };
  expectFirstSquare(await settled());
  await redrawn(() => drop('.inline:has([aria-label=Object])', { 'b.obj': files['b.obj'] }));
  const added = await settled();
  expectFirstSquare(added);
  expect(added.covered().width / added.covered().height).toBeCloseTo(8.6 / 6, 1);

  await press('Save');
  await page.getByText('Saved a.obj').waitFor();
  const again = await openWindow(`${folder}/a.obj ${line}`);
  await again.page.keyboard.press('g');
  expect(Buffer.compare((await again.settled()).data as Uint8Array, added.data as Uint8Array)).toBe(0);
});

test('T-junction dots and their count follow the pose, what is hidden and the previous save', async () => {
  const touching = (...places: number[]) => places.flatMap((x) => [x, 0, 0, x - 0.1, -1, 0, x + 0.1, -1, 0]);
  const binOf = (...places: number[]) => {
    const model = modelOf([0, 0, 0, 4, 0, 0, 0, 4, 0], touching(...places), touching(3));
    model.nodes.forEach((node, at) => Object.assign(node, { pose: REST_POSE, parent: at === 0 ? -1 : 0 }));
    model.clips = [{ name: 'Slide', tracks: [track(0, 'translation', [0, 2], [0, 0, 0, 4, 0, 0])] }];
    return writeBin(model);
  };
  const { page, folder, press, settled, redrawn } = await openWindow('a.bin --camera front --ortho', {
    'a.bin': binOf(1),
  });
  const expectDots = async (count: number) => {
    await expect.poll(() => page.locator('.view-note').innerText()).toMatch(`${count} T-junction`);
    const columns = dotColumns(await settled());
    expect(columns.filter((x) => !columns.includes(x - 1))).toHaveLength(count);
    return columns[0];
  };
  await page.keyboard.press('g');
  await redrawn(() => writeFiles(folder, { 'a.bin': binOf(1, 2) }));
  await press('Mark T-junctions');
  const start = (await expectDots(3)) - (await settled()).covered().left;
  await page.getByLabel('Time').fill('1');
  expect(Math.abs((await expectDots(3)) - (await settled()).covered().left - start)).toBeLessThanOrEqual(1);
  await press('Hide Object 1');
  await expectDots(1);
  await press('Isolate Object 1');
  await expectDots(0);
  await press('Show all');

  await press('Previous save');
  await expectDots(2);
  // Only the key that holds the previous save ends it.
  await page.keyboard.press('w');
  await expectDots(2);
  await page.keyboard.press('b');
  await expectDots(3);
});

test('clips are picked by place, Play rewinds, Space plays after a click, and the next model starts afresh', async () => {
  const numbered = shapeBin('plane', {}, (model) => {
    model.nodes[0].pose = REST_POSE;
    model.clips = [1, 2, 3].map((end) => ({
      name: `${end}`,
      tracks: [track(0, 'translation', [0, end], [0, 0, 0, 1, 0, 0])],
    }));
  });
  const { page, press, redrawn } = await openWindow('. --clip 3 --time 0.6', {
    'a.bin': numbered,
    'b.bin': slidingSquare(),
    'c.bin': shapeBin('plane', {}, (model) => {
      model.nodes[0].pose = REST_POSE;
      model.clips = [{ name: 'Pose', tracks: [track(0, 'translation', [0], [0, 0, 0])] }];
    }),
  });
  const [clip, time] = [page.getByLabel('Clip'), page.getByLabel('Time')];
  const shown = async () => [
    await clip.locator(':checked').innerText(),
    await time.getAttribute('max'),
    await time.inputValue(),
  ];
  expect(await shown()).toEqual(['3', '3', '0.6']);
  await clip.selectOption({ label: '2' });
  expect(await shown()).toEqual(['2', '2', '0']);

  await press('Loop');
  await page.getByLabel('Speed', { exact: true }).selectOption('0.1');
  await time.fill('2');
  await press('Play');
  await expect.poll(async () => Number(await time.inputValue())).toBeLessThan(1);
  await time.fill('1');
  await redrawn(() => page.locator('.model-row', { hasText: 'b.bin' }).click());
  expect(await shown()).toEqual(['Slide', '2', '0']);
  await page.keyboard.press('Space');
  await page.getByRole('button', { name: 'Pause' }).waitFor();

  await redrawn(() => page.locator('.model-row', { hasText: 'c.bin' }).click());
  expect(await shown()).toEqual(['Pose', '0', '0']);
  await page.getByRole('button', { name: 'Play' }).waitFor();
});

test('a focused list leaves F and the keys of move mode alone', async () => {
  const { page, settled, tab } = await openWindow('. --camera front --ortho', {
    'a.obj': squareObj(1),
    'b.obj': squareObj(1),
  });
  await tab('Effect');
  const list = page.getByLabel('Effect', { exact: true });
  await page.keyboard.press('g');
  const start = (await settled()).covered();
  for (const key of ['s', 'm', 's', 'd']) await list.press(key);
  expect((await settled()).covered().left).toBeGreaterThan(start.left + 5);
  await list.press('f');
  expect((await settled()).covered()).toEqual(start);
  await page.locator('.model-row').first().press('ArrowRight');
  await page.keyboard.press('PageDown');
  expect((await settled()).covered().top).toBeLessThan(start.top - 5);
  expect([await list.inputValue(), await page.title()]).toEqual(['', expect.stringContaining('a.obj')]);
});

test('an unnamed livery replaces none, a named one keeps its place, and the sheet is the same from the UV view', async () => {
  const { page, press, tab } = await openWindow('a.obj --map misc=m.png --camera front', {
    'a.obj': squareObj(1).replace('f 1 2 3 4', 'vt 0 0\nvt 0.2 0\nvt 0 0.2\nf 1/1 2/2 3/3 4/1'),
    'm.png': solidPng(255, 0, 0),
  });
  await tab('Paint');
  const names = () => page.locator('.livery-row').allInnerTexts();
  for (const button of ['Keep', 'Keep', 'Remove Livery 1', 'Keep']) await press(button);
  expect(await names()).toEqual(['Livery 2', 'Livery 3']);
  await page.getByLabel('Name of the livery').fill('Livery 2');
  await press('Keep');
  expect(await names()).toEqual(['Livery 2', 'Livery 3']);

  await page.getByLabel('Primary', { exact: true }).fill('#00ff00');
  async function sheet() {
    await press('Save a picture');
    await page.getByLabel('Pixels').fill('300x300');
    await page.keyboard.press('Enter');
    const [download] = await Promise.all([page.waitForEvent('download'), press('Livery sheet')]);
    return readPicture(readFileSync(await download.path()));
  }
  const lit = await sheet();
  const isGreen = ([red, green]: number[]) => green > red;
  expect([1, 3, 5].map((sixths) => isGreen(lit.at(sixths / 6, 1 / 6)))).toEqual([true, false, false]);
  await press('UV layout');
  expect(Buffer.compare((await sheet()).data as Uint8Array, lit.data as Uint8Array)).toBe(0);
});

test('Show all ends "only this material", and the probe gives no UV where there is none', async () => {
  const { page, press, shows } = await openWindow('a.obj --view diffuse --camera front', {
    'a.obj': `mtllib a.mtl\nusemtl back\n${squareObj(1)}usemtl front\nv -1 -1 0.1\nv 1 -1 0.1\nv 0 1 0.1\nf 5 6 7\n`,
    'a.mtl': 'newmtl back\nKd 1 0 0\nnewmtl front\nKd 0 1 0\n',
  });
  await press('Show only this material');
  await shows(255, 0, 0);
  await press('Show all');
  await shows(0, 255, 0);
  await page.keyboard.press('i');
  await expect.poll(() => page.locator('.probe-card').innerText()).toMatch(/front\s.*\sUV\s+none/s);
});

test('a far point cloud is framed, coloured and probed, and what needs triangles says so', async () => {
  const properties = ['double x', 'double y', 'double z', 'uchar red', 'uchar green', 'uchar blue'];
  const ply = `ply\nformat ascii 1.0\nelement vertex 3\n${properties.map((each) => `property ${each}\n`).join('')}end_header
5000000.1 0 0 255 0 0\n5000000.2 0 0 20 200 90\n5000000.3 0 0 0 0 255\n`;
  const { page, settled, whyNot } = await openWindow('a.ply --camera front --ortho', { 'a.ply': ply });
  for (const key of 'gi') await page.keyboard.press(key);
  const picture = await settled();
  const { width, height } = picture.covered();
  expect(picture.at()).toEqual([20, 200, 90]);
  expect(width).toBeGreaterThan(0.9 * Math.min(picture.width, picture.height));
  expect(height).toBeLessThan(12);
  expect(await page.locator('.probe-card').innerText()).toMatch(/Position\s+5000000\.20000\s+0\.00000\s+0\.00000/);
  expect(await page.locator('.status').innerText()).toContain('3 points');
  for (const name of ['Bake', 'Wireframe']) expect(await whyNot(name)).toMatch('needs triangles');
});

test('what a save hides goes, with all below it, and can be shown', async () => {
  const binOf = (hidden: number) => {
    const model = modelOf(rectangle(-3, -1, -1, 1), rectangle(-1, -1, 1, 1), rectangle(1, -1, 3, 1), []);
    model.parts.pop();
    model.nodes[hidden].isHidden = true;
    model.nodes[1].parent = 0;
    return writeBin(model);
  };
  const { page, folder, settled, redrawn, press } = await openWindow('a.bin --camera front --ortho', {
    'a.bin': binOf(3),
  });
  const shown = async () => {
    const picture = await settled();
    return [0.2, 0.5, 0.8].map((x) => picture.at(x).join() !== BACKGROUND.join());
  };
  await page.keyboard.press('g');
  await redrawn(() => writeFiles(folder, { 'a.bin': binOf(0) }));
  expect(await shown()).toEqual([false, false, true]);
  await press('Show Object 1');
  expect(await shown()).toEqual([false, true, true]);
});
