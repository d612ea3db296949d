import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeBin } from '../../core/formats/bin/write-bin.ts';
import type { PictureRequest } from '../../core/protocol.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import { startHeadlessViewer, type HeadlessViewer } from '../../main/browser/headless-viewer.ts';
import { REST_POSE, shapeBin, track } from '../support/built-models.ts';
import { tempFolder } from '../support/files.ts';
import { modelOf, rectangle } from '../support/flat-models.ts';
import { readPicture } from '../support/pictures.ts';
import { TestScene } from '../support/scenes.ts';
import { useWindow } from '../support/window.ts';

type Picture = ReturnType<typeof readPicture>;

const openWindow = useWindow();
let viewer: HeadlessViewer;
beforeAll(async () => void (viewer = await startHeadlessViewer()));
afterAll(() => viewer.close());

async function render(path: string, settings: Partial<Settings>, request: Partial<PictureRequest> = {}) {
  const flags = { settings: { view: 'normals' as const, ...settings } };
  const { images = [] } = await viewer.draw(path, flags, { width: 150, height: 100, ...request });
  return images.map(readPicture);
}

const fileOf = (name: string, bytes: Uint8Array) => `${tempFolder({ [name]: bytes })}/${name}`;

const boxOf = (...sides: number[]) =>
  shapeBin('cube', {}, ({ mesh }) => (mesh.positions = mesh.positions.map((value, at) => value * sides[at % 3])));

/** What these pictures cover between them is centred, and spans 86% of the tighter direction. */
function expectFitted(pictures: Picture[]) {
  const [{ width, height }] = pictures;
  const boxes = pictures.map((picture) => picture.covered());
  const [left, top] = (['left', 'top'] as const).map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = (['right', 'bottom'] as const).map((side) => Math.max(...boxes.map((box) => box[side])));
  expect(Math.max((right - left) / width, (bottom - top) / height)).toBeCloseTo(0.87, 1);
  expect(Math.hypot(left + right - width, top + bottom - height)).toBeLessThan(4);
}

test.each<[string, number[], Partial<Settings>, Partial<PictureRequest>]>([
  ['a rod', [1, 1, 30], { orbit: [70, 20] }, {}],
  ['a rod, end on', [1, 1, 100], { camera: 'front' }, {}],
  ['a plate, in a tall picture', [30, 1, 20], { orbit: [-20, 15] }, { width: 80, height: 240 }],
  ['a plate, from below', [30, 1, 10], { orbit: [30, -90] }, { width: 300, height: 80 }],
])('%s is fitted', async (_, sides, settings, request) => {
  expectFitted(await render(fileOf('a.bin', boxOf(...sides)), settings, request));
});

test('instances are fitted, without what is hidden or what no triangle uses', async () => {
  const scene = new TestScene();
  const mesh = scene.mesh({ POSITION: rectangle(0, 0, 1, 1) });
  for (const x of [0, 3, 7]) scene.add('copy', mesh, x, 0, -x).setScale([1, 1 + x, 1]);
  expectFitted(await render(fileOf('a.glb', await scene.write()), {}));

  const model = modelOf(rectangle(0, 0, 1, 1), rectangle(5, 5, 9, 9));
  model.nodes[1].isHidden = true;
  expectFitted(await render(fileOf('a.bin', writeBin(model)), {}));

  const sparse = new TestScene();
  const used = sparse.mesh({ POSITION: [...rectangle(0, 0, 1, 1), 9, 9, 9] });
  used.listPrimitives()[0].setIndices(sparse.accessor([0, 1, 2, 3, 4, 5], 1, Uint16Array));
  sparse.add('square', used);
  expectFitted(await render(fileOf('a.glb', await sparse.write()), {}));
});

test('a still is fitted to its pose, and a series to the briefest move of the clip', async () => {
  const hop = shapeBin('cube', {}, (model) => {
    model.nodes[0].pose = REST_POSE;
    const places = [0, 0, 9, 0, 0].flatMap((y) => [0, y, 0]);
    model.clips = [{ name: 'Hop', tracks: [track(0, 'translation', [0, 0.51, 0.52, 0.53, 8], places)] }];
  });
  const path = fileOf('a.bin', hop);
  expectFitted(await render(path, {}));
  const series = { fitsClip: true };
  expectFitted([...(await render(path, { time: 0 }, series)), ...(await render(path, { time: 0.52 }, series))]);
});

test('a turntable keeps one distance, which fits its widest side', async () => {
  const frames = await render(
    fileOf('a.bin', boxOf(1, 2, 8)),
    { orbit: [0, 0] },
    { turntable: { frames: 8, format: 'png' } },
  );
  expectFitted(frames);
  // Half way across, the end of the box is 8 from its axis, and the side 1. They are 2 high from it.
  const distances = [8, 1].map((near, at) => near + (2 * 100) / (0.3 * frames[2 * at].covered().height));
  expect(distances[0] / distances[1]).toBeCloseTo(1, 1);
});

test("a kept camera moves the other tab, and the window's picture is then `render`'s at any size", async () => {
  const { page, folder, press, settled, secondTab } = await openWindow('a.bin --view normals --camera front', {
    'a.bin': boxOf(1, 2, 8),
  });
  const other = await secondTab();
  await page.keyboard.press('g');
  expectFitted([await settled()]);
  for (const key of ['Shift+ArrowLeft', 'Shift+ArrowLeft', 'Shift+ArrowUp', '-'])
    await page.locator('canvas').press(key);
  await press('Keep the camera');
  const kept = await settled();
  expectFitted([kept]);
  await expect.poll(async () => (await other.picture()).covered()).toEqual(kept.covered());
  await press('Save');
  await page.getByText('Saved a.bin').waitFor();

  await press('Save a picture');
  await page.getByLabel('Pixels').fill('150x100');
  await page.keyboard.press('Enter');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Screenshot')]);
  const [rendered] = await render(`${folder}/a.bin`, {});
  expect(readPicture(readFileSync(await download.path())).covered()).toEqual(rendered.covered());
  expect((await settled()).covered()).toEqual(kept.covered());
});
