import { mapVertexArrays, type Mesh, type Morph } from '../model/model.ts';
import { JointSorter, setsOf, type JointSet } from '../model/skin.ts';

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
  const jointSets = mesh.skin && setsOf(mesh.skin);
  added.forEach((each, index) => {
    const vertex = first + index;
    restoreLength(mesh.normals, 3 * vertex, 3 * each.from);
    if (jointSets) influencesAt(each, jointSets).store(jointSets, vertex);
    if (!mesh.tangents) return;
    restoreLength(mesh.tangents, 4 * vertex, 4 * each.from);
    mesh.tangents[4 * vertex + 3] = mesh.tangents[4 * (each.share < 0.5 ? each.from : each.to) + 3];
  });
  return { ...mesh, morphs: source.morphs?.map((morph) => withEdgeOffsets(morph, first, added)) };
}

function withEdgeOffsets(morph: Morph, first: number, added: EdgeVertex[]): Morph {
  const entries = new Map(Array.from(morph.vertices, (vertex, entry) => [vertex, entry]));
  const [positions, normals] = [[...morph.positions], [...morph.normals]];
  added.forEach(({ from, to, share }, index) => {
    if (!entries.has(from) && !entries.has(to)) return;
    for (const offsets of [positions, normals]) {
      const at = (vertex: number, axis: number): number => offsets[3 * (entries.get(vertex) ?? -1) + axis] ?? 0;
      offsets.push(...[0, 1, 2].map((axis) => at(from, axis) + share * (at(to, axis) - at(from, axis))));
    }
    entries.set(first + index, entries.size);
  });
  return {
    vertices: Uint32Array.from(entries.keys()),
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
  };
}

/** Halfway between opposite directions there is none, and the one at `fallback` serves. */
function restoreLength(directions: Float32Array, at: number, fallback: number): void {
  const length = Math.hypot(directions[at], directions[at + 1], directions[at + 2]);
  for (let axis = 0; axis < 3; axis++) {
    directions[at + axis] = length > 1e-6 ? directions[at + axis] / length : directions[fallback + axis];
  }
}

/** The ends may follow different joints. */
function influencesAt(edge: EdgeVertex, sets: JointSet[]): JointSorter {
  const merged = new JointSorter();
  for (const [end, share] of [
    [edge.from, 1 - edge.share],
    [edge.to, edge.share],
  ]) {
    for (const { joints, weights } of sets) {
      for (let at = 4 * end; at < 4 * end + 4; at++) {
        if (weights[at] > 0) merged.add(joints[at], share * weights[at]);
      }
    }
  }
  return merged;
}
