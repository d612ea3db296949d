import type { GLTF } from '@gltf-transform/core';
import draco, { type DecoderModule } from 'draco3dgltf';
import { loadPart } from '../../installation-error.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { arrayTypeOf, bytesOf, lanesOf, type Values } from './elements.ts';
import { dracoMeshOf, type DracoMesh, type Gltf } from './gltf.ts';

/** By component type: Draco's name for it, and the method that adds an attribute of it. */
const DATA_TYPES = {
  5120: ['DT_INT8', 'AddInt8Attribute'],
  5121: ['DT_UINT8', 'AddUInt8Attribute'],
  5122: ['DT_INT16', 'AddInt16Attribute'],
  5123: ['DT_UINT16', 'AddUInt16Attribute'],
  5125: ['DT_UINT32', 'AddUInt32Attribute'],
  5126: ['DT_FLOAT32', 'AddFloatAttribute'],
} as const;
type ComponentType = keyof typeof DATA_TYPES;

export const dataTypeOf = ({ componentType }: GLTF.IAccessor): (typeof DATA_TYPES)[ComponentType] =>
  DATA_TYPES[componentType as ComponentType];

/** Gives the accessors of these primitives their values. */
export async function unpackDraco(gltf: Gltf, primitives = gltf.primitives): Promise<void> {
  const codec = await loadPart(() => draco.createDecoderModule());
  for (const primitive of primitives) {
    const packed = dracoMeshOf(primitive);
    if (packed) unpackPrimitive(codec, gltf, primitive, packed);
  }
}

function unpackPrimitive(codec: DecoderModule, gltf: Gltf, primitive: GLTF.IMeshPrimitive, packed: DracoMesh): void {
  const [decoder, buffer, mesh] = [new codec.Decoder(), new codec.DecoderBuffer(), new codec.Mesh()];
  const { buffer: memory, byteOffset, length } = gltf.bytesOf(packed.bufferView);
  buffer.Init(new Int8Array(memory, byteOffset, length), length);
  if (!decoder.DecodeBufferToMesh(buffer, mesh).ok()) throw new Error('Draco cannot decode it');
  enforceLimit(LIMITS.triangles, mesh.num_faces());

  function filled<Result extends Values>(values: Result, fill: (size: number, address: number) => void): Result {
    const address = codec._malloc(values.byteLength);
    fill(values.byteLength, address);
    bytesOf(values).set(codec.HEAPU8.subarray(address, address + values.byteLength));
    codec._free(address);
    return values;
  }
  for (const [name, id] of Object.entries(packed.attributes)) {
    const [accessor, attribute] = [gltf.accessor(primitive.attributes[name]), decoder.GetAttributeByUniqueId(mesh, id)];
    if (attribute.num_components() !== lanesOf(accessor)) throw new Error(`Draco has no such ${name}`);
    const values = new (arrayTypeOf(accessor.componentType))(lanesOf(accessor) * mesh.num_points());
    const type = codec[dataTypeOf(accessor)[0]];
    gltf.supply(
      accessor,
      filled(values, (...room) => decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, ...room)),
    );
  }
  const indices = filled(new Uint32Array(3 * mesh.num_faces()), (...room) =>
    decoder.GetTrianglesUInt32Array(mesh, ...room),
  );
  // Some exporters leave the accessor out, though the mesh has indices.
  const unnamed = { type: 'SCALAR', componentType: 5125, count: indices.length } as const;
  primitive.indices ??= (gltf.json.accessors ??= []).push({ ...unnamed }) - 1;
  gltf.supply(gltf.accessor(primitive.indices), indices);
  for (const object of [decoder, buffer, mesh]) codec.destroy(object);
}
