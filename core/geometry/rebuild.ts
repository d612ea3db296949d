import type { Mesh } from '../model/model.ts';
import { gather } from './attribute.ts';
import type { Welded } from './weld.ts';

/** The same surface with other vertices. `corners` are corners of `mesh`, each standing for the vertex it uses. */
export function rebuildMesh(mesh: Mesh, { indices, corners }: Welded): Mesh {
  const pick = (values: Float32Array, size: number): Float32Array =>
    gather({ size, values, rows: mesh.indices }, corners);
  return {
    positions: pick(mesh.positions, 3),
    normals: pick(mesh.normals, 3),
    tangents: mesh.tangents && pick(mesh.tangents, 4),
    uvSets: mesh.uvSets.map((uvs) => pick(uvs, 2)),
    colours: mesh.colours && pick(mesh.colours, 3),
    indices,
  };
}
