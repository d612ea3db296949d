import { expect, test } from 'vitest';
import { linearToSrgb, srgbToLinear } from '../../core/model/colour.ts';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { BACKGROUND, expectColour, makePng, solidPng } from '../support/pictures.ts';

const draw = useDrawing();

const NO_LIGHT = { lightColor: [0, 0, 0], ambientColor: [0, 0, 0] } satisfies Drawing;
const uriOf = (bytes: Uint8Array) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;
const shown = (...light: number[]) => light.map((value) => Math.round(255 * linearToSrgb(value)));

/** A square that faces the camera for each material, in the nodes given, or else one for each. */
function drawSquares(
  materials: object[],
  drawing: Drawing,
  more: { nodes?: object[]; images?: Uint8Array[]; sampler?: object } = {},
) {
  const { nodes = materials.map((_, mesh) => ({ mesh })), images = [], sampler = {} } = more;
  const corners = Float32Array.of(-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0);
  const floats = { bufferView: 0, componentType: 5126, count: 4 };
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: nodes.map((_, at) => at) }],
    nodes,
    materials,
    meshes: materials.map((_, material) => ({
      primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, mode: 5, material }],
    })),
    accessors: [
      { ...floats, type: 'VEC3', min: [-1, -1, 0], max: [1, 1, 0] },
      { ...floats, type: 'VEC2', byteOffset: 48 },
    ],
    bufferViews: [{ buffer: 0, byteLength: 80 }],
    buffers: [{ byteLength: 80, uri: uriOf(new Uint8Array(corners.buffer)) }],
    images: images.map((png) => ({ uri: uriOf(png) })),
    textures: images.map((_, source) => ({ source, sampler: 0 })),
    samplers: [sampler],
  };
  return draw('a.gltf', { ...drawing, files: { 'a.gltf': JSON.stringify(json) } });
}

/** It reflects nothing, so all that shows is what passes through. */
const glassWith = (volume: object) => ({
  pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0 },
  extensions: {
    KHR_materials_transmission: { transmissionFactor: 1 },
    KHR_materials_specular: { specularFactor: 0 },
    KHR_materials_volume: volume,
  },
});
const CLEAR = glassWith({ thicknessFactor: 0.01 });

test('clear glass shows the grey behind it at any exposure, and is solid without the alpha mask', async () => {
  for (const exposure of [0, 2]) expectColour((await drawSquares([CLEAR], { ...NO_LIGHT, exposure })).at(), BACKGROUND);
  const { data } = await drawSquares([CLEAR], { request: { isTransparent: true } });
  expect(data[4 * (32 * 64 + 32) + 3]).toBeCloseTo(128, -1);
  expectColour((await drawSquares([CLEAR], { ...NO_LIGHT, alphaMask: false })).at(), [0, 0, 0]);
});

test.each([0.001, 1000])("a volume absorbs by Beer's law, at its node's scale of %d", async (scale) => {
  const tinted = glassWith({ thicknessFactor: 0.2, attenuationColor: [1, 0.5, 0.2], attenuationDistance: 0.1 * scale });
  const wall = { pbrMetallicRoughness: { baseColorFactor: [0.5, 0.8, 1, 1] }, extensions: { KHR_materials_unlit: {} } };
  const nodes = [0, 1].map((mesh) => ({ mesh, scale: [scale, scale, scale], translation: [0, 0, -mesh * scale] }));
  expectColour((await drawSquares([tinted, wall], NO_LIGHT, { nodes })).at(), shown(0.5, 0.8 * 0.5 ** 2, 0.2 ** 2));
});

test('the sun shows a matt surface in its colour, and dirt makes metal such a surface', async () => {
  const sun = { ...NO_LIGHT, lightColor: [255, 255, 255], lightDirection: 0, lightAltitude: 0 } satisfies Drawing;
  const dirty = { ...sun, dirt: 1, dirtColor: [200, 150, 100], maps: { misc: solidPng(0, 0, 255) } } satisfies Drawing;
  const paint = { baseColorFactor: [...dirty.dirtColor.map((byte) => srgbToLinear(byte / 255)), 1], metallicFactor: 0 };
  const matt = (await drawSquares([{ pbrMetallicRoughness: paint }], sun)).at();
  matt.slice(0, 3).forEach((byte, at) => expect(Math.abs(byte - dirty.dirtColor[at])).toBeLessThan(6));
  expectColour((await drawSquares([{ pbrMetallicRoughness: { roughnessFactor: 0 } }], dirty)).at(), matt);
});

test('copies that are mirrored or sheared are lit as meshes of their own are, normal map and all', async () => {
  const material = { normalTexture: { index: 0 }, pbrMetallicRoughness: { metallicFactor: 0 } };
  const places = [
    { translation: [-3, 0, 0], rotation: [0.2, 0.3, 0, Math.sqrt(0.87)] },
    { scale: [-1, 1, 1] },
    { translation: [3, 0, 0], scale: [1, 1, 4] },
  ];
  const drawAs = (meshOf: (at: number) => number) =>
    drawSquares(
      [material, material, material],
      {},
      {
        nodes: places.map((place, at) => ({ ...place, mesh: meshOf(at) })),
        images: [solidPng(128, 204, 230)],
      },
    );
  const [copies, own] = [await drawAs(() => 0), await drawAs((at) => at)];
  for (const across of [0.2, 0.5, 0.8]) expectColour(copies.at(across), own.at(across));
});

test("a specular-glossiness map's alpha is its glossiness", async () => {
  const extensions = { KHR_materials_pbrSpecularGlossiness: { specularGlossinessTexture: { index: 0 } } };
  const picture = await drawSquares([{ extensions }], { view: 'roughness' }, { images: [solidPng(9, 9, 9, 200)] });
  expectColour(picture.at(), [55, 55, 55]);
});

test('the studio is as bright to a rough metal as to a matt paint, and follows the ambient colour', async () => {
  const studio = { ...NO_LIGHT, ambientColor: [120, 0, 120] } satisfies Drawing;
  const [metal, paint] = [
    await drawSquares([{}], studio),
    await drawSquares([{ pbrMetallicRoughness: { metallicFactor: 0 } }], studio),
  ];
  expectColour(metal.at(), [paint.at()[0], 0, paint.at()[0]], 2);
  expect(metal.at()[0]).toBeGreaterThan(110);
});

const UNLIT_MAP = { pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, extensions: { KHR_materials_unlit: {} } };
const blackOrWhite = (isWhite: boolean) => (isWhite ? [255, 255, 255, 255] : [0, 0, 0, 255]);

test("a map has mipmaps only if the file's sampler asks for them", async () => {
  const images = [makePng(256, 256, (x) => blackOrWhite(x % 2 === 0))];
  const greyWith = async (sampler: object) => (await drawSquares([UNLIT_MAP], {}, { images, sampler })).at()[0];
  expect(Math.abs((await greyWith({})) - shown(0.5)[0])).toBeLessThan(2);
  expect([0, 255]).toContain(await greyWith({ minFilter: 9728 }));
});

test('a squashed map is blurred, as three.js leaves it, until anisotropic filtering is on', async () => {
  // Eight pixels high, so its rows are read from the level of 8 x 8, where the stripes have merged.
  const images = [makePng(64, 64, (x) => blackOrWhite(x % 8 < 4))];
  const nodes = [{ mesh: 0, scale: [1, 0.125, 1] }];
  async function contrastAt(anisotropicFiltering?: number) {
    const picture = await drawSquares([UNLIT_MAP], anisotropicFiltering ? { anisotropicFiltering } : {}, {
      images,
      nodes,
    });
    const greys = Array.from({ length: 16 }, (_, x) => picture.at((24 + x) / 64)[0]);
    return Math.max(...greys) - Math.min(...greys);
  }
  expect(await contrastAt()).toBeLessThan(5);
  expect(await contrastAt(16)).toBeGreaterThan(150);
});
