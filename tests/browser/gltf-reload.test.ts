import { expect, test } from 'vitest';
import { writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

const gltf = JSON.stringify({
  asset: { version: '2.0' },
  buffers: [{ uri: 'ship.bin', byteLength: 80 }],
  bufferViews: [{ buffer: 0, byteLength: 80 }],
  accessors: ['VEC3', 'VEC2'].map((type, at) => ({
    type,
    bufferView: 0,
    byteOffset: 48 * at,
    componentType: 5126,
    count: 4,
  })),
  meshes: [{ primitives: [{ mode: 5, attributes: { POSITION: 0, TEXCOORD_0: 1 } }] }],
  nodes: [{ mesh: 0 }],
});
const square = (...uv: number[]) =>
  new Uint8Array(Float32Array.from([[0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0], uv, uv, uv, uv].flat()).buffer);

test('shows a glTF again when only its buffer is saved', async () => {
  const { folder, shows } = await openWindow('ship.gltf --view texcoords', {
    'ship.gltf': gltf,
    'ship.bin': square(0.2, 0.2),
  });
  await shows(51, 204, 0);
  writeFiles(folder, { 'ship.bin': square(0.4, 0.4) });
  await shows(102, 153, 0);
});

test('a saved map takes the place of the old one on the GPU, and leaves its like alone', async () => {
  const painted = {
    ...(JSON.parse(gltf) as object),
    meshes: [{ primitives: [{ mode: 5, attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [
      {
        pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
        emissiveTexture: { index: 1 },
        emissiveFactor: [1, 1, 1],
      },
    ],
    textures: [{ source: 0 }, { source: 1 }],
    images: [{ uri: 'paint.png' }, { uri: 'glow.png' }],
  };
  const { folder, page, redrawn, settled } = await openWindow('ship.gltf', {
    'ship.gltf': JSON.stringify(painted),
    'ship.bin': square(0.5, 0.5),
    'paint.png': solidPng(0, 0, 0),
    'glow.png': solidPng(200, 0, 0),
  });
  const brightLanes = async () => (await settled()).at().map((value) => value > 100);
  await expect.poll(brightLanes).toEqual([true, false, false]);
  const made = await page.locator('canvas').evaluateHandle((canvas: HTMLCanvasElement) => {
    const gl = canvas.getContext('webgl2') as WebGL2RenderingContext;
    const [counted, create] = [{ count: 0 }, gl.createTexture.bind(gl)];
    gl.createTexture = () => (counted.count++, create());
    return counted;
  });
  await redrawn(() => writeFiles(folder, { 'glow.png': solidPng(0, 200, 0) }));
  await expect.poll(brightLanes).toEqual([false, true, false]);
  await redrawn(() => writeFiles(folder, { 'paint.png': solidPng(1, 1, 1) }));
  expect([await brightLanes(), await made.jsonValue()]).toEqual([[false, true, false], { count: 0 }]);
});
