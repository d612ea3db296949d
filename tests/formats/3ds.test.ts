import { expect, test } from 'vitest';
import { file, ANIMATED } from '../support/3ds.ts';
import { openInMemory, refusal } from '../support/files.ts';
import { cornerNormals, cornerPositions, trianglesByMaterial, posedCorners } from '../support/models.ts';

const read = async (bytes: Uint8Array) => (await openInMemory({ '/art/A.3DS': bytes })).model;

test('Z up becomes Y up, and each face takes its own material', async () => {
  const model = await read(file([1, 2]));
  expect(trianglesByMaterial(model)).toEqual({ 'Rouille é': 1, '(no material)': 1 });
  expect(cornerPositions(model).slice(0, 3).join(' ')).toBe('11,0,0 10,0,0 10,1,0');
  expect(model.materials[0]).toMatchObject({ diffuse: [1, 0, 0.2], maps: { diffuse: { asked: 'RUST.TGA' } } });
});

test('smoothing groups join faces across materials', async () => {
  expect(cornerNormals(await read(file([1, 2])))[0]).toEqual([0, 0, -1]);
  expect(cornerNormals(await read(file([1, 3])))[0]).toEqual([0, 0.7071, -0.7071]);
});

test('the keyframer turns a child about its parent', async () => {
  const model = await read(ANIMATED);
  expect([0, 0.5, 1].map((time) => posedCorners(model, time)[1]).join(' ')).toBe('10,0,0 0,0,-10 -10,0,0');
});

test('a file that is cut short says so', async () => {
  expect((await refusal(read(ANIMATED.subarray(0, 100)))).message).toMatch(/cut short/);
});
