import { Accessor, type GLTF } from '@gltf-transform/core';
import { InputError } from '../../../core/diagnostic.ts';
import { enforceLimit, LIMITS } from '../../../core/limits.ts';

type PackedView = GLTF.IBufferView & { count: number };

export const MESHOPT = 'EXT_meshopt_compression';

export function entryOf<Entry>(list: Entry[] | undefined, index: number, noun: string): Entry {
  const entry = Number.isInteger(index) ? list?.[index] : undefined;
  if (entry === undefined) throw new InputError(`it names ${noun} ${JSON.stringify(index)}, which is not there`);
  return entry;
}

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;

/** The library trusts every offset, count and reference, and would read past a buffer or skip what is missing. */
export function checkGltf(json: GLTF.IGLTF, buffers: Uint8Array[]): void {
  checkSizes(json, buffers);
  for (const { attributes, indices, material, targets = [] } of (json.meshes ?? []).flatMap(
    (mesh) => mesh.primitives,
  )) {
    for (const accessor of [indices, ...[attributes, ...targets].flatMap((each) => Object.values(each))]) {
      if (accessor !== undefined) entryOf(json.accessors, accessor, 'accessor');
    }
    if (material !== undefined) entryOf(json.materials, material, 'material');
  }
  for (const { mesh, skin } of json.nodes ?? []) {
    if (mesh !== undefined) entryOf(json.meshes, mesh, 'mesh');
    if (skin !== undefined) entryOf(json.skins, skin, 'skin');
  }
  const named = [
    ...(json.nodes ?? []).flatMap(({ children = [] }) => children),
    ...(json.scenes ?? []).flatMap((scene) => scene.nodes ?? []),
    ...(json.skins ?? []).flatMap(({ joints }) => joints),
  ];
  for (const node of named) entryOf(json.nodes, node, 'node');
}

function checkSizes({ bufferViews = [], accessors = [] }: GLTF.IGLTF, buffers: Uint8Array[]): void {
  let allocated = 0;
  const viewLengths = bufferViews.map((view, index) => {
    const packed = view.extensions?.[MESHOPT] as PackedView | undefined;
    const { buffer, byteOffset = 0, byteLength } = packed ?? view;
    if (![byteOffset, byteLength].every(isCount) || byteOffset + byteLength > entryOf(buffers, buffer, 'buffer').length)
      throw new InputError(`buffer view ${index} lies outside its buffer`);
    if (!packed) return byteLength;
    const unpacked = packed.count * (packed.byteStride ?? 0);
    enforceLimit(LIMITS.binaryBytes, (allocated += Math.abs(unpacked)));
    return unpacked;
  });

  accessors.forEach((accessor, index) => {
    const check = (run: { bufferView?: number; byteOffset?: number }, count: number, size: number): void => {
      const { bufferView, byteOffset = 0 } = run;
      if (![count, byteOffset].every(isCount)) throw new InputError(`accessor ${index} has no valid count or offset`);
      enforceLimit(LIMITS.binaryBytes, (allocated += bufferView === undefined ? count * size : 0));
      if (bufferView === undefined) return;
      const stride = entryOf(bufferViews, bufferView, 'buffer view').byteStride ?? size;
      if (!(stride >= size && byteOffset + stride * (count - 1) + size <= viewLengths[bufferView]))
        throw new InputError(`accessor ${index} lies outside its buffer view`);
      enforceLimit(LIMITS.binaryBytes, (allocated += count * size));
    };
    const { type, componentType, count, sparse } = accessor;
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    check(accessor, count, size);
    if (!sparse) return;
    check(sparse.indices, sparse.count, Accessor.getComponentSize(sparse.indices.componentType));
    check(sparse.values, sparse.count, size);
  });
}
