import { expect, test } from 'vitest';
import { openInMemory, refusal } from '../support/files.ts';
import { cornerNormals, cornerPositions, trianglesByMaterial } from '../support/models.ts';
import { posedCorners, survivesDamage } from '../support/scenes.ts';

const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const longs = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
const floats = (...values: number[]) => Buffer.from(Float32Array.from(values).buffer);
const text = (value: string) => Buffer.from(`${value}\0`, 'latin1');
const chunk = (id: number, ...parts: Buffer[]) =>
  Buffer.concat([words(id), longs(6 + Buffer.concat(parts).length), ...parts]);
const track = (id: number, ...keys: number[][]) =>
  chunk(
    id,
    words(0, 0, 0, 0, 0),
    longs(keys.length),
    ...keys.flatMap(([frame, ...value]) => [longs(frame), words(0), floats(...value)]),
  );

/** Two faces at a right angle, on an object that stands at x = 10. The second is listed under its material first. */
function file(masks: number[], ...keyframer: Buffer[]) {
  const faces = chunk(
    0x4120,
    words(2, 0, 1, 2, 0, 1, 0, 3, 0),
    chunk(0x4130, text('Rouille é'), words(1, 1)),
    chunk(0x4150, longs(...masks)),
  );
  const mesh = chunk(
    0x4100,
    chunk(0x4110, words(4), floats(10, 0, 0, 11, 0, 0, 10, 1, 0, 10, 0, 1)),
    faces,
    chunk(0x4160, floats(1, 0, 0, 0, 1, 0, 0, 0, 1, 10, 0, 0)),
  );
  const material = chunk(
    0xafff,
    chunk(0xa000, text('Rouille é')),
    chunk(0xa020, chunk(0x11, Buffer.of(255, 0, 51))),
    chunk(0xa200, chunk(0xa300, text('RUST.TGA'))),
  );
  return chunk(0x4d4d, chunk(0x3d3d, material, chunk(0x4000, text('wing'), mesh)), chunk(0xb000, ...keyframer));
}
const node = (name: string, parent: number, ...parts: Buffer[]) =>
  chunk(0xb002, chunk(0xb010, text(name), words(0, 0, parent)), ...parts);
const ANIMATED = file(
  [1, 1],
  node('$$$DUMMY', 0xffff, track(0xb021, [0, 0, 0, 0, 1], [60, -2 * Math.PI, 0, 0, 1])),
  node('wing', 0, track(0xb020, [0, 10, 0, 0])),
);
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

test('a damaged file gives a sound model or an InputError', () => survivesDamage('/art/a.3ds', ANIMATED));
