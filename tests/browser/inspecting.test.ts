import { expect, test } from 'vitest';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { expectColour, makePng, solidPng } from '../support/pictures.ts';

const draw = useDrawing();

const SQUARE = 'v -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 1 1 0 1 0 0\nv -1 1 0 1 0 0\n';
const drawObj = (obj: string, drawing: Drawing) =>
  draw('a.obj', { pixels: [128, 128], files: { 'a.obj': obj }, ...drawing });
const isRed = ([red, green]: number[]) => red > 200 && green < 60;

test('back faces are red, and vertex colours show as stored', async () => {
  const obj = `${SQUARE}f 1 2 3\nf 4 3 1\n`;
  const picture = await drawObj(obj, { view: 'backfaces' });
  expect([isRed(picture.at(0.6, 0.6)), isRed(picture.at(0.4, 0.4))]).toEqual([false, true]);
  expectColour((await drawObj(obj, { view: 'colors' })).at(0.6, 0.6), [255, 0, 0]);
});

test('the wireframe draws the edge between two triangles', async () => {
  const picture = await drawObj(`${SQUARE}f 1 2 3 4\n`, { view: 'wireframe' });
  expect(picture.pixel(64, 63)[0]).toBeLessThan(picture.pixel(70, 70)[0] - 50);
});

test('the layout marks just the UVs that are covered twice', async () => {
  const obj = `${SQUARE}vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3\nf 1/1 3/2 4/4\n`;
  const picture = await drawObj(obj, { view: 'layout' });
  expect(
    [
      [0.5, 0.8],
      [0.8, 0.5],
      [0.2, 0.5],
      [0.5, 0.2],
    ].map(([x, y]) => isRed(picture.at(x, y))),
  ).toEqual([true, false, false, false]);
});

test('a check is 32 texels of the diffuse map', async () => {
  const picture = await draw('shape:plane', { view: 'checker', pixels: [512, 512] });
  const { left, width, top } = picture.covered();
  const isLight = Array.from(
    { length: 32 },
    (_, at) => picture.pixel(Math.round(left + ((at + 0.5) * width) / 32), Math.round(top + width / 64))[2] > 170,
  );
  expect(isLight).toEqual(isLight.map((_, at) => isLight[0] === (at % 2 === 0)));
});

test('a map that is tiled four times has four times the checks', async () => {
  const checksWith = async (options: string) => {
    const files = {
      'a.obj': `mtllib a.mtl\nusemtl a\n${SQUARE}vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n`,
      'a.mtl': `newmtl a\nmap_Kd ${options} a.png\n`,
      'a.png': makePng(128, 128, () => [9, 9, 9]),
    };
    const picture = await draw('a.obj', { view: 'checker', pixels: [256, 256], files });
    const { left, width, top } = picture.covered();
    const isLight = Array.from({ length: width - 4 }, (_, x) => picture.pixel(left + 2 + x, top + 5)[2] > 170);
    return isLight.filter((each, at) => each !== isLight[at - 1]).length;
  };
  expect([await checksWith(''), await checksWith('-s 4 4 1')]).toEqual([4, 16]);
});

test('a T-junction is marked where it is', async () => {
  const obj = `${SQUARE}v 0 0 0\nf 1 2 3\nf 1 5 4\nf 5 3 4\n`;
  expectColour((await drawObj(obj, { markJunctions: true })).at(), [255, 0, 255]);
  expect((await drawObj(obj, {})).at()).not.toEqual([255, 0, 255]);
});

test('a transparent picture larger than a tile has no seam and no background', async () => {
  const { data, width } = await draw('shape:plane', {
    view: 'ambient',
    pixels: [4200, 40],
    request: { isTransparent: true },
  });
  const alphas = Array.from({ length: width }, (_, x) => data[4 * (20 * width + x) + 3]);
  expect(alphas.slice(2090, 2110)).toEqual(Array(20).fill(255));
  expect([...alphas.slice(0, 2080), ...alphas.slice(2120)].every((alpha) => alpha === 0)).toBe(true);
});

test('a livery sheet has a column for each saved livery and a row for each level of dirt', async () => {
  const livery = (name: string, primary: number[]) => ({
    name,
    primary,
    secondary: [0, 0, 0],
    dirt: 0,
    dirtColor: [0, 0, 255],
  });
  const settings = {
    primary: [0, 255, 0],
    secondary: [0, 0, 0],
    dirtColor: [0, 0, 255],
    liveries: [livery('Red', [255, 0, 0]), livery('Green', [0, 255, 0])],
  };
  const drawing: Drawing = {
    files: {
      'a.obj': 'v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n',
      'a.obj.drydock.json': JSON.stringify({ version: 1, settings }),
    },
    maps: { diffuse: solidPng(255, 255, 255), misc: solidPng(255, 0, 255) },
    lightColor: [0, 0, 0],
    ambientColor: [255, 255, 255],
    pixels: [200, 300],
  };
  const sheet = await draw('a.obj', { ...drawing, request: { isLiverySheet: true } });
  expect([sheet.at(1 / 4, 1 / 6), sheet.at(3 / 4, 1 / 2), sheet.at(3 / 4, 5 / 6)]).toEqual([
    [255, 0, 0],
    [0, 188, 188],
    [0, 0, 255],
  ]);
  expect((await draw('a.obj', { ...drawing, livery: 'Green' })).at()).toEqual([0, 255, 0]);
});
