import type { GLTF } from '@gltf-transform/core';
import draco, { type EncoderModule } from 'draco3dgltf';
import { loadPart } from '../../../installation-error.ts';
import { rangeOf } from '../../../model/bounds.ts';
import { dataTypeOf, unpackDraco } from '../draco.ts';
import { FLOAT, lanesOf, UNSIGNED_INT, UNSIGNED_SHORT } from '../elements.ts';
import { DRACO, dracoMeshOf, TRIANGLES, type Gltf } from '../gltf.ts';

type Kind = 'POSITION' | 'NORMAL' | 'TEX_COORD' | 'COLOR' | 'GENERIC';

/** Draco's kind for each attribute, and the bits that its floats keep: well above what exporters use, so little is lost twice. */
const KINDS: Record<string, [kind: Kind, bits: number] | undefined> = {
  POSITION: ['POSITION', 18],
  NORMAL: ['NORMAL', 12],
  TANGENT: ['GENERIC', 12],
  TEXCOORD: ['TEX_COORD', 16],
  COLOR: ['COLOR', 12],
};

/** Compresses again the primitives of Draco's whose vertices or indices were replaced. */
export async function repackDraco(gltf: Gltf, primitives: GLTF.IMeshPrimitive[]): Promise<void> {
  const codec = await loadPart(() => draco.createEncoderModule());
  for (const primitive of primitives) pack(codec, gltf, primitive);
  gltf.declare(DRACO, { isRequired: true });
  // Draco merges vertices and drops faces that have no area, so only decoding tells the counts and the bounds.
  await unpackDraco(gltf, primitives);
  for (const { attributes, indices = -1 } of primitives) {
    for (const accessor of [...Object.values(attributes), indices].map((index) => gltf.accessor(index))) {
      const [values, lanes] = [gltf.valuesOf(accessor), lanesOf(accessor)];
      Object.assign(accessor, { count: values.length / lanes }, accessor.min && rangeOf(values, lanes));
    }
    gltf.accessor(indices).componentType =
      gltf.accessor(attributes.POSITION).count < 65535 ? UNSIGNED_SHORT : UNSIGNED_INT;
  }
}

function pack(codec: EncoderModule, gltf: Gltf, primitive: GLTF.IMeshPrimitive): void {
  const [builder, mesh, output] = [new codec.MeshBuilder(), new codec.Mesh(), new codec.DracoInt8Array()];
  const take = (index: number): [number, GLTF.IAccessor] => {
    const copy = gltf.copy(index);
    gltf.unstored.delete(gltf.accessor(copy));
    return [copy, gltf.accessor(copy)];
  };
  const [indices, corners] = take(primitive.indices ?? -1);
  builder.AddFacesToMesh(mesh, gltf.valuesOf(corners).length / 3, Uint32Array.from(gltf.valuesOf(corners)));

  const attributes: Record<string, number> = {};
  const roundings: [id: number, bits: number][] = [];
  for (const name of Object.keys(primitive.attributes)) {
    const [index, accessor] = take(primitive.attributes[name]);
    const [kind, bits] = KINDS[name.replace(/_\d+$/, '')] ?? ['GENERIC'];
    const [values, lanes] = [gltf.valuesOf(accessor), lanesOf(accessor)];
    const [, adder] = dataTypeOf(accessor);
    attributes[name] = builder[adder](mesh, codec[kind], values.length / lanes, lanes, values);
    if (bits && accessor.componentType === FLOAT) roundings.push([attributes[name], bits]);
    primitive.attributes[name] = index;
  }

  const encoder = new codec.ExpertEncoder(mesh);
  for (const [id, bits] of roundings) encoder.SetAttributeQuantization(id, bits);
  // Morph targets lie outside, and count on the order of the vertices.
  const keepsOrder = primitive.targets !== undefined;
  encoder.SetEncodingMethod(keepsOrder ? codec.MESH_SEQUENTIAL_ENCODING : codec.MESH_EDGEBREAKER_ENCODING);
  const bytes = new Uint8Array(encoder.EncodeToDracoBuffer(!keepsOrder, output)).map((_, at) => output.GetValue(at));
  if (bytes.length === 0) throw new Error('Draco cannot encode a mesh');
  const packed = { ...dracoMeshOf(primitive), bufferView: gltf.addView(bytes), attributes };
  Object.assign(primitive, { indices, mode: TRIANGLES, extensions: { ...primitive.extensions, [DRACO]: packed } });
  for (const object of [builder, mesh, output, encoder]) codec.destroy(object);
}
