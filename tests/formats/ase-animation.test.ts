import fc from 'fast-check';
import { expect, test } from 'vitest';
import { durationOf } from '../../core/model/clip.ts';
import { aseFile, aseObject, rows, SQUARE } from '../support/ase.ts';
import { openInMemory, refusal } from '../support/files.ts';
import { cornerPositions, posedCorners } from '../support/models.ts';

const QUARTER = Math.PI / 2;
const controller = (name: string, ...keys: (number | string)[][]) =>
  `*CONTROL_${name} {\n${keys.map((key) => `*CONTROL_KEY ${key.join('\t')}\n`).join('')}}\n`;
const animation = (...controllers: string[]) => `*TM_ANIMATION {\n${controllers.join('')}}\n`;
const matrix = (...rows: string[]) => `*NODE_TM {\n${rows.map((row, at) => `*TM_ROW${at} ${row}\n`).join('')}}\n`;
const open = (inObject: string, before = '') =>
  openInMemory({ '/a.ase': aseFile(before, aseObject({ ...SQUARE, inObject })) });
/** Where the corner at (1, 1, 0) is at each time. */
async function pathOf(inObject: string, times: number[], before = '') {
  const { model } = await open(inObject, before);
  return times.map((time) => posedCorners(model, time)[2]).join(' ');
}

test.each([
  ['linear positions', controller('POS_LINEAR', [0, 0, 0, 0], [4800, 2, 4, 6]), '2,4,-2 3,7,-4'],
  ['sampled scales', controller('SCALE_TRACK', [0, 1, 1, 1, 0, 0, 0, 0], [4800, 3, 1, 5, 0, 0, 0, 0]), '2,3,0 3,5,0'],
  // It leaves at 48 a second and arrives at -48, which lifts the middle by 12.
  [
    'Bezier tangents',
    controller('POS_BEZIER', [0, 0, 0, 0, 0, 0, 0, 0.01, 0, 0, 0], [4800, 0, 0, 0, 0.01, 0, 0, 0, 0, 0, 0]),
    '13,1,0 1,1,0',
  ],
  // It leaves at 8 a second, and arrives at the peak level.
  [
    'TCB positions',
    controller('POS_TCB', [0, 0, 0, 0, 0, 0, 0], [4800, 8, 0, 0, 0, 0, 0], [9600, 0, 0, 0, 0, 0, 0]),
    '6,1,0 9,1,0',
  ],
  [
    'a stepped key',
    controller('POS_BEZIER', [0, 0, 0, 0, 0, 0, 0, 0.01, 0, 0, 2 << 10], [4800, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
    '1,1,0 9,1,0',
  ],
  // It speeds up evenly all the way, so half the time is a quarter of the way.
  ['an eased move', controller('POS_TCB', [0, 0, 0, 0, 0, 0, 0, 0, 1], [4800, 8, 0, 0, 0, 0, 0, 0, 0]), '3,1,0 9,1,0'],
  [
    'an eased turn',
    controller('ROT_TCB', [0, 0, 0, 1, 0, 0, 0, 0, 0, 1], [4800, 0, 0, 1, 4 * QUARTER, 0, 0, 0, 0, 0]),
    '0,1,1 1,1,0',
  ],
  ['a whole TCB turn', controller('ROT_TCB', [0, 0, 0, 1, 0], [4800, 0, 0, 1, 4 * QUARTER]), '-1,1,0 1,1,0'],
  [
    "turns that add up, clockwise, in the parent's space",
    controller('ROT_TRACK', [0, 0, 0, 0, 0], [2400, 0, 0, 1, QUARTER], [4800, 1, 0, 0, QUARTER]),
    '0,1,1 0,1,-1',
  ],
])('plays %s', async (_, keys, expected) => {
  expect(await pathOf(animation(keys), [0, 0.5, 1])).toBe(`1,1,0 ${expected}`);
});

test('a gap in a run of samples is a pause', async () => {
  const keys = controller('POS_TRACK', [0, 0, 0, 0], [160, 1, 0, 0], [320, 2, 0, 0], [4800, 9, 0, 0]);
  expect(await pathOf(animation(keys), [0.9, 1])).toBe('3,1,0 10,1,0');
});

test("time runs from the scene's first frame, at its speed", async () => {
  const scene = '*SCENE {\n*SCENE_FIRSTFRAME 10\n*SCENE_FRAMESPEED 25\n*SCENE_TICKSPERFRAME 100\n}\n';
  const { model } = await open(animation(controller('POS_LINEAR', [1000, 0, 0, 0], [6000, 1, 0, 0])), scene);
  expect(durationOf(model.clips![0])).toBe(2);
});

test("keys are in the parent's space, and a child follows its parent", async () => {
  const turned = matrix('0 0 2', '0 2 0', '-2 0 0', '0 0 0');
  const lift = animation(controller('POS_LINEAR', [0, 0, 0, 0], [4800, 10, 0, 0]));
  const parent = `*HELPEROBJECT {\n*NODE_NAME "Crane"\n${turned}${lift}}\n`;
  expect(await pathOf(`*NODE_PARENT "Crane"\n${lift}`, [0, 1], parent)).toBe('1,1,0 11,21,0');
});

test('a node starts where its vertices are, however it is turned, scaled or mirrored', () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: -30, max: 30 }),
      fc.array(fc.constantFrom(-2, -1, 1, 3), { minLength: 3, maxLength: 3 }),
      async (tenths, [x, y, z]) => {
        fc.pre(x * y * z < 0 || Math.min(x, y, z) > 0);
        const [cos, sin] = [Math.cos(tenths / 10), Math.sin(tenths / 10)];
        const keys = animation(
          controller('POS_TRACK', [0, 4, 5, 6]),
          controller('ROT_TRACK', [0, 0, 0, 1, tenths / 10]),
          controller('SCALE_TRACK', [0, ...[x, y, z].map(Math.abs), 0, 0, 0, 0]),
        );
        const { model } = await open(
          matrix(`${x * cos} ${-x * sin} 0`, `${y * sin} ${y * cos} 0`, `0 0 ${z}`, '4 5 6') + keys,
        );
        expect(posedCorners(model, 0)).toEqual(cornerPositions(model));
      },
    ),
  ));

test.each([
  ['*NODE_PARENT "Gone"\n', 'its parent "Gone" is not in the file'],
  [matrix('0 0 0'), 'a scale of 0'],
])('an animation that has no frame to play in is left out, with the reason', async (setting, reason) => {
  const { model, diagnostics } = await open(setting + animation(controller('POS_LINEAR', [0, 1, 0, 0])));
  expect([model.clips, diagnostics[0].message]).toEqual([undefined, expect.stringContaining(reason)]);
});

test('a key that lacks a number is an error with its line', async () => {
  const text = aseFile(aseObject({ ...SQUARE, inObject: animation(controller('POS_LINEAR', [0, 1, 0])) }));
  expect(await refusal(openInMemory({ '/a.ase': text }))).toMatchObject({
    message: '*CONTROL_KEY needs a time and 3 numbers',
    line: text.split('\n').findIndex((line) => line.startsWith('*CONTROL_KEY')) + 1,
  });
});

test('a key with a stray quote is an error, and is not passed over', async () => {
  const text = aseFile(aseObject({ ...SQUARE, inObject: animation(controller('POS_LINEAR', [0, 1, 2, 77])) }));
  expect((await refusal(openInMemory({ '/a.ase': text.replace('77', '7"7') }))).message).toContain('only numbers');
});

/** The square at a tick, lifted, and with its third corner pulled along X. */
function sample(tick: number, lift: number, pull: number, count = 4) {
  const vertices = SQUARE.vertices.map(([x, y, z], at) => [+x + (at === 2 ? pull : 0), y, +z + lift]);
  return `*MESH {\n*TIMEVALUE ${tick}\n*MESH_VERTEX_LIST {\n${rows('MESH_VERTEX', vertices.slice(0, count))}}\n}\n`;
}

test("a mesh animation plays as morphs, and does not repeat its node's motion", async () => {
  const lift = animation(controller('POS_LINEAR', [0, 0, 0, 0], [4800, 0, 0, 10]));
  const samples = `*MESH_ANIMATION {\n${sample(0, 0, 0)}${sample(4800, 10, 4)}}\n`;
  expect(await pathOf(lift + samples, [0, 0.5, 1])).toBe('1,1,0 3,6,0 5,11,0');
  const { model } = await open(lift + samples);
  expect(model.mesh.morphs!.map(({ vertices }) => vertices.length)).toEqual([0, 1]);
});

test('a mesh animation that changes the count of vertices is named', async () => {
  const { model, diagnostics } = await open(`*MESH_ANIMATION {\n${sample(0, 0, 0, 3)}}\n`);
  expect([model.clips, diagnostics[0].message]).toEqual([undefined, expect.stringContaining('its mesh animation')]);
});

test('what a camera carries moves as it would below a helper', async () => {
  const keys = animation(
    controller('POS_LINEAR', [0, 0, 0, 0], [4800, 1, 2, 3]),
    controller('ROT_LINEAR', [0, 0, 0, 1, 0], [4800, 1, 2, 3, 1]),
    controller('SCALE_LINEAR', [0, 1, 1, 1, 0, 0, 0, 0], [4800, 1, 2, 3, 0, 0, 0, 0]),
  );
  const [camera, helper] = await Promise.all(
    ['CAMERA', 'HELPER'].map((kind) =>
      pathOf(`*NODE_PARENT "Rig"\n${keys}`, [0, 1], `*${kind}OBJECT {\n*NODE_NAME "Rig"\n${keys}}\n`),
    ),
  );
  expect(camera).toBe(helper);
});

test('a model far out moves from where it is', async () => {
  const vertices = SQUARE.vertices.map(([x, y, z]) => [+x + 500000.1, y, z]);
  const keys = animation(controller('POS_LINEAR', [0, 500000, 0, 0], [4800, 500008, 0, 0]));
  const inObject = matrix('1 0 0', '0 1 0', '0 0 1', '500000 0 0') + keys;
  const { model } = await openInMemory({ '/a.ase': aseFile(aseObject({ ...SQUARE, vertices, inObject })) });
  expect([model.origin, posedCorners(model, 0.5)[2]]).toEqual([
    [500000, 0, 0],
    [5.1, 1, 0],
  ]);
});
