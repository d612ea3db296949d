import { MeshoptEncoder } from 'meshoptimizer/encoder';
import type { Model } from '../model/model.ts';
import { rebuildMesh } from './rebuild.ts';
import { lookUp } from './attribute.ts';

/** Orders each part's triangles for the GPU's vertex cache, and the vertices by first use. No triangle is dropped. */
export async function orderForVertexCache(model: Model): Promise<Model> {
  await MeshoptEncoder.ready;
  const { mesh } = model;
  const vertexCount = mesh.positions.length / 3;
  const ordered = mesh.indices.slice();
  const renumbered = new Int32Array(vertexCount).fill(-1);

  for (const { firstTriangle, triangleCount } of model.parts) {
    const indices = ordered.subarray(3 * firstTriangle, 3 * (firstTriangle + triangleCount));
    // The optimiser's cost follows the largest index, so each part is numbered from zero.
    const { local, firstCorners } = numberByFirstUse(indices, renumbered);
    const [remap] = MeshoptEncoder.reorderMesh(local, true, false);
    const original = new Uint32Array(firstCorners.length);
    for (let vertex = 0; vertex < original.length; vertex++) original[remap[vertex]] = indices[firstCorners[vertex]];
    lookUp(local, original, indices);
  }

  const { local, firstCorners } = numberByFirstUse(ordered, renumbered);
  return { ...model, mesh: rebuildMesh({ ...mesh, indices: ordered }, { indices: local, corners: firstCorners }) };
}

/** `scratch` has an entry of -1 for every vertex, before and after. */
function numberByFirstUse(
  indices: Uint32Array,
  scratch: Int32Array,
): { local: Uint32Array; firstCorners: Uint32Array } {
  const local = new Uint32Array(indices.length);
  const firstCorners = new Uint32Array(Math.min(indices.length, scratch.length));
  let count = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    if (scratch[indices[corner]] < 0) {
      firstCorners[count] = corner;
      scratch[indices[corner]] = count++;
    }
    local[corner] = scratch[indices[corner]];
  }
  for (let vertex = 0; vertex < count; vertex++) scratch[indices[firstCorners[vertex]]] = -1;
  return { local, firstCorners: firstCorners.subarray(0, count) };
}
