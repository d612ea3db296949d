import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { linearToSrgb } from '../../core/model/colour.ts';
import { installedPath } from '../../pipeline/files/installation.ts';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { at, gltf } from '../support/gltf.ts';
import { expectColour, makePng, solidPng, type readPicture } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

type Picture = ReturnType<typeof readPicture>;

const draw = useDrawing();
const openWindow = useWindow();

const SIDE = 160;
/** From above, with the sun at 45° in +X: a shadow lies as far towards -X as its caster is high. */
const NOON: Drawing = {
  camera: 'top',
  pixels: [SIDE, SIDE],
  lightDirection: 90,
  lightAltitude: 45,
  lightColor: [255, 255, 255],
  ambientColor: [0, 0, 0],
  specularColor: [0, 0, 0],
};
const LIT = Math.round(255 * linearToSrgb(Math.SQRT1_2));

/** The pixel over a place, where the picture holds a sphere of this radius about x = z = 0. */
function pixelOver(radius: number, x: number, z: number): [number, number] {
  const across = 2 * radius * 1.05 * Math.hypot(1, 0.3);
  return [Math.floor(SIDE * (0.5 + x / across)), Math.floor(SIDE * (0.5 + z / across))];
}

const flat = (left: number, right: number, back: number, front: number, y: number) => [
  [left, y, front],
  [right, y, front],
  [right, y, back],
  [left, y, back],
];

/** White quads for the ship shader, each with one side. */
function sheets(quads: number[][][], scale = 1, offset = 0) {
  const faces = quads.map((corners) => {
    const vertices = corners.map((corner) => `v ${corner.map((value) => value * scale + offset).join(' ')}\n`);
    return `${vertices.join('')}f -4 -3 -2 -1\n`;
  });
  return { 'a.obj': `mtllib a.mtl\nusemtl white\n${faces.join('')}`, 'a.mtl': 'newmtl white\nKd 1 1 1\n' };
}

const WALL = [
  [1, 0, 1.8],
  [1, 0, 0.8],
  [1, 1, 0.8],
  [1, 1, 1.8],
];
/** A floor, a roof at a height of 1, and a wall of no thickness. */
const YARD = [flat(-2, 2, -2, 2, 0), flat(0.5, 1.5, -1.5, -0.5, 1), WALL];
const YARD_RADIUS = Math.hypot(2, 2, 0.5);
const inYard = (picture: Picture, x: number, z: number) => picture.pixel(...pixelOver(YARD_RADIUS, x, z))[0];
const steps = (from: number, to: number, count: number) =>
  Array.from({ length: count + 1 }, (_, step) => from + ((to - from) * step) / count);

test.each([
  [1e-4, 0],
  [1e6, 0],
  [1, 1e6],
  [1, 2000],
])('a shadow falls where it does on paper, at a scale of %d and %d from the origin', async (scale, offset) => {
  const picture = await draw('a.obj', { ...NOON, shadows: true, files: sheets(YARD, scale, offset) });
  const row = (z: number, xs: number[]) => xs.map((x) => inYard(picture, x, z));
  expectColour(row(-1, [-0.58, -0.42, 0.42, 1]), [LIT, 0, 0, LIT]);
  expectColour(row(1.3, [-0.08, 0.08, 0.95, 1.05]), [LIT, 0, 0, LIT]);
  // Its edge is soft, and the open floor has no acne.
  expect(row(-1, steps(-0.55, -0.45, 8)).some((value) => value > 20 && value < LIT - 10)).toBe(true);
  expect(new Set(row(0, steps(-1.9, 1.9, 100))).size).toBe(1);
});

test('one object shadows another', async () => {
  const recipe = {
    version: 1,
    objects: [{}, { model: 'roof.obj' }],
    settings: { tuning: [{}, { position: [0, 1, 0] }] },
  };
  const roof = sheets([flat(0.5, 1.5, -0.5, 0.5, 0)])['a.obj'];
  const files = { ...sheets(YARD.slice(0, 1)), 'roof.obj': roof, 'a.obj.drydock.json': JSON.stringify(recipe) };
  const picture = await draw('a.obj', { ...NOON, shadows: true, files });
  expectColour([picture.at(0.5, 0.5)[0], picture.at(0.3, 0.5)[0]], [0, LIT]);
});

test.each([3, 20, 90])('a bare floor has no acne under a sun %d° high', async (lightAltitude) => {
  const drawing = { ...NOON, lightAltitude, lightDirection: 33, files: sheets(YARD.slice(0, 1)) };
  const { pixel } = await draw('a.obj', { ...drawing, shadows: true });
  const lit = Math.round(255 * linearToSrgb(Math.sin((lightAltitude * Math.PI) / 180)));
  const values = steps(35, 125, 90).flatMap((y) => steps(35, 125, 90).map((x) => pixel(x, y)[0]));
  expectColour([Math.min(...values), Math.max(...values)], [lit, lit]);
});

test('a smooth ball of few faces does not shadow itself', async () => {
  const point = (turn: number, ring: number) => {
    const [around, down] = [(turn * Math.PI) / 5, (ring * Math.PI) / 6];
    return `${Math.sin(down) * Math.sin(around)} ${Math.cos(down)} ${Math.sin(down) * Math.cos(around)}`;
  };
  const faces = steps(0, 59, 59).map((face) => {
    const [turn, ring] = [face % 10, Math.floor(face / 10)];
    const corners = [point(turn, ring), point(turn, ring + 1), point(turn + 1, ring + 1), point(turn + 1, ring)];
    return `${corners.map((corner) => `v ${corner}\nvn ${corner}\n`).join('')}f -4//-4 -3//-3 -2//-2 -1//-1\n`;
  });
  const drawing: Drawing = { files: { 'a.obj': faces.join('') }, lightDirection: 80, lightAltitude: 25 };
  const [plain, shadowed] = [await draw('a.obj', drawing), await draw('a.obj', { ...drawing, shadows: true })];
  expect(Math.max(...Array.from(plain.data, (value, place) => value - shadowed.data[place]))).toBeLessThan(10);
});

test("a glTF's instances, mirrors, holes, glass and clips cast what they should", async () => {
  const lying = { rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] };
  const roof = (mesh: number, x: number, z: number, width = 0.6) => ({
    ...lying,
    mesh,
    translation: [x, 1, z + 0.25],
    scale: [width, 0.5, 1],
  });
  const matt = { metallicFactor: 0 };
  const materials = [
    { pbrMetallicRoughness: matt },
    { pbrMetallicRoughness: matt },
    { pbrMetallicRoughness: { ...matt, baseColorTexture: { index: 0 } }, alphaMode: 'MASK' },
    { pbrMetallicRoughness: matt, extensions: { KHR_materials_transmission: { transmissionFactor: 1 } } },
    { pbrMetallicRoughness: { ...matt, baseColorFactor: [1, 1, 1, 0.2] }, alphaMode: 'BLEND' },
  ];
  const model = gltf({
    extensionsUsed: ['KHR_materials_transmission'],
    materials,
    textures: [{ source: 0 }],
    images: [{ uri: 'half.png' }],
    meshes: materials.map((_, material) => ({
      primitives: [{ mode: 5, material, attributes: { POSITION: 0, TEXCOORD_0: 1 } }],
    })),
    nodes: [
      { ...lying, mesh: 0, translation: [-2, 0, 2], scale: [4, 4, 1] },
      roof(1, 1, -1.5),
      roof(1, 1.6, -0.75, -0.6),
      roof(2, 1, 0),
      roof(3, 1, 0.75),
      roof(4, 1, 1.5),
      { children: [7] },
      { ...lying, mesh: 1, translation: [-0.8, 1, -5], scale: [0.6, 2, 1] },
      { children: [6], scale: [1, 1, 0.25] },
    ],
    // 8 along Z in two seconds, which its parent brings down to 2.
    animations: [
      {
        channels: [{ sampler: 0, target: { node: 6, path: 'translation' } }],
        samplers: [{ input: at('times'), output: at('places') }],
      },
    ],
  });
  const half = makePng(32, 32, (x) => [255, 255, 255, x < 16 ? 255 : 0]);
  const files = { 'a.gltf': model, 'half.png': half };
  const picture = await draw('a.gltf', { ...NOON, shadows: true, time: 1.5, files });
  const isShaded = (x: number, z: number) => inYard(picture, x, z) < 40;
  expect({
    instance: isShaded(0.3, -1.5),
    mirrored: isShaded(0.3, -0.75),
    leaf: isShaded(0.15, 0),
    hole: isShaded(0.45, 0),
    glass: isShaded(0.3, 0.75),
    veil: isShaded(0.3, 1.5),
    moved: [isShaded(-1.5, -1.5), isShaded(-1.5, 0)],
  }).toEqual({
    instance: true,
    mirrored: true,
    leaf: true,
    hole: false,
    glass: false,
    veil: false,
    moved: [false, true],
  });
});

const CUBE_RADIUS = Math.sqrt(3) / 2;
const GROUND: Drawing = {
  ...NOON,
  ambientColor: [134, 134, 134],
  groundShadow: true,
  request: { isTransparent: true },
};
/** In sides of the cube. */
function alphaOver({ data }: Picture, x: number, z: number): number {
  const [column, row] = pixelOver(CUBE_RADIUS, x, z);
  return data[4 * (SIDE * row + column) + 3];
}

test("the ground keeps a cube's shadow as alpha, without the model's own shadows and under an effect", async () => {
  for (const effect of [undefined, installedPath('assets/effects/toon-outline.effect')]) {
    const picture = await draw('shape:cube', { ...GROUND, effect });
    // The sun gives 0.71 of 0.94 there, and (0.24 / 0.94) ^ (1 / 2.2) is 54%.
    const left = (255 - alphaOver(picture, -0.8, 0)) / (255 - alphaOver(picture, 0.8, 0));
    expect(left).toBeCloseTo(0.54, 1);
    // It runs on to -1.5, but fades at the border.
    expect(alphaOver(picture, -0.945, 0)).toBe(0);
  }
});

test('with the sun below the horizon, a contact shadow is left, which fades from the foot of the model', async () => {
  const picture = await draw('shape:cube', { ...GROUND, lightAltitude: -20 });
  const [near, middle, far] = [0.53, 0.7, 0.82].map((x) => alphaOver(picture, x, 0));
  // A wall hides half of the sky.
  expect(near).toBeGreaterThan(60);
  expect(near).toBeLessThan(128);
  expect([middle < near, far < middle]).toEqual([true, true]);
  expect(Math.abs(alphaOver(picture, 0, -0.7) - middle)).toBeLessThan(8);
});

test.each<Drawing>([{ orbit: [30, -20] }, { view: 'normals' }])('the ground is unseen with %j', async (more) => {
  const drawing: Drawing = { ...GROUND, pixels: [32, 32], ortho: false, camera: 'iso', ...more };
  const without = await draw('shape:cube', { ...drawing, groundShadow: false });
  expect((await draw('shape:cube', drawing)).data).toEqual(without.data);
});

test('the window redraws the shadow map for the sun, its holes and a hidden part, and not for the camera or a glow', async () => {
  const files = sheets([flat(-2, 2, -2, 2, 0), flat(0.5, 1.5, -0.5, 0.5, 1)]);
  files['a.obj'] = files['a.obj'].replace('usemtl', 'o floor\nusemtl').replace(/f .*\n/, '$&o roof\n');
  const flags = '--shadows --camera top --light-direction 90 --light-altitude 45 --ambient-color 0,0,0';
  const maps = '--map emissive=e.png --map opacity=o.png';
  const { page, folder, shows, settled, redrawn } = await openWindow(`a.obj ${flags} ${maps}`, {
    ...files,
    'o.png': solidPng(255, 255, 255),
    'e.png': solidPng(0, 0, 0),
  });
  await shows(0, 0, 0);
  const redraws = await page.locator('canvas').evaluateHandle((canvas: HTMLCanvasElement) => {
    const gl = canvas.getContext('webgl2') as WebGL2RenderingContext;
    const [counted, viewport] = [{ count: 0 }, gl.viewport.bind(gl)];
    gl.viewport = (x, y, width, height) => {
      if (width === 2048) counted.count++;
      viewport(x, y, width, height);
    };
    return counted;
  });
  await redrawn(() => writeFileSync(`${folder}/e.png`, solidPng(0, 0, 9)));
  await page.getByRole('switch', { name: 'Orthographic' }).click();
  expect([(await settled()).at(), await redraws.jsonValue()]).toEqual([[0, 0, 9], { count: 0 }]);
  await page.getByLabel('Altitude value').fill('46');
  await page.keyboard.press('Enter');
  await expect.poll(() => redraws.jsonValue()).toEqual({ count: 1 });
  writeFileSync(`${folder}/o.png`, solidPng(254, 254, 254));
  await expect.poll(() => redraws.jsonValue()).toEqual({ count: 2 });
  await page.getByRole('button', { name: 'Hide roof' }).click();
  await expect.poll(async () => (await settled()).at()[0]).toBeGreaterThan(150);
});
