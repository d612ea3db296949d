import { mapVertexArrays, type Mesh } from '../model/model.ts';

/** A new vertex on the way between two earlier ones, either of which may be new too. */
export interface EdgeVertex {
  from: number;
  to: number;
  share: number;
}

/** Adds vertices to the end of the mesh, interpolating every attribute. */
export function withEdgeVertices(source: Mesh, added: EdgeVertex[]): Mesh {
  const first = source.positions.length / 3;
  const mesh = mapVertexArrays(source, (values, size) => {
    const grown = new Float32Array(values.length + size * added.length);
    grown.set(values);
    let at = values.length;
    for (const { from, to, share } of added) {
      for (let lane = 0; lane < size; lane++) {
        grown[at++] = grown[size * from + lane] + share * (grown[size * to + lane] - grown[size * from + lane]);
      }
    }
    return grown;
  });
  added.forEach((each, index) => {
    const vertex = first + index;
    restoreLength(mesh.normals, 3 * vertex, 3 * each.from);
    if (mesh.skin) mergeInfluences(mesh.skin, vertex, each);
    if (!mesh.tangents) return;
    restoreLength(mesh.tangents, 4 * vertex, 4 * each.from);
    mesh.tangents[4 * vertex + 3] = mesh.tangents[4 * (each.share < 0.5 ? each.from : each.to) + 3];
  });
  return mesh;
}

/** Halfway between opposite directions there is none, and the one at `fallback` serves. */
function restoreLength(directions: Float32Array, at: number, fallback: number): void {
  const length = Math.hypot(directions[at], directions[at + 1], directions[at + 2]);
  for (let axis = 0; axis < 3; axis++) {
    directions[at + axis] = length > 1e-6 ? directions[at + axis] / length : directions[fallback + axis];
  }
}

/** The ends may follow eight joints between them. The four strongest are kept. */
function mergeInfluences({ joints, weights }: NonNullable<Mesh['skin']>, vertex: number, edge: EdgeVertex): void {
  const merged = new Map<number, number>();
  for (const [end, share] of [
    [edge.from, 1 - edge.share],
    [edge.to, edge.share],
  ]) {
    for (let at = 4 * end; at < 4 * end + 4; at++) {
      if (weights[at] > 0) merged.set(joints[at], (merged.get(joints[at]) ?? 0) + share * weights[at]);
    }
  }
  const strongest = [...merged].sort((a, b) => b[1] - a[1]).slice(0, 4);
  const total = strongest.reduce((sum, [, weight]) => sum + weight, 0);
  for (let lane = 0; lane < 4; lane++) {
    const [joint, weight] = strongest.at(lane) ?? [0, 0];
    joints[4 * vertex + lane] = joint;
    weights[4 * vertex + lane] = weight && weight / total;
  }
}
