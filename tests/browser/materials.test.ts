import { expect, test } from 'vitest';
import { createMapRef, type Material } from '../../core/model/material.ts';
import { shapeBin, slidingSquare } from '../support/built-models.ts';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { BACKGROUND, expectColour, makePng, solidPng } from '../support/pictures.ts';

const draw = useDrawing();

const pbr = (metalness: number, roughness: number) => ({ metalness, roughness, normalScale: 1, occlusionStrength: 1 });
const embedded = (png: Uint8Array, more = {}) => createMapRef('a.png', { embedded: png, ...more });
const drawShape = (shape: string, material: Partial<Material>, drawing: Drawing = {}) =>
  draw('a.bin', { ...drawing, files: { ...drawing.files, 'a.bin': shapeBin(shape, material) } });
const UNLIT = { pbr: pbr(0, 1), selfIllumination: 1 };
const skyOf = (colourOf: (side: number) => number[]): Drawing => ({
  files: Object.fromEntries([0, 1, 2, 3, 4, 5].map((side) => [`sky_${side}.png`, solidPng(...colourOf(side))])),
  skybox: 'sky_0.png',
  lightColor: [0, 0, 0],
});

test('under an even sky, any white material shows the colour of the sky', async () => {
  for (const factors of [pbr(0, 1), pbr(0, 0.2), pbr(1, 0.5)]) {
    expectColour(
      (
        await drawShape(
          'sphere',
          { diffuse: [1, 1, 1], pbr: factors },
          skyOf(() => [150, 100, 50]),
        )
      ).at(0.6, 0.4),
      [150, 100, 50],
    );
  }
});

test('polished metal mirrors the sky behind the camera, tinted by its colour', async () => {
  const sky = skyOf((side) => (side === 4 ? [255, 255, 0] : [0, 0, 255]));
  // three.js leaves a mirror a trace of roughness.
  expectColour((await drawShape('plane', { diffuse: [1, 0.6, 1], pbr: pbr(1, 0) }, sky)).at(), [255, 153, 0], 3);
});

test.each([0, 1])("the backdrop and the sky's light turn together, on a roughness of %i", async (roughness) => {
  const material = { diffuse: [1, 1, 1], pbr: pbr(1 - roughness, roughness) } satisfies Partial<Material>;
  const sky = skyOf((side) => [50 * side, 250 - 50 * side, 200 * (side % 2)]);
  const before = await drawShape('cube', material, sky);
  const turned = await drawShape('cube', material, { ...sky, camera: 'right', skyRotation: 90 });
  for (const across of [0.05, 0.5]) expectColour(turned.at(across), before.at(across));
});

test("a glTF material's colour multiplies its map, and a livery still applies", async () => {
  const material = {
    ...UNLIT,
    diffuse: [1, 0, 1],
    maps: { diffuse: embedded(solidPng(200, 200, 255)) },
  } satisfies Partial<Material>;
  expectColour(
    (await drawShape('plane', material, { maps: { misc: solidPng(255, 0, 0) }, primary: [255, 255, 90] })).at(),
    [200, 0, 90],
  );
});

test('alpha is ignored, cut or blended, as the material says', async () => {
  const withAlpha = async (more: Partial<Material>) =>
    (
      await drawShape('plane', {
        ...UNLIT,
        diffuse: [1, 1, 1],
        maps: { diffuse: embedded(solidPng(255, 0, 0, 153)) },
        ...more,
      })
    ).at();
  expectColour(await withAlpha({ alphaMode: 'opaque', opacity: 0 }), [255, 0, 0]);
  expectColour(await withAlpha({ alphaMode: 'mask', alphaCutoff: 0.7 }), BACKGROUND);
  expectColour(await withAlpha({ alphaMode: 'blend' }), [179, 26, 26]);
});

test('a map may clamp or mirror', async () => {
  const halves = makePng(2, 1, (x) => [255 * x, 0, 0]);
  const redAt = async (wrap: string) => {
    const diffuse = embedded(halves, { wrap: [wrap, wrap], isPixelated: true, transform: [0, 0, 1.75, 0, 0, 0.5] });
    return (await drawShape('plane', { maps: { diffuse } }, { view: 'diffuse' })).at()[0];
  };
  expect([await redAt('repeat'), await redAt('mirror'), await redAt('clamp')]).toEqual([255, 0, 255]);
});

test('a stop of exposure doubles the light, and tone mapping keeps what is above white apart', async () => {
  const grey = async (drawing: Drawing) =>
    (await drawShape('plane', { ...UNLIT, diffuse: [137 / 255, 137 / 255, 137 / 255] }, drawing)).at()[0];
  expect(await grey({ exposure: 1 })).toBe(188);
  for (const toneMapping of ['neutral', 'aces', 'agx'] as const) {
    expect(await grey({ exposure: 2.5, toneMapping })).toBeLessThan(await grey({ exposure: 4, toneMapping }));
  }
});

test('the green of a normal map can be flipped', async () => {
  expectColour(
    (await draw('shape:plane', { view: 'normals', flipGreen: true, maps: { normal: solidPng(128, 204, 230) } })).at(),
    [128, 51, 230],
  );
});

test('the optimized view matches the final one, holes included', async () => {
  const noise = (seed: number, shape: (bytes: number[]) => number[]) =>
    makePng(16, 16, (x, y) =>
      shape([1, 2, 3, 4].map((lane) => Math.imul(seed + 31 * x + 977 * y, 0x9e3779b1 * lane) >>> 24)),
    );
  const maps = {
    diffuse: noise(1, (bytes) => bytes),
    misc: noise(2, ([r, g, b]) => [r, g, b]),
    ao: noise(3, ([r]) => [r, r, r]),
    normal: noise(4, ([r, g]) => [64 + r / 2, 64 + g / 2, 230]),
    specular: noise(5, ([r]) => [r, r, r]),
    emissive: noise(6, ([r, g, b]) => [r / 4, g / 4, b / 4]),
  };
  const [final, optimized] = [
    await draw('shape:sphere', { maps }),
    await draw('shape:sphere', { maps, view: 'optimized', optimizeTextures: true }),
  ];
  expect(Math.max(...Array.from(final.data, (value, at) => Math.abs(value - optimized.data[at])))).toBeLessThanOrEqual(
    2,
  );
});

test('a clip plays, loops, and stays in the picture', async () => {
  const boxAt = async (drawing: Drawing) =>
    (await draw('a.bin', { files: { 'a.bin': slidingSquare() }, pixels: [200, 200], ...drawing })).covered();
  const [start, middle, end] = [
    await boxAt({ time: 0 }),
    await boxAt({ time: 1 }),
    await boxAt({ time: 2, clip: 'Slide' }),
  ];
  expect([start.left > 0, middle.left + middle.right, end.right < 200, end.left - start.left > 150]).toEqual([
    true,
    200,
    true,
    true,
  ]);
  expect(await boxAt({ time: 3 })).toEqual(middle);
  expect((await boxAt({ time: 1, clip: 'none' })).width).toBeGreaterThan(100);
  await expect(boxAt({ clip: 'Run' })).rejects.toThrow('the model has "Slide"');
});

test('a roughness or metalness map takes the place of its channel, and may be inverted', async () => {
  const ball = async (maps: Material['maps']) =>
    (await drawShape('sphere', { diffuse: [1, 0.6, 0.2], pbr: pbr(1, 1), maps })).data;
  const packed = await ball({ metalrough: embedded(solidPng(0, 55, 255)) });
  const [metalrough, roughness] = [
    embedded(solidPng(0, 255, 255)),
    embedded(solidPng(200, 0, 0), { isInverted: true }),
  ];
  expect((await ball({ metalrough, roughness })).every((value, at) => Math.abs(value - packed[at]) <= 1)).toBe(true);
  const metalness = embedded(solidPng(0, 0, 0));
  expect(await ball({ metalrough, metalness })).toEqual(await ball({ metalrough: embedded(solidPng(0, 255, 0)) }));
});

test('vertex alpha fades a blended material, and cuts a masked one', async () => {
  const faded = async (alphaMode: Material['alphaMode']) => {
    const bin = shapeBin(
      'plane',
      { selfIllumination: 1, diffuse: [1, 1, 1], alphaMode, usesVertexColours: true },
      ({ mesh }) => {
        mesh.colours = mesh.positions.map((_, at) => Number(at % 3 === 0));
        mesh.alphas = new Float32Array(mesh.positions.length / 3).fill(0.4);
      },
    );
    return (await draw('a.bin', { files: { 'a.bin': bin }, specularColor: [0, 0, 0] })).at();
  };
  expectColour(await faded('blend'), [140, 38, 38]);
  expectColour(await faded('mask'), BACKGROUND);
  expectColour(await faded('opaque'), [255, 0, 0]);
});

test('a line is drawn in its colour on the surface that it lies on, and not through one just before it', async () => {
  const [square, behind] = ['v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0', 'v -1 1 -0.002\nv 1 -1 -0.002'];
  const files = {
    'a.obj': `mtllib a.mtl\n${square}\n${behind}\nusemtl black\nf 1 2 3 4\nusemtl red\nl 1 3\nl 5 6\n`,
    'a.mtl': 'newmtl black\nKd 0 0 0\nKs 0 0 0\nnewmtl red\nKd 1 0 0\n',
  };
  const picture = await draw('a.obj', { files, specularColor: [0, 0, 0] });
  const reds = Array.from({ length: 24 }, (_, at) => picture.pixel(20 + at, 43 - at)[0]);
  expect(Math.min(...reds)).toBeGreaterThan(128);
  expect(picture.pixel(24, 24)).toEqual([0, 0, 0]);
});

test('the roughness and metalness views show the byte times its factor', async () => {
  const material = { pbr: pbr(0.5, 0.8), maps: { metalrough: embedded(solidPng(0, 100, 200)) } };
  expectColour((await drawShape('plane', material, { view: 'roughness' })).at(), [80, 80, 80]);
  expectColour((await drawShape('plane', material, { view: 'metalness' })).at(), [100, 100, 100]);
});

test('normals that are named as DirectX are flipped, and only once', async () => {
  const obj = 'v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0.5 1\nf 1/1 2/2 3/3';
  const files = { 'a.obj': obj, 'a_Albedo.png': solidPng(9, 9, 9), 'a_NormalDX.png': solidPng(128, 51, 230) };
  for (const flipGreen of [false, true])
    expectColour((await draw('a.obj', { files, view: 'normals', flipGreen })).at(), [128, 204, 230]);
});

test('a set shows its grey maps, which travel in one channel, also inverted', async () => {
  const obj = 'v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0.5 1\nf 1/1 2/2 3/3';
  const files = { 'a.obj': obj, 'a_Gloss.png': solidPng(55, 55, 55), 'a_Metallic.png': solidPng(90, 90, 90) };
  expectColour((await draw('a.obj', { files, view: 'roughness' })).at(), [200, 200, 200]);
  expectColour((await draw('a.obj', { files, view: 'metalness' })).at(), [90, 90, 90]);
});
