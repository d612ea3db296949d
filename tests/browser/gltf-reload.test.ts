import { test } from 'vitest';
import { writeFiles } from '../support/files.ts';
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
