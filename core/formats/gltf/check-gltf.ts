import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS, tally } from '../../limits.ts';
import { elementBytesOf } from './elements.ts';
import { packedRangeOf, POINTS, TRIANGLE_FAN, TRIANGLES } from './gltf.ts';

const PLACE_LENGTHS = { matrix: 16, translation: 3, rotation: 4, scale: 3 };

/** A value of the wrong kind is left for `findFault` to put into words. */
export function entryOf<Entry>(list: Entry[] | undefined, index: number, noun: string): Entry {
  if (!Number.isInteger(index)) throw new TypeError(`no number for a ${noun}`);
  const entry = list?.[index];
  if (entry === undefined) throw new InputError(`it names ${noun} ${index}, which is not there`);
  return entry;
}

export const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;

/** After this, every offset, count and reference of the geometry can be trusted. */
export function checkGltf(json: GLTF.IGLTF, buffers: Uint8Array[]): void {
  enforceLimit(LIMITS.objects, json.nodes?.length ?? 0);
  checkSizes(json, buffers);
  for (const { primitives } of json.meshes ?? []) for (const primitive of primitives) checkPrimitive(primitive, json);
  for (const node of json.nodes ?? []) {
    const { mesh, skin } = node;
    for (const [name, length] of Object.entries(PLACE_LENGTHS)) {
      const values = node[name as keyof typeof PLACE_LENGTHS];
      if (values && !(values.length === length && values.every((value) => Number.isFinite(value))))
        throw new TypeError(`no ${name} for a node`);
    }
    if (mesh !== undefined) entryOf(json.meshes, mesh, 'mesh');
    if (skin !== undefined) entryOf(json.skins, skin, 'skin');
  }
  for (const { inverseBindMatrices: matrices, joints } of json.skins ?? []) {
    const { type = 'MAT4', count = Infinity } =
      matrices === undefined ? {} : entryOf(json.accessors, matrices, 'accessor');
    if (type !== 'MAT4' || count < joints.length) throw new InputError('a skin has fewer bind matrices than joints');
  }
  const weights = [...(json.meshes ?? []), ...(json.nodes ?? [])].flatMap((each) => each.weights ?? []);
  if (!weights.every(Number.isFinite)) throw new TypeError('no number for a morph weight');
  const named = [
    ...(json.nodes ?? []).flatMap(({ children = [] }) => children),
    ...(json.scenes ?? []).flatMap((scene) => scene.nodes ?? []),
    ...(json.skins ?? []).flatMap(({ joints }) => joints),
  ];
  for (const node of named) entryOf(json.nodes, node, 'node');
  for (const { channels = [], samplers } of json.animations ?? []) {
    for (const { sampler } of channels) entryOf(samplers, sampler, 'animation sampler');
    for (const { input, output } of samplers ?? [])
      for (const each of [input, output]) entryOf(json.accessors, each, 'accessor');
  }
}

function checkPrimitive(primitive: GLTF.IMeshPrimitive, { accessors, materials }: GLTF.IGLTF): void {
  const { attributes, indices, material, targets = [], mode = TRIANGLES } = primitive;
  for (const accessor of [indices, ...[attributes, ...targets].flatMap((each) => Object.values(each))]) {
    if (accessor !== undefined) entryOf(accessors, accessor, 'accessor');
  }
  if (material !== undefined) entryOf(materials, material, 'material');
  if (!(isCount(mode) && mode >= POINTS && mode <= TRIANGLE_FAN))
    throw new InputError('a mesh has a mode that glTF does not know');
  const corners = accessors?.[indices ?? attributes.POSITION]?.count ?? 0;
  if (mode >= TRIANGLES) enforceLimit(LIMITS.triangles, mode === TRIANGLES ? corners / 3 : corners - 2);
}

function checkSizes({ bufferViews = [], accessors = [] }: GLTF.IGLTF, buffers: Uint8Array[]): void {
  const allocate = tally(LIMITS.binaryBytes);
  const viewLengths = bufferViews.map((view, index) => {
    const packed = packedRangeOf(view);
    const { buffer, byteOffset = 0, byteLength } = packed ?? view;
    if (![byteOffset, byteLength].every(isCount))
      throw new InputError(`buffer view ${index} has no valid length or offset`);
    if (byteOffset + byteLength > entryOf(buffers, buffer, 'buffer').length)
      throw new InputError(`buffer view ${index} lies outside its buffer`);
    if (!packed) return byteLength;
    const unpacked = packed.count * (packed.byteStride ?? 0);
    allocate(Math.abs(unpacked));
    return unpacked;
  });

  accessors.forEach((accessor, index) => {
    const check = (run: { bufferView?: number; byteOffset?: number }, count: number, size: number): void => {
      const { bufferView, byteOffset = 0 } = run;
      if (![count, byteOffset].every(isCount)) throw new InputError(`accessor ${index} has no valid count or offset`);
      if (bufferView === undefined) return allocate(count * size);
      const stride = entryOf(bufferViews, bufferView, 'buffer view').byteStride ?? size;
      if (!(stride >= size && byteOffset + stride * (count - 1) + size <= viewLengths[bufferView]))
        throw new InputError(`accessor ${index} lies outside its buffer view`);
      allocate(count * size);
    };
    const { count, sparse } = accessor;
    const size = elementBytesOf(accessor);
    if (!size) throw new TypeError('no type for an accessor');
    check(accessor, count, size);
    if (!sparse) return;
    check(sparse.indices, sparse.count, elementBytesOf({ ...sparse.indices, type: 'SCALAR' }));
    check(sparse.values, sparse.count, size);
  });
}
