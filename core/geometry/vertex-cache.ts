import { MeshoptEncoder } from 'meshoptimizer/encoder';
import type { Model } from '../model/model.ts';
import { numberByFirstUse, rebuildMesh } from './rebuild.ts';
import type { Welded } from './weld.ts';
import { lookUp } from './attribute.ts';
import { loadPart } from '../installation-error.ts';

/** V8 optimises WebAssembly only between calls. A small rehearsal first makes one long call over twice as fast. */
const WARM_UP = { corners: 6000, worthItFrom: 150_000 };
/** The optimiser's time grows with the square of the triangles at a vertex, so it sees a busier one as several. */
const MOST_USES = 1024;

/** Orders each part's triangles for the GPU's vertex cache, and the vertices by first use. No triangle is dropped. */
export async function orderForVertexCache(model: Model): Promise<Model> {
  await loadPart(() => MeshoptEncoder.ready);
  const { mesh } = model;
  const vertexCount = mesh.positions.length / 3;
  const scratch = new Int32Array(vertexCount).fill(-1);
  if (mesh.indices.length >= WARM_UP.worthItFrom) orderPart(mesh.indices.subarray(0, WARM_UP.corners), scratch);

  const indices = new Uint32Array(mesh.indices.length);
  const corners = new Uint32Array(vertexCount);
  const renumbered = new Int32Array(vertexCount).fill(-1);
  let count = 0;
  for (const { firstTriangle, triangleCount } of model.parts) {
    const start = 3 * firstTriangle;
    const source = mesh.indices.subarray(start, start + 3 * triangleCount);
    const part = orderPart(source, scratch);
    // An earlier part may have numbered some of these vertices already.
    const numbers = part.corners.map((corner) => {
      if (renumbered[source[corner]] < 0) {
        corners[count] = start + corner;
        renumbered[source[corner]] = count++;
      }
      return renumbered[source[corner]];
    });
    lookUp(part.indices, numbers, indices.subarray(start));
  }
  return { ...model, mesh: rebuildMesh(mesh, { indices, corners: corners.subarray(0, count) }) };
}

/** The same triangles, in an order that suits the cache nearly as well and compresses better. `scratch` is all -1. */
export function orderForSize(source: Uint32Array, scratch: Int32Array): Uint32Array {
  if (source.length >= WARM_UP.worthItFrom) orderPart(source.subarray(0, WARM_UP.corners), scratch, true);
  const { indices, corners } = orderPart(source, scratch, true);
  for (let at = 0; at < indices.length; at++) indices[at] = source[corners[indices[at]]];
  return indices;
}

function orderPart(source: Uint32Array, scratch: Int32Array, isForSize = false): Welded {
  // The optimiser's cost follows the largest index, so each part is numbered from zero.
  const { indices: local, corners: firstCorners } = numberByFirstUse(source, scratch, MOST_USES);
  const [remap] = MeshoptEncoder.reorderMesh(local, true, isForSize);
  const corners = new Uint32Array(firstCorners.length);
  for (let vertex = 0; vertex < corners.length; vertex++) corners[remap[vertex]] = firstCorners[vertex];
  return { indices: local, corners };
}
