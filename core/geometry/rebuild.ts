import { mapLooseArrays, mapVertexArrays, type LoosePart, type Mesh, type Part } from '../model/model.ts';
import { countingUp, gather, lookUp, spread, type Attribute } from './attribute.ts';
import { morphsAt } from './morphs.ts';
import { weld, type Welded } from './weld.ts';

/** The same surface with other vertices. `corners` are corners of `mesh`, each standing for the vertex it uses. */
export function rebuildMesh(mesh: Mesh, { indices, corners }: Welded): Mesh {
  const rows = lookUp(corners, mesh.indices, new Int32Array(corners.length));
  const morphs = mesh.morphs && morphsAt(mesh.morphs, rows);
  return { ...mapVertexArrays(mesh, (values, size) => spread({ size, values, rows })), morphs, indices };
}

/** Splits the vertices whose corners differ in `byCorner`, and gives those values by vertex. */
export function splitVertices(mesh: Mesh, byCorner: Float32Array): { mesh: Mesh; values: Float32Array } {
  const { indices, positions } = mesh;
  const added = { size: byCorner.length / indices.length, values: byCorner, rows: countingUp(indices.length) };
  // Seen as floats, the vertices' numbers are as distinct as before.
  const numbers = new Float32Array(countingUp(positions.length / 3).buffer);
  const split = weld([{ size: 1, values: numbers, rows: indices }, added], new Int32Array(indices.length / 3));
  return { mesh: rebuildMesh(mesh, split), values: gather(added, split.corners) };
}

/** The parts alone, in a row, with vertices of their own. */
export function meshOfParts(mesh: Mesh, parts: Part[], scratch: Int32Array): Mesh {
  const indices = new Uint32Array(3 * parts.reduce((sum, { triangleCount }) => sum + triangleCount, 0));
  let end = 0;
  for (const { firstTriangle, triangleCount } of parts) {
    indices.set(mesh.indices.subarray(3 * firstTriangle, 3 * (firstTriangle + triangleCount)), end);
    end += 3 * triangleCount;
  }
  const { local, firstCorners } = numberByFirstUse(indices, scratch);
  return rebuildMesh({ ...mesh, indices }, { indices: local, corners: firstCorners });
}

/** Points or lines whose vertex n is the old one `rows[n]`. */
export function pickLoosePart(part: LoosePart, rows: Attribute['rows']): LoosePart {
  return mapLooseArrays(part, (values, size) => spread({ size, values, rows }));
}

/** `scratch` has an entry of -1 for every vertex, before and after. */
export function numberByFirstUse(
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
