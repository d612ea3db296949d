import { describe, expect, test } from 'vitest';
import { aseMap, squareAse, texturedSquareAse } from '../support/ase.ts';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { BACKGROUND, expectColour, makePng, solidPng } from '../support/pictures.ts';

const draw = useDrawing();

const linear = (byte: number) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
const shown = (value: number) => Math.round(255 * Math.min(1, 1.055 * value ** (1 / 2.4) - 0.055));
const greyOf = (value: number) => [shown(value), shown(value), shown(value)];
const cosine = (degrees: number) => Math.cos((degrees * Math.PI) / 180);

const WHITE = solidPng(255, 255, 255);
/** White light along the view, and nothing else. */
const PLAIN: Drawing = {
  lightDirection: 0,
  lightAltitude: 0,
  lightColor: [255, 255, 255],
  ambientColor: [0, 0, 0],
  specularColor: [0, 0, 0],
};
const plane = async (drawing: Drawing) =>
  (await draw('shape:plane', { ...PLAIN, ...drawing, maps: { diffuse: WHITE, ...drawing.maps } })).at();

describe('the final view', () => {
  test('is the documented formula, with every term at work', async () => {
    const [diffuse, misc, specular, emissive] = [
      [200, 180, 160],
      [255, 102, 153],
      [204, 153, 102],
      [30, 40, 50],
    ];
    const look = { primary: [250, 120, 60], secondary: [40, 200, 240], dirtColor: [90, 70, 30] } satisfies Drawing;
    const light = {
      lightColor: [240, 230, 220],
      ambientColor: [60, 70, 90],
      specularColor: [150, 160, 170],
    } satisfies Drawing;
    const expected = [0, 1, 2].map((at) => {
      const soil = 0.6 * 0.5;
      const painted = linear(diffuse[at]) * linear(look.primary[at]) * (0.6 + 0.4 * linear(look.secondary[at]));
      const albedo = painted * (1 - soil) + linear(look.dirtColor[at]) * soil;
      const [lamp, ambient, gloss] = Object.values(light).map((colour) => linear(colour[at]));
      const highlight = (specular[at] / 255) * (1 - soil) * gloss * lamp * cosine(20) ** 8;
      return shown(0.8 * (albedo * (ambient + lamp * cosine(40)) + highlight) + linear(emissive[at]));
    });
    const images = Object.entries({ diffuse, misc, specular, emissive, ao: [204, 204, 204] });
    const maps = Object.fromEntries(images.map(([slot, colour]) => [slot, solidPng(...colour)]));
    expectColour(await plane({ ...look, ...light, dirt: 0.5, specularPower: 8, lightDirection: 40, maps }), expected);
  });

  test('510 is twice white', async () => {
    expectColour(
      await plane({ lightColor: [510, 510, 510], maps: { diffuse: solidPng(128, 128, 128) } }),
      greyOf(2 * linear(128)),
    );
  });

  test('has no highlight once the light is behind the surface', async () => {
    expectColour(await plane({ specularColor: [255, 255, 255], specularPower: 1, lightDirection: 100 }), [0, 0, 0]);
  });

  test.each([
    [{ lightDirection: 90 }, 0.8, 0.5],
    [{ lightDirection: -90 }, 0.2, 0.5],
    [{ lightAltitude: 90 }, 0.5, 0.2],
    [{ lightAltitude: -90 }, 0.5, 0.8],
  ])('%j lights that side of a sphere alone', async (light, x, y) => {
    const picture = await draw('shape:sphere', { ...PLAIN, ...light });
    expect([picture.at(x, y)[0] > 150, picture.at(1 - x, 1 - y)[0]]).toEqual([true, 0]);
  });

  test('a normal map turns the surface: red to the right, green up', async () => {
    const [right, up] = [solidPng(204, 128, 230), solidPng(128, 204, 230)];
    expectColour(await plane({ lightDirection: 90, maps: { normal: right } }), greyOf(0.6));
    expectColour(await plane({ lightAltitude: 90, maps: { normal: up } }), greyOf(0.6));
  });

  test('a grey bump map is read as heights', async () => {
    const [x, y, z] = await plane({
      view: 'normals',
      maps: { normal: makePng(64, 64, (column) => Array(3).fill(4 * column)) },
    });
    expect([x < 127, Math.abs(y - 128) <= 1, z > 250]).toEqual([true, true, true]);
  });

  test('alpha and opacity maps cut at a half, unless the mask is off', async () => {
    expectColour(await plane({ maps: { diffuse: solidPng(255, 0, 0, 126) } }), BACKGROUND);
    expectColour(await plane({ maps: { diffuse: solidPng(255, 0, 0, 129) } }), [255, 0, 0]);
    expectColour(await plane({ maps: { opacity: solidPng(100, 100, 100) } }), BACKGROUND);
    expectColour(await plane({ maps: { diffuse: solidPng(255, 0, 0, 0) }, alphaMask: false }), [255, 0, 0]);
  });

  test('a back face is drawn only for a two-sided material, lit from its own side', async () => {
    const fromBehind = async (material: string) =>
      (
        await draw('a.ase', { ...PLAIN, camera: 'back', lightDirection: 180, files: { 'a.ase': squareAse(material) } })
      ).at();
    expectColour(await fromBehind(''), BACKGROUND);
    expectColour(await fromBehind('*MATERIAL_TWOSIDED *MATERIAL_DIFFUSE 0.2 0.4 0.6'), [51, 102, 153]);
  });
});

describe('the channel views', () => {
  test.each([
    ['diffuse', 'diffuse', [13, 99, 201]],
    ['misc', 'misc', [13, 99, 201]],
    ['ambient', 'ao', [13, 13, 13]],
  ] as const)('%s shows the stored bytes, unmasked', async (view, slot, expected) => {
    expectColour(await plane({ view, maps: { diffuse: solidPng(0, 0, 0, 0), [slot]: solidPng(13, 99, 201, 0) } }), [
      ...expected,
    ]);
  });

  test('missing maps are neutral', async () => {
    expect([await plane({ view: 'misc' }), await plane({ view: 'ambient' })]).toEqual([
      [0, 0, 0],
      [255, 255, 255],
    ]);
  });

  test('texcoords have u to the right and v up, and an image stands upright', async () => {
    const uvs = await draw('shape:plane', { view: 'texcoords', pixels: [256, 256] });
    const { left, top, width } = uvs.covered();
    expectColour(uvs.pixel(Math.round(left + width / 4), Math.round(top + width / 4)), [64, 191, 0], 3);
    const corner = makePng(8, 8, (x, y) => (x < 4 && y < 4 ? [255, 0, 0] : [0, 0, 255]));
    const picture = await draw('shape:plane', { view: 'diffuse', maps: { diffuse: corner } });
    expect([picture.at(0.35, 0.35), picture.at(0.35, 0.65), picture.at(0.65, 0.35)]).toEqual([
      [255, 0, 0],
      [0, 0, 255],
      [0, 0, 255],
    ]);
  });
});

test("a map follows its material's UV transform", async () => {
  const files = {
    'a.ase': squareAse(aseMap('MAP_DIFFUSE', 'a.png', '*UVW_U_OFFSET 0.5')),
    'a.png': makePng(8, 8, (x) => (x < 4 ? [255, 0, 0] : [0, 0, 255])),
  };
  expect((await draw('a.ase', { view: 'diffuse', files })).at(0.35, 0.5)).toEqual([0, 0, 255]);
});

test('a missing diffuse map shows a placeholder', async () => {
  const picture = await draw('a.ase', {
    view: 'diffuse',
    pixels: [256, 256],
    files: { 'a.ase': texturedSquareAse('gone.tga') },
  });
  expect(picture.at(0.52, 0.52)).not.toEqual(picture.at(0.48, 0.52));
});

test('a map wider than the GPU takes is shown smaller', async () => {
  expectColour(await plane({ maps: { diffuse: makePng(16384, 1, () => [10, 200, 30]) } }), [10, 200, 30]);
});
