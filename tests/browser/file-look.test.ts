// A file's own variants, cameras and lights.
import { expect, test } from 'vitest';
import { linearToSrgb } from '../../core/model/colour.ts';
import type { Light } from '../../core/model/details.ts';
import type { Material } from '../../core/model/material.ts';
import { floats, gltfOf, meshOf } from '../support/amended-gltf.ts';
import { REST_POSE, shapeBin, track } from '../support/built-models.ts';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { writeFiles } from '../support/files.ts';
import { expectColour } from '../support/pictures.ts';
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
  expect(await page.getByLabel('Own lights').count()).toBe(0);
});

const MATT: Record<string, Partial<Material>> = {
  ship: {},
  pbr: {
    pbr: { metalness: 0, roughness: 1, normalScale: 1, occlusionStrength: 1 },
    extensions: { KHR_materials_specular: { specularFactor: 0 } },
  },
};

/** It stands `far` in front of a white wall's middle, and is turned `turn` about Y from facing it. */
type Lamp = Partial<Light> & { far?: number; turn?: number; isHidden?: boolean };

const wallOf = (material: Partial<Material>, lamps: Lamp[]) =>
  shapeBin('plane', { diffuse: [1, 1, 1], ...material }, (model) => {
    model.mesh.positions = model.mesh.positions.map((value) => 1000 * value);
    for (const { far = 20, turn = 0, isHidden, ...rest } of lamps) {
      const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
      const light: Light = { type: 'point', colour: [1, 1, 1], intensity: 100 * Math.PI, ...rest };
      const frame = [cos, 0, -sin, 0, 1, 0, sin, 0, cos, 0, 0, far];
      model.nodes.push({ name: 'Lamp', parent: -1, isObject: false, frame, light, isHidden });
    }
    model.nodes[1].pose = REST_POSE.with(2, 20);
    model.clips = [{ name: 'Near', tracks: [track(1, 'translation', [0, 1], [0, 0, 20, 0, 0, 12.5])] }];
  });

const halfwayOut = Math.acos((Math.cos(0.2) + Math.cos(0.6)) / 2);
const LIT: [string, Lamp[], Drawing, number][] = [
  ['a point falls off with the square', [{}], {}, 1 / 4],
  ['it follows the clip', [{}], { clip: 'Near', time: 1 }, 0.64],
  ['it fades towards its range', [{ range: 25 }], { fileLightGain: 1 }, (1 - 0.8 ** 4) ** 2 / 2],
  ['a spot fades across its cone', [{ type: 'spot', cone: [0.2, 0.6], turn: halfwayOut }], {}, 1 / 8],
  [
    'directional ones add up, but for a hidden one',
    [{ turn: Math.PI / 3 }, {}, { isHidden: true }].map((more) => ({ type: 'directional', intensity: 1, ...more })),
    {},
    1.5 / Math.PI,
  ],
];

test.for(Object.keys(MATT).flatMap((kind) => LIT.map((row) => [kind, ...row] as const)))(
  'on a %s wall, %s',
  async ([kind, , lamps, drawing, share]) => {
    const picture = await draw('a.bin', {
      files: { 'a.bin': wallOf(MATT[kind], lamps) },
      pixels: [65, 65],
      fileLights: true,
      clip: 'none',
      ambientColor: [0, 0, 0],
      specularColor: [0, 0, 0],
      ...drawing,
    });
    expectColour(picture.at(), Array<number>(3).fill(Math.round(255 * linearToSrgb(share))));
  },
);

test('of very many lights, the strongest are drawn', async () => {
  const lamps = Array.from({ length: 2000 }, (_, at) => ({ intensity: (at < 1936 ? 1 : 2) * Math.PI }));
  const many = { 'a.bin': wallOf({}, lamps) };
  const dark: Drawing = { pixels: [33, 33], clip: 'none', ambientColor: [0, 0, 0], specularColor: [0, 0, 0] };
  const lit = Math.round(255 * linearToSrgb(128 / 400));
  expectColour((await draw('a.bin', { files: many, fileLights: true, ...dark })).at(), [lit, lit, lit]);
});
