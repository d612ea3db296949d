import { mapVertexArrays, type Mesh } from '../model/model.ts';
import { countingUp, gather } from './attribute.ts';
import { weld, type Welded } from './weld.ts';

/** The same surface with other vertices. `corners` are corners of `mesh`, each standing for the vertex it uses. */
export function rebuildMesh(mesh: Mesh, { indices, corners }: Welded): Mesh {
  return { ...mapVertexArrays(mesh, (values, size) => gather({ size, values, rows: mesh.indices }, corners)), indices };
}

/** Splits the vertices whose corners differ in `byCorner`, and gives those values by vertex. */
export function splitVertices(mesh: Mesh, byCorner: Float32Array): { mesh: Mesh; values: Float32Array } {
  const { indices, positions } = mesh;
  const added = { size: byCorner.length / indices.length, values: byCorner, rows: countingUp(indices.length) };
  // Two floats hold any vertex number exactly.
  const numbers = new Float32Array((2 * positions.length) / 3).map((_, at) => (at & 1 ? at >> 17 : (at >> 1) & 0xffff));
  const split = weld([{ size: 2, values: numbers, rows: indices }, added], new Int32Array(indices.length / 3));
  return { mesh: rebuildMesh(mesh, split), values: gather(added, split.corners) };
}
