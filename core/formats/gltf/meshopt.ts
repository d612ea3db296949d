import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { loadPart } from '../../installation-error.ts';
import { packedRangeOf, type Gltf } from './gltf.ts';

export async function unpackMeshopt({ stored, unpacked }: Gltf): Promise<void> {
  await loadPart(() => MeshoptDecoder.ready);
  for (const [view, packed] of stored) {
    const range = packedRangeOf(view);
    if (!range) continue;
    const bytes = new Uint8Array(range.count * range.byteStride);
    MeshoptDecoder.decodeGltfBuffer(bytes, range.count, range.byteStride, packed, range.mode, range.filter);
    unpacked.set(view, bytes);
  }
}
