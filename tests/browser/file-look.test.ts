// A file's own variants, cameras and lights.
import { expect, test } from 'vitest';
import { floats, gltfOf, meshOf } from '../support/amended-gltf.ts';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { writeFiles } from '../support/files.ts';
import { useWindow } from '../support/window.ts';

const [draw, openWindow] = [useDrawing(), useWindow()];

/** A square of 200 by 200 that faces +Z, so that the page scales it by a lot. */
const SQUARE = {
  POSITION: floats('VEC3', -100, -100, 0, 100, -100, 0, 100, 100, 0, -100, -100, 0, 100, 100, 0, -100, 100, 0),
  NORMAL: floats('VEC3', ...Array.from({ length: 6 }, () => [0, 0, 1]).flat()),
};
const glowing = (name: string, ...colour: number[]) => ({
  name,
  pbrMetallicRoughness: { baseColorFactor: [...colour, 1] },
  extensions: { KHR_materials_unlit: {} },
});
const slide = (node: number, ...places: number[]) => ({
  channels: [{ sampler: 0, target: { node, path: 'translation' } }],
  samplers: [{ input: floats('SCALAR', 0, 1), output: floats('VEC3', ...places) }],
});
const sceneOf = (nodes: object[]) => ({
  nodes: [{ mesh: 0 }, ...nodes],
  scenes: [{ nodes: [0, ...nodes.map((_, at) => at + 1)] }],
});

const mappings = [{ material: 1, variants: [0] }];
const stageOf = (variant: string) =>
  gltfOf({
    ...sceneOf([
      { name: 'Wide', camera: 0, translation: [0, 0, 400], scale: [3, 3, 3] },
      { name: 'Flat', camera: 1, translation: [100, 0, 50], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] },
    ]),
    cameras: [
      { type: 'perspective', perspective: { yfov: Math.PI / 2, aspectRatio: 1, znear: 1 } },
      { type: 'orthographic', orthographic: { xmag: 400, ymag: 200, znear: 0, zfar: 60 } },
    ],
    animations: [slide(1, 0, 0, 400, 0, 0, 200)],
    extensions: { KHR_materials_variants: { variants: [{ name: variant }] } },
    materials: [glowing('red', 1, 0, 0), glowing('blue', 0, 0, 1)],
    meshes: [meshOf(SQUARE, { material: 0, extensions: { KHR_materials_variants: { mappings } } })],
  });
const files = { 'a.gltf': stageOf('Blue') };

test.each<[Drawing, object]>([
  [
    { fileCamera: 'Wide', pixels: [128, 64] },
    { left: 56, top: 24, width: 16, height: 16 },
  ],
  [
    { fileCamera: '0', pixels: [32, 64] },
    { left: 12, top: 28, width: 8, height: 8 },
  ],
  [
    { fileCamera: 'Wide', time: 1 },
    { left: 16, top: 16, width: 32, height: 32 },
  ],
  // Rolled to the left, so the model's -X is up.
  [{ fileCamera: 'Flat' }, { left: 24, top: 16, width: 16, height: 16 }],
])('through %j the square covers %j', async (drawing, box) => {
  expect((await draw('a.gltf', { files, ...drawing })).covered()).toMatchObject(box);
});

test('a name that a flag gives must be there', async () => {
  await expect(draw('a.gltf', { files, variant: 'blue' })).rejects.toThrow(/no variant "blue".*Did you mean "Blue"/);
  await expect(draw('a.gltf', { files, fileCamera: '2' })).rejects.toThrow('the model has "Wide", "Flat"');
});

test('the window switches variants in place, and looks through a camera until the view is moved', async () => {
  const { page, folder, shows, settled, press, problems } = await openWindow('a.gltf --file-camera Flat', files);
  await page.getByLabel('Grid').click();
  const through = (await settled()).covered();
  await page.getByLabel('Variant').selectOption('Blue');
  const colour = async () => (await settled()).pixel(through.left + 5, through.top + 5);
  await expect.poll(colour).toEqual([0, 0, 255]);
  expect((await settled()).covered()).toEqual(through);

  await page.locator('canvas').press('f');
  await shows(0, 0, 255);
  expect((await settled()).covered()).not.toEqual(through);
  await press("Back to the file's camera");
  expect((await settled()).covered()).toEqual(through);

  writeFiles(folder, { 'a.gltf': stageOf('Navy') });
  await problems.getByText('there is no variant "Blue"').waitFor();
  await page.keyboard.press('Control+z');
  await problems.waitFor({ state: 'hidden' });
  expect(await colour()).toEqual([255, 0, 0]);
  expect(await page.getByLabel('Its lights').count()).toBe(0);
});
