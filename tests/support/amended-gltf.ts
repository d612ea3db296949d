// Builds a glTF with its data in place, converts it to a GLB in this process, and reads that back.
import { readFileSync } from 'node:fs';
import { Logger, NodeIO, type Node } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptDecoder, MeshoptEncoder } from 'meshoptimizer';
import { expect } from 'vitest';
import { convert } from '../../pipeline/library/convert.ts';
import { tempFolder, type Contents } from './files.ts';
import { validationErrors } from './glb.ts';
import { dataUri } from './gltf.ts';

await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);
export const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({
    'draco3d.decoder': await draco.createDecoderModule(),
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.decoder': MeshoptDecoder,
    'meshopt.encoder': MeshoptEncoder,
  });

const TYPES = { Int8Array: 5120, Uint8Array: 5121, Uint16Array: 5123, Float32Array: 5126 };
export const floats = (type: string, ...values: number[]) => ({ type, values: Float32Array.from(values) });

/** A glTF's text. Wherever `parts` has `{ type, values }`, it gets the number of an accessor with those. */
export function gltfOf(parts: object) {
  const lists = { accessors: [] as object[], bufferViews: [] as object[], buffers: [] as object[] };
  const text = JSON.stringify(parts, (_, part) => {
    if (!ArrayBuffer.isView(part?.values)) return part;
    const { values, ...accessor } = part;
    const lanes = accessor.type === 'MAT4' ? 16 : Number(accessor.type[3]) || 1;
    const ends = (pick) =>
      Array.from({ length: lanes }, (__, lane) =>
        pick(...values.filter((value, at) => at % lanes === lane && Number.isFinite(value))),
      );
    const buffer =
      lists.buffers.push({ uri: dataUri(new Uint8Array(values.buffer)), byteLength: values.byteLength }) - 1;
    lists.bufferViews.push({ buffer, byteLength: values.byteLength });
    const range = lanes < 4 && { min: ends(Math.min), max: ends(Math.max) };
    const componentType = TYPES[values.constructor.name];
    return (
      lists.accessors.push({ bufferView: buffer, componentType, count: values.length / lanes, ...range, ...accessor }) -
      1
    );
  });
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    ...JSON.parse(text),
    ...lists,
  });
}

export const TRIANGLE = { POSITION: floats('VEC3', 0, 0, 0, 1, 0, 0, 0, 1, 0) };
export const UVS = floats('VEC2', 0, 0, 1, 0, 0, 1);
export const meshOf = (attributes: object = {}, more: object = {}) => ({
  primitives: [{ attributes: { ...TRIANGLE, ...attributes }, ...more }],
});
const jsonOf = (glb: Buffer) => JSON.parse(glb.toString('utf8', 20, 20 + glb.readUInt32LE(12)));

/** The output is always valid. */
export async function converted(source: string | Uint8Array, options: object = {}, others: Contents = {}) {
  const folder = tempFolder({ 'a.gltf': source, ...others });
  const {
    diagnostics,
    converted: [{ notes }],
  } = await convert([`${folder}/a.gltf`], `${folder}/out.glb`, options);
  const bytes = readFileSync(`${folder}/out.glb`);
  expect(await validationErrors(bytes)).toEqual([]);
  const json = jsonOf(bytes);
  const bytesOf = ({ bufferView }) => {
    const { byteOffset = 0, byteLength } = json.bufferViews[bufferView];
    return bytes.subarray(28 + bytes.readUInt32LE(12) + byteOffset).subarray(0, byteLength);
  };
  const imageOf = ({ index }) => bytesOf(json.images[json.textures[index].source]);
  const read = async () => (await io.readBinary(bytes)).getRoot();
  return { bytes, json, bytesOf, imageOf, read, notes, messages: diagnostics.map(({ message }) => message) };
}

export const valuesOf = (accessor) =>
  Array.from({ length: accessor.getCount() }, (_, at) => accessor.getElement(at, []));
export const near = (numbers: number[], digits = 4) => numbers.map((number) => expect.closeTo(number, digits));
export const times = (m: number[], [x, y, z]: number[], w = 1) =>
  [0, 1, 2].map((at) => m[at] * x + m[4 + at] * y + m[8 + at] * z + m[12 + at] * w);
export const cornersOf = (node: Node) =>
  node
    .getMesh()!
    .listPrimitives()
    .flatMap((primitive) => {
      const points = valuesOf(primitive.getAttribute('POSITION'));
      const order = primitive.getIndices() ? valuesOf(primitive.getIndices()).flat() : [...points.keys()];
      return order.map((vertex) => times(node.getWorldMatrix(), points[vertex]));
    });
