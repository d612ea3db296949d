import type { Accessor, Buffer, Document, GLTF, TypedArray } from '@gltf-transform/core';
import { InputError } from '../../../core/diagnostic.ts';
import { allFinite } from '../../../core/geometry/finite.ts';

/** The GLB being made. */
export interface Output {
  document: Document;
  buffer: Buffer;
  warnings: Set<string>;
}

export function addAccessor(
  { document, buffer }: Output,
  type: GLTF.AccessorType,
  values: Float32Array | Uint32Array | Uint16Array,
): Accessor {
  if (values instanceof Float32Array && !allFinite(values)) throw new InputError('its numbers are too large for a GLB');
  return document
    .createAccessor('', buffer)
    .setType(type)
    .setArray(values as TypedArray);
}
