import { mapVertexArrays, type Mesh } from '../model/model.ts';
import { countingUp, gather, lookUp, spread } from './attribute.ts';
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
