import { join } from 'pathe';
import { expect, test } from 'vitest';
import { PLACED } from '../support/agal.ts';
import { REPOSITORY } from '../support/cli.ts';
import { type Drawing, useDrawing } from '../support/drawing.ts';
import { BACKGROUND, expectColour, makePng, solidPng } from '../support/pictures.ts';

const draw = useDrawing();
const drawAgal = (text: string, more: Drawing = {}, model = 'shape:plane') =>
  draw(model, { files: { 'a.agal': text }, effect: 'a.agal', ...more });
const inBytes = (colour: number[]) => colour.map((value) => Math.round(255 * value));

const [A, B] = [
  [0.2, 0.4, 0.8, 0.5],
  [0.6, 0.4, 0.25, 0.1],
];
const byLane = (operate: (a: number, b: number) => number) => [0, 1, 2].map((lane) => operate(A[lane], B[lane]));
const all = (value: number) => [value, value, value];

test.each<[string, number[]]>([
  ['sub ft0, ft0, fc1\nabs ft0, ft0', [0.4, 0, 0.55]],
  ['neg ft0, ft0\nfrc ft0, ft0\nmin ft0, ft0, fc1.x\nmax ft0, ft0, fc1', [0.6, 0.6, 0.25]],
  ['rsq ft1, ft0\nrcp ft1, ft1\nsqt ft0, ft0\nmul ft0, ft0, ft1\npow ft0, ft0, fc1', byLane(Math.pow)],
  ['log ft0, ft0\nmul ft0, ft0, fc1\nexp ft0, ft0', byLane(Math.pow)],
  ['sin ft1, ft0\ncos ft0, fc1\ndiv ft0, ft1, ft0', byLane((a, b) => Math.sin(a) / Math.cos(b))],
  ['nrm ft0.xyz, ft0', byLane((a) => a / Math.sqrt(0.84))],
  ['crs ft0.xyz, ft0, fc1\nabs ft0, ft0', [0.22, 0.43, 0.16]],
  ['dp4 ft1, ft0, fc1\ndp3 ft1.y, ft0, fc1\nmov ft0, ft1', [0.53, 0.48, 0.53]],
  ['sge ft1, ft0, fc1\nslt ft1.z, ft0, fc1\nseq ft1.x, ft0.y, fc1.y\nmov ft0, ft1', [1, 1, 0]],
  ['sne ft1, ft0, fc1\nsub ft0, ft0, fc1\nsgn ft0, ft0\nadd ft0, ft0, ft1\nsat ft0, ft0', [0, 0, 1]],
  ['mov ft0.zx, fc1.xy', [0.6, 0.4, 0.4]],
  ['mov ft1, ft0\nmov ft2, fc1\nmov ft3, fc1.w\nm33 ft0.xyz, ft0, ft1', [0.84, 0.48, 0.14]],
  ['mov ft1, fc1.z\nmov ft2, fc1\nmov ft3, fc1.w\nm34 ft0.xyz, ft0, ft1', [0.475, 0.53, 0.19]],
  ['ifg ft0.y, fc1.y\nifl ft0.z, fc1.z\nmov ft0, fc1.x\nels\nmov ft0, fc1.w\neif\neif', all(0.1)],
  ['ddx ft1, ft0\nadd ft0, ft0, ft1\nmov fd.x, fc1', A.slice(0, 3)],
])('%s', async (code, expected) => {
  const picture = await drawAgal(`${PLACED}\nmov ft0, fc0\n${code}\nmov oc, ft0`, { set: { fc0: A, fc1: B } });
  expectColour(picture.at(), inBytes(expected));
});

test('kil drops a pixel below zero, and not at it', async () => {
  const drawWith = (value: number) =>
    drawAgal(`${PLACED}\nmov ft0, fc0\nkil ft0.w\nmov oc, ft0`, { set: { fc0: [1, 0, 0, value] } });
  expect([(await drawWith(0)).at(), (await drawWith(-0.1)).at()]).toEqual([[255, 0, 0], BACKGROUND]);
});

test('v = 0 is the top row, and a texture stands upright', async () => {
  const uvs = await drawAgal(`${PLACED}\nmov v0, va1\nmov oc, v0.xyz\n// @bind va1 uv`);
  expect(uvs.at(0.5, 0.3)[1]).toBeLessThan(uvs.at(0.5, 0.7)[1]);
  const diffuse = makePng(2, 2, (x, y) => [255 * x, 255 * y, 0]);
  const picture = await drawAgal(`${PLACED}\nmov v0, va1\ntex oc, v0, fs0`, { maps: { diffuse } });
  expect([picture.at(0.4, 0.4), picture.at(0.6, 0.4), picture.at(0.4, 0.6)]).toEqual([
    [0, 0, 0],
    [255, 0, 0],
    [0, 255, 0],
  ]);
});

test('an indirect read finds the constant that its index names', async () => {
  const text = `${PLACED}\nmov vt0, vc5\nmov vt1, vc6\nmov v0, vc[vc4.y+3]\nmov oc, v0`;
  expectColour((await drawAgal(text, { set: { vc4: [0, 3.5], vc5: A, vc6: B } })).at(), [153, 102, 64]);
});

test.each([
  [
    'bones',
    'm44 vt0, va0, vc[va1.x]\nmul vt0, vt0, va2.x\nm44 vt1, va0, vc[va1.y]\nmul vt1, vt1, va2.y\nadd vt0, vt0, vt1\nm44 op, vt0, vc0',
  ],
  ['no matrix', 'mov op, va0'],
])('a program with %s leaves the model where it is', async (_, vertex) => {
  const cover = async (text: string) =>
    (await drawAgal(`${text}\nmov oc, fc0`, { ortho: false, camera: 'iso' }, 'shape:teapot')).covered();
  const plain = await cover(PLACED);
  expect(plain.width).toBeGreaterThan(20);
  expect(await cover(vertex)).toEqual(plain);
});

test("the gallery's fog is half way at the middle of the model", async () => {
  const effect = join(REPOSITORY, 'assets/effects/fog.agal');
  const picture = await draw('shape:plane', {
    effect,
    ortho: false,
    maps: { diffuse: solidPng(200, 0, 100) },
    set: { fc0: [0, 1, 0] },
  });
  expectColour(picture.at(), [100, 128, 50]);
});
