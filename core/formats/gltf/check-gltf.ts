import { Accessor, Primitive, type GLTF } from '@gltf-transform/core';
import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS, tally } from '../../limits.ts';

type PackedView = GLTF.IBufferView & { count: number };

export const MESHOPT = 'EXT_meshopt_compression';

/** A value of the wrong kind is left for `findFault` to put into words. */
export function entryOf<Entry>(list: Entry[] | undefined, index: number, noun: string): Entry {
  if (!Number.isInteger(index)) throw new TypeError(`no number for a ${noun}`);
  const entry = list?.[index];
  if (entry === undefined) throw new InputError(`it names ${noun} ${index}, which is not there`);
  return entry;
}

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;

/** The library trusts every offset, count and reference, and would read past a buffer or skip what is missing. */
export function checkGltf(json: GLTF.IGLTF, buffers: Uint8Array[]): void {
  enforceLimit(LIMITS.objects, json.nodes?.length ?? 0);
  checkSizes(json, buffers);
  for (const { primitives } of json.meshes ?? []) for (const primitive of primitives) checkPrimitive(primitive, json);
  for (const { mesh, skin } of json.nodes ?? []) {
    if (mesh !== undefined) entryOf(json.meshes, mesh, 'mesh');
    if (skin !== undefined) entryOf(json.skins, skin, 'skin');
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
  }
}

function checkPrimitive(primitive: GLTF.IMeshPrimitive, { accessors, materials }: GLTF.IGLTF): void {
  const { attributes, indices, material, targets = [], mode = Primitive.Mode.TRIANGLES } = primitive;
  for (const accessor of [indices, ...[attributes, ...targets].flatMap((each) => Object.values(each))]) {
    if (accessor !== undefined) entryOf(accessors, accessor, 'accessor');
  }
  if (material !== undefined) entryOf(materials, material, 'material');
  if (!Object.values(Primitive.Mode).includes(mode)) throw new InputError('a mesh has a mode that glTF does not know');
  const corners = accessors?.[indices ?? attributes.POSITION]?.count ?? 0;
  if (mode >= Primitive.Mode.TRIANGLES)
    enforceLimit(LIMITS.triangles, mode === Primitive.Mode.TRIANGLES ? corners / 3 : corners - 2);
}

function checkSizes({ bufferViews = [], accessors = [], extensionsUsed }: GLTF.IGLTF, buffers: Uint8Array[]): void {
  const allocate = tally(LIMITS.binaryBytes);
  const viewLengths = bufferViews.map((view, index) => {
    const packed = extensionsUsed?.includes(MESHOPT) ? (view.extensions?.[MESHOPT] as PackedView) : undefined;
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
    const { type, componentType, count, sparse } = accessor;
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    check(accessor, count, size);
    if (!sparse) return;
    check(sparse.indices, sparse.count, Accessor.getComponentSize(sparse.indices.componentType));
    check(sparse.values, sparse.count, size);
  });
}
