import { expect, test } from 'vitest';
import { hasHalfTones } from '../../core/images/half-tones.ts';
import { withGlass } from '../../pipeline/open/open-model.ts';
import { texturedSquareAse } from '../support/ase.ts';
import { memoryFiles, openInMemory } from '../support/files.ts';
import { makePng, solidPng } from '../support/pictures.ts';

/** A disc whose edge takes so many pixels to fade. */
const disc = (fade: number) => (x: number, y: number) => 255 * (0.5 + (50 - Math.hypot(x - 64, y - 64)) / fade);

test.each<[string, boolean, (x: number, y: number) => number]>([
  ['a grey', true, () => 128],
  ['a faint pane', true, () => 20],
  ['a gradient', true, (x) => 2 * x],
  ['a pane in a solid atlas', true, (x, y) => (x < 24 && y < 24 ? 80 : 255)],
  ['a puff of smoke', true, disc(40)],
  ['a leaf with a soft edge', false, disc(3)],
  ['a fence', false, (x) => [0, 0, 0, 90, 255, 255, 160, 0][x % 8]],
  ['a cut-out with the noise of a JPEG', false, (x, y) => (x < 64 ? y % 7 : 255 - (y % 7))],
])('%s blends: %s', (_, expected, valueAt) => {
  const values = new Uint8ClampedArray(4 * 128 * 128).fill(255);
  for (let at = 0; at < 128 * 128; at++) values[4 * at] = valueAt(at % 128, at >> 7);
  const image = { width: 128, height: 128, pixels: new Uint8Array(values) };
  expect(hasHalfTones(image, { slot: 'opacity', swizzle: 'rgba' })).toBe(expected);
  expect(hasHalfTones(image, { slot: 'opacity', swizzle: 'ggg1' })).toBe(false);
});

const IMAGES = {
  '/grey.png': solidPng(128, 128, 128),
  '/tinted.png': solidPng(255, 0, 0, 100),
  '/holes.png': makePng(4, 4, (x) => (x < 2 ? [0, 0, 0] : [255, 255, 255])),
};

async function alphaModeOf(contents: Record<string, string | Uint8Array>) {
  const all = { ...contents, ...IMAGES };
  return (await withGlass((await openInMemory(all)).model, memoryFiles(all))).materials[0].alphaMode;
}

test.each([
  ['map_d grey.png', 'blend'],
  ['map_Tr grey.png', 'blend'],
  ['map_Kd tinted.png\nmap_d tinted.png', 'blend'],
  ['map_Kd tinted.png', 'mask'],
  ['map_Kd grey.png\nmap_d grey.png', 'mask'],
  ['map_d holes.png', 'mask'],
  ['map_d missing.png', 'mask'],
])('%j gives %s', async (maps, expected) => {
  const obj = 'mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n';
  expect(await alphaModeOf({ '/a.obj': obj, '/a.mtl': `newmtl m\n${maps}\n` })).toBe(expected);
});

test('an opacity map that only lies beside the diffuse map is a mask', async () => {
  const maps = { '/hull.png': IMAGES['/grey.png'], '/hull_opacity.png': IMAGES['/grey.png'] };
  expect(await alphaModeOf({ '/a.ase': texturedSquareAse('hull.png'), ...maps })).toBe('mask');
});
