import type { Accessor, Document, Primitive, TypedArray } from '@gltf-transform/core';
import type { BufferGeometry } from 'three';

/** One of three.js's shapes, in the document's one buffer. */
export function primitiveOf(
  document: Document,
  { attributes, index }: BufferGeometry,
  { withUvs = false } = {},
): Primitive {
  const buffer = document.getRoot().listBuffers().at(0) ?? document.createBuffer();
  const accessor = (type: 'SCALAR' | 'VEC2' | 'VEC3', array: unknown): Accessor =>
    document
      .createAccessor('', buffer)
      .setType(type)
      .setArray(array as TypedArray);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', attributes.position.array))
    .setAttribute('NORMAL', accessor('VEC3', attributes.normal.array));
  if (withUvs) primitive.setAttribute('TEXCOORD_0', accessor('VEC2', attributes.uv.array));
  return primitive.setIndices(accessor('SCALAR', index?.array));
}
