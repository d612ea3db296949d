import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { smoothNormals } from '../../geometry/normals.ts';
import type { Corners } from './mesh-layers.ts';
import type { FbxRecord } from './record.ts';

/** A normal for each corner of a mesh that has only Maya's hard and soft edges. `triangles` lists corners. */
export function normalsOfSoftEdges(
  mesh: FbxRecord,
  { vertices, polygons, ends }: Corners & { ends: Int32Array },
  positions: Float32Array,
  triangles: Int32Array,
): Float32Array {
  const nextOf = (corner: number): number =>
    corner + 1 < ends[polygons[corner]] ? corner + 1 : (ends[polygons[corner] - 1] ?? 0);
  const pointCount = mesh.lengthOf('Vertices');
  const keyOf = (corner: number): number => {
    const [from, to] = [vertices[corner], vertices[nextOf(corner)]];
    return Math.min(from, to) * pointCount + Math.max(from, to);
  };
  // An edge is named by the corner at which one of its polygons starts it.
  const isSoft = mesh.first('LayerElementSmoothing')?.listOf('Smoothing') ?? [];
  const soft = new Map<number, number>();
  mesh.listOf('Edges').forEach((corner, edge) => isSoft[edge] && corner in vertices && soft.set(keyOf(corner), corner));

  // Corners that meet across a soft edge share a normal.
  const sharing = new DisjointSets(vertices.length);
  for (let corner = 0; corner < vertices.length; corner++) {
    const other = soft.get(keyOf(corner));
    if (other === undefined) continue;
    for (const own of [corner, nextOf(corner)])
      sharing.join(own, vertices[own] === vertices[other] ? other : nextOf(other));
  }

  const masks = new Int32Array(triangles.length / 3).fill(1);
  const { values, rows } = smoothNormals(
    { size: 3, values: positions, rows: triangles.map((corner) => sharing.find(corner)) },
    { masks, groups: masks },
  );
  const normals = new Float32Array(positions.length);
  triangles.forEach((corner, at) => normals.set(values.subarray(3 * rows[at], 3 * rows[at] + 3), 3 * corner));
  return normals;
}
