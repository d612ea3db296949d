import { elementBytesOf } from '../../core/formats/gltf/elements.ts';
import { mapVertexArrays } from '../../core/model/model.ts';
import type { OpenedModel } from './open-model.ts';

/** What an engine hands to the GPU for the vertices and triangles: a glTF's numbers as they are stored, or floats. */
export function meshBytesOf({ model, asset }: OpenedModel): number {
  let bytes = 0;
  if (asset && 'gltf' in asset) {
    const { gltf } = asset;
    const used = gltf.primitives.flatMap(({ attributes, indices, targets = [] }) =>
      [attributes, ...targets].flatMap((each) => Object.values(each)).concat(indices ?? []),
    );
    for (const accessor of [...new Set(used)].map((index) => gltf.accessor(index)))
      bytes += accessor.count * elementBytesOf(accessor);
    return bytes;
  }
  const { mesh, loose = [] } = model;
  mapVertexArrays(mesh, (values) => ((bytes += values.byteLength), values));
  for (const { positions, normals } of [...(mesh.morphs ?? []), ...loose])
    bytes += positions.byteLength + (normals?.byteLength ?? 0);
  return bytes + mesh.indices.byteLength;
}
