import { mapLooseArrays, mapVertexArrays, type LoosePart, type Mesh, type Model, type Part } from '../model/model.ts';
import { joinIndices } from '../model/parts.ts';
import { asFloats, countingUp, gather, lookUp, spread, type Attribute } from './attribute.ts';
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
  const split = weld([{ size: 1, values: asFloats(countingUp(positions.length / 3)), rows: indices }, added]);
  return { mesh: rebuildMesh(mesh, split), values: gather(added, split.corners) };
}

/** With one more UV set, which is given by corner. */
export function withUvSet(model: Model, byCorner: Float32Array): Model {
  const { mesh, values } = splitVertices(model.mesh, byCorner);
  return {
    ...model,
    mesh: { ...mesh, uvSets: [...mesh.uvSets, values] },
    parts: model.parts.map((part) => ({ ...part, uvSetMask: part.uvSetMask | (1 << mesh.uvSets.length) })),
  };
}

/** The parts alone, in a row, with vertices of their own. */
export function meshOfParts(mesh: Mesh, parts: Part[], scratch: Int32Array): Mesh {
  const indices = joinIndices(mesh.indices, parts);
  return rebuildMesh({ ...mesh, indices }, numberByFirstUse(indices, scratch));
}

/** Points or lines whose vertex n is the old one `rows[n]`. */
export function pickLoosePart<Loose extends LoosePart>(part: Loose, rows: Attribute['rows']): Loose {
  return mapLooseArrays(part, (values, size) => spread({ size, values, rows }));
}

/**
 * Numbers the vertices from zero. With `mostUses`, a busier one gets a new number each time that it has been used so
 * often. `scratch` has an entry of -1 for every vertex, before and after.
 */
export function numberByFirstUse(source: Uint32Array, scratch: Int32Array, mostUses = 0): Welded {
  const indices = new Uint32Array(source.length);
  const corners = new Uint32Array(mostUses ? source.length : Math.min(source.length, scratch.length));
  const uses = new Uint16Array(mostUses && corners.length);
  let count = 0;
  for (let corner = 0; corner < source.length; corner++) {
    let vertex = scratch[source[corner]];
    if (vertex < 0 || (mostUses > 0 && uses[vertex] === mostUses)) {
      corners[count] = corner;
      vertex = scratch[source[corner]] = count++;
    }
    if (mostUses > 0) uses[vertex]++;
    indices[corner] = vertex;
  }
  for (let vertex = 0; vertex < count; vertex++) scratch[source[corners[vertex]]] = -1;
  return { indices, corners: corners.subarray(0, count) };
}
