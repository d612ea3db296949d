import { readFileSync } from 'node:fs';
import { read } from 'ktx-parse';
import { afterAll, expect, test } from 'vitest';
import { gpuFormatOf } from '../../core/images/gpu-size.ts';
import { LINEAR as LIGHT } from '../../core/images/srgb.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { hasIntactMark } from '../../pipeline/files/marks.ts';
import { decodeImage } from '../../pipeline/images/decode-image.ts';
import { convert } from '../../pipeline/index.ts';
import { openModel } from '../../pipeline/open/open-model.ts';
import { projectWith } from '../library/consumer.ts';
import { openPlainPage } from '../library/plain-page.ts';
import { converted, gltfOf, meshOf, UVS } from '../support/amended-gltf.ts';
import { texturedSquareAse } from '../support/ase.ts';
import { launchChromium } from '../support/chromium.ts';
import { tempFolder } from '../support/files.ts';
import { dataUri } from '../support/gltf.ts';
import { expectColour, makePng, readPicture } from '../support/pictures.ts';
import { lengthOf, meanOf, noise, photo, photoAt, roughNormals } from '../support/test-maps.ts';

const browser = await launchChromium();
afterAll(() => browser.close());

const KTX2 = { textures: 'ktx2' } as const;
const [LINEAR, SRGB, UNSPECIFIED, BT709, BASIS_LZ, ZSTANDARD] = [1, 2, 0, 1, 1, 2];

test('each kind gets its codec, its colour space and all its mipmaps, and what must be lossless is a PNG', async () => {
  const images = {
    colour: photo(262, 131),
    normals: roughNormals(),
    // Tall enough for two strips.
    packed: makePng(512, 1100, (x, y) => (y % 275 < 8 ? photoAt(x, y) : [y >> 3, 100, 0])),
    leaves: makePng(16, 16, (x, y) => [...photoAt(x, y), 255 * noise(x, y)]),
    pixels: makePng(16, 16, (x, y) => [0, 1, 2].map((lane) => 255 * noise(x, y, lane))),
  };
  const source = gltfOf({
    meshes: [meshOf({ TEXCOORD_0: UVS }, { material: 0 })],
    materials: [
      {
        pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicRoughnessTexture: { index: 2 } },
        normalTexture: { index: 1 },
      },
      { pbrMetallicRoughness: { baseColorTexture: { index: 3 } }, alphaMode: 'MASK', emissiveTexture: { index: 4 } },
    ],
    textures: Object.keys(images).map((_, at) => ({ source: at })),
    images: Object.entries(images).map(([name, png]) => ({ name, uri: dataUri(png) })),
  });
  const { json, bytes, bytesOf, notes } = await converted(source, KTX2);
  const files: Buffer[] = json.images.map(bytesOf);
  const facts = files.slice(0, 3).map((file) => {
    const { pixelWidth, pixelHeight, levels, supercompressionScheme, dataFormatDescriptor } = read(file);
    const [{ transferFunction, colorPrimaries }] = dataFormatDescriptor;
    const size = [pixelWidth, pixelHeight, levels.length];
    return [gpuFormatOf(file), ...size, supercompressionScheme, transferFunction, colorPrimaries];
  });
  expect(facts).toEqual([
    ['etc1s', 260, 128, 9, BASIS_LZ, SRGB, BT709],
    ['uastc', 96, 96, 7, ZSTANDARD, LINEAR, UNSPECIFIED],
    ['uastc', 512, 1100, 11, ZSTANDARD, LINEAR, UNSPECIFIED],
  ]);
  expect([json.extensionsRequired, files[3].equals(images.leaves), files[4].equals(images.pixels), notes]).toEqual([
    ['KHR_texture_basisu'],
    true,
    true,
    [
      'The map "leaves" is a PNG: its alpha cuts holes, and must stay lossless.',
      'The map "pixels" is a PNG: its colours would shift.',
    ],
  ]);

  const [{ pixels: normals }, { pixels: packed }] = await Promise.all([1, 2].map((at) => decodeImage(files[at], '')));
  const lengths = Array.from({ length: 96 * 96 }, (_, at) => lengthOf([...normals.subarray(4 * at, 4 * at + 3)]));
  expect(meanOf(lengths.map((length) => Math.abs(length - 1)))).toBeLessThan(0.1);
  for (const y of [100, 1090]) expectColour([...packed.subarray(2048 * y, 2048 * y + 3)], [y >> 3, 100, 0], 3);
  const again = await converted(bytes, { ...KTX2, textureQuality: 'low' });
  expect(again.json.images.map(again.bytesOf)).toEqual(files);
});

const DRAW = `
  import * as THREE from 'three';
  import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
  import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
  import { BinLoader, liveryPlugin, setLivery } from 'drydock/three';
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(64, 64);
  const ktx2 = new KTX2Loader().setTranscoderPath('/node_modules/three/examples/jsm/libs/basis/').detectSupport(renderer);
  export async function draw(url, hasLoader) {
    const loader = url.endsWith('glb') ? new GLTFLoader().register(liveryPlugin) : new BinLoader();
    const { scene, diagnostics = [] } = await loader.setKTX2Loader(hasLoader ? ktx2 : null).loadAsync(url);
    setLivery(scene, { primary: [0, 255, 0], dirt: 0 });
    const { min, max } = new THREE.Box3().setFromObject(scene);
    const camera = new THREE.OrthographicCamera(min.x, max.x, max.y, min.y, -max.z - 1, 1 - min.z);
    renderer.render(new THREE.Scene().add(scene, new THREE.AmbientLight('white', Math.PI)), camera);
    const { map } = scene.getObjectByProperty('isMesh', true).material;
    const isCompressed = map?.isCompressedTexture === true && map.format !== THREE.RGBAFormat;
    return { png: renderer.domElement.toDataURL().split(',')[1], isCompressed, diagnostics };
  }`;

test('a .bin and a GLB draw the right way up in a livery, and KTX2 stays compressed on the GPU', async () => {
  const colours = [
    [250, 250, 250],
    [200, 100, 100],
    [100, 100, 200],
    [128, 128, 128],
  ];
  const folder = projectWith({
    'draw.js': DRAW,
    'a.ase': texturedSquareAse('hull.png'),
    'hull.png': makePng(160, 160, (x, y) =>
      colours[Number(x >= 80) + 2 * Number(y >= 80)].map((value, lane) => value + 4 * noise(x, y, lane) - 2),
    ),
    'team.png': makePng(16, 16, (x, y) => [x < 8 && y < 8 ? 255 : 0, 0, 0]),
  });
  const forms = {
    'png.bin': {},
    'webp.bin': { textures: 'webp' },
    'ktx2.bin': KTX2,
    'ktx2-inside.bin': { ...KTX2, embed: true, textureQuality: 'high' },
    'ktx2-packed.bin': { ...KTX2, optimizeTextures: true },
    'ktx2.glb': KTX2,
  } as const;
  const { page, said } = await openPlainPage(browser, folder);
  const draw = (name: string, hasLoader = true) =>
    page.evaluate<{ png: string; isCompressed: boolean; diagnostics: object[] }>(
      `import('/draw.js').then(({ draw }) => draw('${name}', ${hasLoader}))`,
    );
  let plain: number[][] | undefined;
  for (const [name, options] of Object.entries(forms)) {
    await convert(`${folder}/a.ase`, `${folder}/${name}`, { map: `misc=${folder}/team.png`, ...options });
    const { png, isCompressed, diagnostics } = await draw(name);
    const { at } = readPicture(Buffer.from(png, 'base64'));
    const quarters = [0, 1, 2, 3].map((quarter) => at(0.25 + 0.5 * (quarter % 2), 0.25 + 0.5 * (quarter >> 1)));
    expect([name, isCompressed, diagnostics]).toEqual([name, name.startsWith('ktx2'), []]);
    expect(quarters[0][1] - quarters[0][0]).toBeGreaterThan(150);
    (plain ??= quarters).forEach((colour, quarter) => expectColour(quarters[quarter], colour, 8));
  }
  expect([hasIntactMark(readFileSync(`${folder}/ktx2.shrunk.0.ktx2`)), said]).toEqual([true, []]);
  expect((await draw('ktx2.bin', false)).diagnostics).toMatchObject([
    { message: expect.stringContaining('call setKTX2Loader') },
  ]);
});

test.each([
  ['glb', 'ktx2'],
  ['bin', 'ktx2'],
  ['bin', 'webp'],
] as const)('in a %s with %s maps, no white is left over at the edge of a region', async (format, textures) => {
  const spotted = makePng(160, 160, (x, y) => {
    const share = Math.min(Math.max(4 * (Math.sin(x / 7) + Math.sin(y / 9) - 0.5), 0), 1);
    return [255, 238, 230].map((cream) => cream + share * (40 + 20 * noise(x, y) - cream));
  });
  const folder = tempFolder({ 'a.ase': texturedSquareAse('a.png'), 'a.png': spotted });
  const regions = [{ team: 'primary', from: '255,238,230' }] as const;
  const shippedBase = async (options: object) => {
    const { converted: done } = await convert(`${folder}/a.ase`, `${folder}/a.${format}`, { regions, ...options });
    const { model } = await openModel({ origin: 'disk', path: done[0].output, choices: [] }, new DiskFiles());
    const { embedded, found } = model.materials[0].maps.diffuse!;
    return (await decodeImage(embedded ?? readFileSync(found!), '')).pixels;
  };
  const [exact, lossy] = [await shippedBase({}), await shippedBase({ textures })];
  // The mask is exact, so whatever light the encoding adds to a texel of an edge is not tinted.
  const added = Array.from(exact, (byte, at) => (byte < 240 ? LIGHT[lossy[at]] - LIGHT[byte] : 0));
  expect(added.filter((light) => light > 0.1)).toEqual([]);
});
