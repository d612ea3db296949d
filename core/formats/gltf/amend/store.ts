import type { GLTF } from '@gltf-transform/core';
import { loadPart } from '../../../installation-error.ts';
import {
  bytesOf,
  elementBytesOf,
  lanesOf,
  pickRows,
  TARGETS,
  UNSIGNED_INT,
  UNSIGNED_SHORT,
  writeElements,
} from '../elements.ts';
import { MESHOPT, TRIANGLES, type Gltf } from '../gltf.ts';
import { accessorReferences, type AccessorReference } from '../references.ts';
import { padded } from '../write/container.ts';

/** Gives a view to each accessor that has none yet. In a file that meshopt packed, they are packed too. */
export async function storeAccessors(gltf: Gltf): Promise<void> {
  if (gltf.unstored.size === 0) return;
  const packing = MESHOPT.find((name) => gltf.json.extensionsUsed?.includes(name));
  const encoder = packing && (await import('meshoptimizer/encoder')).MeshoptEncoder;
  if (encoder) await loadPart(() => encoder.ready);
  const uses = new Map(accessorReferences(gltf.json).map((each) => [gltf.accessor(each.owner[each.key]), each]));
  for (const accessor of gltf.json.accessors ?? []) {
    const wish = gltf.unstored.get(accessor);
    if (!wish || (wish.isSparse && storeSparsely(gltf, accessor))) continue;
    const [reference, size] = [uses.get(accessor), elementBytesOf(accessor)];
    const target = reference && TARGETS[reference.use];
    const byteStride = target === TARGETS.vertices ? padded(size) : size;
    const bytes = writeElements(gltf.valuesOf(accessor), accessor, byteStride);
    const view = { target, byteStride: byteStride > size ? byteStride : undefined };

    const mode = meshoptModeOf(reference, byteStride);
    if (packing && encoder && mode) {
      const packed = encoder.encodeGltfBuffer(bytes, accessor.count, byteStride, mode);
      const range = { buffer: 0, byteLength: packed.length, byteStride, count: accessor.count, mode };
      const extensions = { [packing]: range };
      accessor.bufferView = gltf.addView(packed, { ...view, byteLength: bytes.length, extensions });
    } else accessor.bufferView = gltf.addView(bytes, view);
  }
  gltf.unstored.clear();
}

function meshoptModeOf(reference: AccessorReference | undefined, stride: number): string | undefined {
  if (reference?.use !== 'indices') return stride % 4 === 0 ? 'ATTRIBUTES' : undefined;
  if (stride === 1) return undefined;
  return (reference.primitive.mode ?? TRIANGLES) === TRIANGLES ? 'TRIANGLES' : 'INDICES';
}

/** Only the elements that are not zero. It declines where that would save nothing. */
function storeSparsely(gltf: Gltf, accessor: GLTF.IAccessor): boolean {
  const [values, lanes] = [gltf.valuesOf(accessor), lanesOf(accessor)];
  const rows: number[] = [];
  for (let at = 0; at < values.length; at++)
    if (values[at] !== 0 && rows.at(-1) !== Math.floor(at / lanes)) rows.push(Math.floor(at / lanes));
  if (rows.length === accessor.count) return false;
  if (rows.length === 0) return true;
  const isShort = accessor.count <= 2 ** 16;
  accessor.sparse = {
    count: rows.length,
    indices: {
      bufferView: gltf.addView(bytesOf(isShort ? Uint16Array.from(rows) : Uint32Array.from(rows))),
      componentType: isShort ? UNSIGNED_SHORT : UNSIGNED_INT,
    },
    values: { bufferView: gltf.addView(bytesOf(pickRows(values, lanes, rows))) },
  };
  return true;
}
