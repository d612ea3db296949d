import { expect, test } from 'vitest';
import { shapeBin } from '../support/built-models.ts';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { expectColour, makePng, solidPng } from '../support/pictures.ts';

const draw = useDrawing();

test.each([
  ['front', [128, 128, 255], 5],
  ['back', [128, 128, 0], 4],
  ['right', [255, 128, 128], 1],
  ['left', [0, 128, 128], 0],
  ['top', [128, 255, 128], 3],
  ['bottom', [128, 0, 128], 2],
] as const)(
  'the %s camera sees that side of a cube, and the opposite face of the sky',
  async (camera, normal, face) => {
    const files = Object.fromEntries([0, 1, 2, 3, 4, 5].map((side) => [`sky_${side}.png`, solidPng(40 * side, 7, 9)]));
    const picture = await draw('shape:cube', { camera, view: 'normals', files, skybox: 'sky_2.png' });
    expectColour(picture.at(), [...normal]);
    expectColour(picture.at(0.05, 0.5), [40 * face, 7, 9]);
  },
);

test('the sky stands upright, and keeps its perspective under an orthographic camera', async () => {
  const gradient = makePng(64, 64, (_, y) => [4 * y, 0, 0]);
  const files = Object.fromEntries([0, 1, 2, 3, 4, 5].map((side) => [`sky_${side}.png`, gradient]));
  const [flat, deep] = [
    await draw('shape:cube', { files, skybox: 'sky_0.png' }),
    await draw('shape:cube', { files, skybox: 'sky_0.png', ortho: false }),
  ];
  expect(flat.at(0.02, 0.9)[0] - flat.at(0.02, 0.1)[0]).toBeGreaterThan(60);
  expect(flat.at(0.02, 0.1)).toEqual(deep.at(0.02, 0.1));
});

test.each([
  [300, 100, true],
  [100, 300, true],
  [300, 100, false],
  [100, 300, false],
])('a sphere is round and fills a %i x %i picture, with a small border (ortho: %s)', async (width, height, ortho) => {
  const box = (await draw('shape:sphere', { view: 'ambient', pixels: [width, height], ortho })).covered();
  expect(Math.abs(box.width - box.height)).toBeLessThanOrEqual(1);
  expect(box.width).toBeGreaterThan(ortho ? 88 : 84);
  expect(box.width).toBeLessThan(ortho ? 99 : 90);
});

test.each([
  [0.0001, 0],
  [1_000_000, 0],
  [8, 100_000],
])('a model %f across, %f from the origin, draws as one of unit size does', async (size, offset) => {
  const pyramid = (scale: number, shift: number) => {
    const points = [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ].map((point) => `v ${point.map((value) => value * scale + shift).join(' ')}\n`);
    return draw('a.obj', {
      camera: 'iso',
      ortho: false,
      files: { 'a.obj': `${points.join('')}f 2 3 4\nf 1 2 4\nf 1 3 2\n` },
    });
  };
  const [unit, other] = [await pyramid(1, 0), await pyramid(size, offset)];
  expect(unit.covered().width).toBeGreaterThan(30);
  expect(other.covered()).toEqual(unit.covered());
  expectColour(other.at(), unit.at());
});

test('an orbit puts the camera where a light of those angles would stand, and may come from the recipe', async () => {
  // The middle of a sphere faces the camera.
  const facing = async (drawing: Drawing) =>
    (await draw('shape:sphere', { view: 'normals', pixels: [65, 65], ...drawing })).at();
  expectColour(await facing({ orbit: [-60, 30] }), [32, 191, 183], 2);
  const files = { 'a.bin': shapeBin('cube', {}), 'a.bin.drydock.json': '{"version":1,"settings":{"orbit":[90,0]}}' };
  expectColour((await draw('a.bin', { files, view: 'normals' })).at(), [255, 128, 128]);
});
