import { expect, test } from 'vitest';
import { slidingSquare } from '../support/built-models.ts';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { expectColour, solidPng } from '../support/pictures.ts';

const draw = useDrawing();

test.each(['bin', 'glb'] as const)('a .%s stands where its source does, whatever its axes and scale', async (to) => {
  const drawing: Drawing = { files: { 'a.bin': slidingSquare() }, camera: 'iso', time: 0.3, view: 'optimized' };
  const source = await draw('a.bin', { ...drawing, showsSource: true });
  const exported = await draw('a.bin', { ...drawing, to, up: 'z', scale: 100 });
  expect(exported.covered()).toEqual(source.covered());
});

test('Flip green does not turn the normal map of an export a second time', async () => {
  const drawing: Drawing = { maps: { normal: solidPng(128, 204, 230) }, flipGreen: true };
  expectColour(
    (await draw('shape:plane', { ...drawing, view: 'optimized' })).at(),
    (await draw('shape:plane', drawing)).at(),
  );
});

test('a GLB shows the paint that is in it, and none if it has none', async () => {
  const maps = { diffuse: solidPng(255, 255, 255), misc: solidPng(255, 0, 0) };
  const drawing: Drawing = { maps, primary: [0, 200, 0], view: 'optimized', to: 'glb' };
  const greenness = async (more: Drawing) => {
    const [red, green] = (await draw('shape:plane', { ...drawing, ...more })).at();
    return green - red;
  };
  expect(await greenness({})).toBeGreaterThan(80);
  expect(await greenness({ paint: false })).toBeLessThan(10);
});
