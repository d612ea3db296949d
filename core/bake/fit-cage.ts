import { countOf, InputError, withCommas } from '../diagnostic.ts';
import { countingUp, lookUp, nextCorner, spread } from '../geometry/attribute.ts';
import { weldPlaces } from '../geometry/weld.ts';
import type { Mesh, Model } from '../model/model.ts';

/** The places that vertices share, numbered in the order in which the file first uses them. */
interface Points {
  ofCorner: Int32Array;
  /** A vertex at each. */
  vertices: Uint32Array;
}

const ADVICE = 'make the cage from a copy of the low model, and only move its vertices';

/**
 * Gives the places of a mesh's vertices on the cage, for any mesh that is the low one with its vertices split or its
 * triangles sorted. The cage may have other materials, which sort its triangles differently, and a quad that it has bent may be cut the other way.
 */
export function fitCage(low: Model, cage: Model): (mesh: Mesh) => Float32Array {
  const [count, own] = [low, cage].map(({ mesh }) => mesh.indices.length / 3);
  if (own !== count)
    throw new InputError(`the cage has ${countOf(own, 'triangle')}, and the low model ${withCommas(count)}: ${ADVICE}`);
  const [from, to] = [pointsOf(low.mesh), pointsOf(cage.mesh)];
  let rows: Int32Array | Uint32Array = cage.mesh.indices;
  if (!followsCornerByCorner(from, to)) {
    const partners = [countingUp(from.vertices.length), commonestPartners(from, to)].find((each) =>
      keepsEdges(from, to, each),
    );
    if (!partners)
      throw new InputError(
        `the cage's triangles are not joined, or not in the order, as the low model's are: ${ADVICE}`,
      );
    rows = lookUp(
      from.ofCorner,
      Int32Array.from(partners, (point) => to.vertices[point]),
      new Int32Array(3 * count),
    );
  }
  const byKey = new Map(Array.from(low.mesh.indices, (vertex, corner) => [keyOf(low.mesh, vertex), rows[corner]]));
  return (mesh) => {
    const vertices = countingUp(mesh.positions.length / 3).map((vertex) => byKey.get(keyOf(mesh, vertex)) ?? 0);
    return spread({ size: 3, values: cage.mesh.positions, rows: vertices });
  };
}

const keyOf = ({ positions, normals }: Mesh, vertex: number): string =>
  [positions, normals].map((values) => values.subarray(3 * vertex, 3 * vertex + 3).join()).join();

function pointsOf({ positions, indices }: Mesh): Points {
  const { indices: ofVertex, corners: vertices } = weldPlaces(positions);
  return { ofCorner: lookUp(indices, ofVertex, new Int32Array(indices.length)), vertices };
}

/** The cage may open where the low model is closed, along a hard edge, but joins nothing that is apart. */
function followsCornerByCorner(low: Points, cage: Points): boolean {
  const sources = new Int32Array(cage.vertices.length);
  cage.ofCorner.forEach((point, corner) => (sources[point] = low.ofCorner[corner]));
  return cage.ofCorner.every((point, corner) => sources[point] === low.ofCorner[corner]);
}

/** For each point, the cage's that most of its corners meet. */
function commonestPartners(low: Points, cage: Points): Int32Array {
  const [partners, leads] = [0, 1].map(() => new Int32Array(low.vertices.length));
  low.ofCorner.forEach((point, corner) => {
    if (leads[point] === 0) partners[point] = cage.ofCorner[corner];
    leads[point] += partners[point] === cage.ofCorner[corner] ? 1 : -1;
  });
  return partners;
}

/** Whether the points pair off so that each triangle keeps two of its edges. The third may be a quad's diagonal. */
function keepsEdges(low: Points, cage: Points, partners: ArrayLike<number>): boolean {
  const count = cage.vertices.length;
  if (low.vertices.length !== count || new Set(Array.from(partners)).size !== count) return false;
  const edgeAt = (points: Int32Array, corner: number): number => points[corner] * count + points[nextCorner(corner)];
  const edges = new Set(Array.from(cage.ofCorner, (_, corner) => edgeAt(cage.ofCorner, corner)));
  const paired = low.ofCorner.map((point) => partners[point]);
  for (let first = 0; first < paired.length; first += 3)
    if ([0, 1, 2].filter((corner) => edges.has(edgeAt(paired, first + corner))).length < 2) return false;
  return true;
}
