import type { GLTF } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { groupBy } from '../../../group-by.ts';
import { elementBytesOf } from '../elements.ts';
import type { Gltf, PackedRange } from '../gltf.ts';
import { accessorReferences } from '../references.ts';
import { packingOf } from './packer.ts';

/** What the extension adds to a view's JSON. */
const VIEW_COST = 130;

/** Packs the views of meshes and clips so that each unpacks to the very bytes that it had, under the number that it had. */
export function packInPlace(gltf: Gltf): void {
  const uses = accessorReferences(gltf.json).map(({ owner, key, use }) => ({
    accessor: gltf.accessor(owner[key]),
    use,
  }));
  for (const [index, users] of groupBy(uses, ({ accessor }) => accessor.bufferView)) {
    if (index === undefined) continue;
    const [view, bytes] = [gltf.view(index), gltf.bytesOf(index)];
    const layout = view.extensions ? undefined : layoutOf(view, users);
    if (!layout) continue;
    const count = Math.ceil(bytes.length / layout.byteStride);
    // The last vertex of a view may lack its padding.
    const whole = new Uint8Array(count * layout.byteStride);
    whole.set(bytes);
    // The codec for indices holds 30 bits, and something else may lie between them.
    if (
      layout.mode === 'INDICES' &&
      layout.byteStride === 4 &&
      new Uint32Array(whole.buffer).some((word) => word >= 2 ** 30)
    )
      continue;
    const packed = MeshoptEncoder.encodeGltfBuffer(whole, count, layout.byteStride, layout.mode);
    if (packed.length + VIEW_COST >= bytes.length) continue;
    Object.assign(view, { byteLength: whole.length, extensions: packingOf(gltf, packed, { ...layout, count }) });
    gltf.stored.set(view, packed);
    gltf.unpacked.set(view, whole);
  }
}

function layoutOf(
  { byteStride, byteLength }: GLTF.IBufferView,
  users: { accessor: GLTF.IAccessor; use: string }[],
): Pick<PackedRange, 'mode' | 'byteStride'> | undefined {
  const size = byteStride ?? elementBytesOf(users[0].accessor);
  if (users[0].use !== 'indices') {
    const stride = byteStride ?? (byteLength % size === 0 ? size : 4);
    return stride % 4 === 0 ? { mode: 'ATTRIBUTES', byteStride: stride } : undefined;
  }
  // The codec for triangles would start some at another corner.
  const isList = users.every(({ accessor }) => elementBytesOf(accessor) === size) && byteLength % size === 0;
  return isList && size > 1 ? { mode: 'INDICES', byteStride: size } : undefined;
}
