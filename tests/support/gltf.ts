// Writes small glTF files.
import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';

const LISTS = {
  positions: ['VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]],
  uvs: ['VEC2', [0, 1, 1, 1, 0, 0, 1, 0]],
  times: ['SCALAR', [0, 2]],
  places: ['VEC3', [0, 0, 0, 0, 0, 8]],
  normals: ['VEC3', [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]],
  tangents: ['VEC4', [1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1]],
  colours: ['VEC4', Array.from({ length: 16 }, () => 0.5)],
} as const;
export const at = (name: keyof typeof LISTS) => Object.keys(LISTS).indexOf(name);
export const BUFFER = new Uint8Array(Float32Array.from(Object.values(LISTS).flatMap(([, values]) => values)).buffer);
export const dataUri = (bytes: Uint8Array | string) => `data:;base64,${Buffer.from(bytes).toString('base64')}`;

/** A unit square, as a strip. */
export function gltf(more: object = {}, primitive: object = {}, attributes: object = {}) {
  let end = 0;
  return JSON.stringify({
    asset: { version: '2.0' },
    buffers: [{ uri: dataUri(BUFFER), byteLength: BUFFER.length }],
    bufferViews: [{ buffer: 0, byteLength: BUFFER.length }],
    accessors: Object.values(LISTS).map(([type, { length }]) => ({
      type,
      bufferView: 0,
      componentType: 5126,
      count: length / (Number(type[3]) || 1),
      byteOffset: 4 * ((end += length) - length),
    })),
    meshes: [
      {
        primitives: [{ mode: 5, material: 0, attributes: { POSITION: 0, TEXCOORD_0: 1, ...attributes }, ...primitive }],
      },
    ],
    materials: [{}],
    nodes: [{ mesh: 0 }],
    ...more,
  });
}

export const textured = (material: object, uri = 'hull%201.png') => ({
  materials: [material],
  textures: [{ source: 0 }],
  images: [{ uri }],
});
export const MOVING = {
  animations: [
    {
      name: 'rise',
      channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
      samplers: [{ input: at('times'), output: at('places') }],
    },
  ],
};

/** One triangle, quantised and compressed. */
export async function packedGlb(extension: typeof KHRDracoMeshCompression | typeof EXTMeshoptCompression) {
  const document = new Document();
  const buffer = document.createBuffer();
  const position = document
    .createAccessor('', buffer)
    .setType('VEC3')
    .setNormalized(true)
    .setArray(Int16Array.of(0, 0, 0, 32767, 0, 0, 0, -32767, 0));
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', position)
    .setIndices(document.createAccessor('', buffer).setArray(Uint16Array.of(0, 1, 2)));
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  document.createExtension<KHRDracoMeshCompression | EXTMeshoptCompression>(extension).setRequired(true);
  await MeshoptEncoder.ready;
  const encoders = { 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder };
  return new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies(encoders).writeBinary(document);
}
