import { MeshoptEncoder } from 'meshoptimizer/encoder';
import type { Model } from '../model/model.ts';
import { rebuildMesh } from './rebuild.ts';
import { lookUp } from './attribute.ts';

/** V8 optimises WebAssembly only between calls. A small rehearsal first makes one long call over twice as fast. */
const WARM_UP = { corners: 6000, worthItFrom: 150_000 };

/** Orders each part's triangles for the GPU's vertex cache, and the vertices by first use. No triangle is dropped. */
export async function orderForVertexCache(model: Model): Promise<Model> {
  await MeshoptEncoder.ready;
  const { mesh } = model;
  const renumbered = new Int32Array(mesh.positions.length / 3).fill(-1);
  if (mesh.indices.length >= WARM_UP.worthItFrom) orderPart(mesh.indices.slice(0, WARM_UP.corners), renumbered);

  const ordered = mesh.indices.slice();
  for (const { firstTriangle, triangleCount } of model.parts) {
    orderPart(ordered.subarray(3 * firstTriangle, 3 * (firstTriangle + triangleCount)), renumbered);
  }

  const { local, firstCorners } = numberByFirstUse(ordered, renumbered);
  return { ...model, mesh: rebuildMesh({ ...mesh, indices: ordered }, { indices: local, corners: firstCorners }) };
}

function orderPart(indices: Uint32Array, scratch: Int32Array): void {
  // The optimiser's cost follows the largest index, so each part is numbered from zero.
  const { local, firstCorners } = numberByFirstUse(indices, scratch);
  const [remap] = MeshoptEncoder.reorderMesh(local, true, false);
  const original = new Uint32Array(firstCorners.length);
  for (let vertex = 0; vertex < original.length; vertex++) original[remap[vertex]] = indices[firstCorners[vertex]];
  lookUp(local, original, indices);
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
