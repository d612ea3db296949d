import { mat4, vec3 } from 'gl-matrix';
import { joinMorphs } from '../geometry/morphs.ts';
import { enforceLimit, LIMITS } from '../limits.ts';
import { mapVertexArrays, MOST_UV_SETS, type Mesh, type Morph } from '../model/model.ts';
import type { CompactSurface } from './compact-surface.ts';

/** One use of a surface by a node. */
export interface Instance {
  node: number;
  surface: CompactSurface;
  /** Takes it into model space. */
  matrix: mat4;
  /** For a skinned one: the model's number for each of its joints. */
  jointNumbers?: Map<number, number>;
}

/** Lays the instances end to end in model space. Nothing is welded yet, and a missing normal is zero. */
export function placeSurfaces(instances: Instance[], keepsTangents: boolean): Mesh {
  const mesh = allocate(instances, keepsTangents);
  const morphed: { first: number; morphs?: Morph[] }[] = [];
  let [first, firstCorner] = [0, 0];
  for (const instance of instances) {
    const { positions, indices } = instance.surface;
    const end = first + positions.length / 3;
    const isMirrored = mat4.determinant(instance.matrix) < 0;
    const room = mapVertexArrays(mesh, (values, size) => values.subarray(size * first, size * end));
    morphed.push({ first, morphs: placeVertices(instance, room, isMirrored) });
    copyTriangles(indices, mesh.indices.subarray(firstCorner), first, isMirrored);
    [first, firstCorner] = [end, firstCorner + indices.length];
  }
  return { ...mesh, morphs: joinMorphs(morphed) };
}

function allocate(instances: Instance[], keepsTangents: boolean): Mesh {
  const surfaces = instances.map(({ surface }) => surface);
  const total = (of: (surface: CompactSurface) => number): number => surfaces.reduce((sum, one) => sum + of(one), 0);
  const most = (of: (surface: CompactSurface) => unknown[] | undefined): number =>
    surfaces.reduce((length, one) => Math.max(length, of(one)?.length ?? 0), 0);
  const vertices = total(({ positions }) => positions.length / 3);
  const uvSets = Math.min(
    most((one) => one.uvSets),
    MOST_UV_SETS,
  );
  const moved = total(({ morphs = [] }) => morphs.reduce((sum, morph) => sum + 1 + morph.vertices.length, 0));
  enforceLimit(LIMITS.binaryBytes, 4 * (vertices * (6 + 2 * uvSets) + 7 * moved));

  const floats = (size: number): Float32Array => new Float32Array(size * vertices);
  return {
    positions: floats(3),
    normals: floats(3),
    tangents: keepsTangents ? floats(4) : undefined,
    uvSets: Array.from({ length: uvSets }, () => floats(2)),
    colours: surfaces.some(({ colours }) => colours) ? floats(3).fill(1) : undefined,
    skin: instances.some(({ jointNumbers }) => jointNumbers) ? { joints: floats(4), weights: floats(4) } : undefined,
    indices: new Uint32Array(total(({ indices }) => indices.length)),
  };
}

function copyTriangles(from: Uint32Array, to: Uint32Array, firstVertex: number, isMirrored: boolean): void {
  const [second, third] = isMirrored ? [2, 1] : [1, 2];
  for (let at = 0; at < from.length; at += 3) {
    to[at] = firstVertex + from[at];
    to[at + 1] = firstVertex + from[at + second];
    to[at + 2] = firstVertex + from[at + third];
  }
}

/** Gives the instance's morphs, in model space. */
function placeVertices(
  { surface, matrix, jointNumbers }: Instance,
  room: Mesh,
  isMirrored: boolean,
): Morph[] | undefined {
  const { positions, normals, tangents, uvSets, colours, skin, morphs } = surface;
  const forOffsets = Array.from(matrix).fill(0, 12, 15);
  const forNormals = cofactors(forOffsets, isMirrored ? -1 : 1);
  transform(positions, room.positions, 3, matrix);
  if (normals) transform(normals, room.normals, 3, forNormals);
  const placed = morphs?.map((morph) => ({
    vertices: morph.vertices,
    positions: transform(morph.positions, morph.positions.slice(), 3, forOffsets),
    // They are scaled along with the normals that they are added to.
    normals: transform(morph.normals, morph.normals.slice(), 3, forNormals).map(
      (value, at) => toUnit(room.normals, 3 * morph.vertices[Math.floor(at / 3)]) * value || 0,
    ),
  }));
  if (normals) toUnitLength(room.normals, 3);

  if (tangents && room.tangents) {
    toUnitLength(transform(tangents, room.tangents, 4, forOffsets), 4);
    for (let at = 3; at < tangents.length; at += 4) room.tangents[at] = tangents[at] < 0 === isMirrored ? 1 : -1;
  }
  room.uvSets.forEach((uvs, set) => uvs.set(uvSets[set] ?? []));
  room.colours?.set(colours ?? []);
  if (skin && jointNumbers) {
    room.skin?.weights.set(skin.weights);
    room.skin?.joints.set(skin.joints.map((joint, at) => (skin.weights[at] > 0 ? (jointNumbers.get(joint) ?? 0) : 0)));
  }
  return placed;
}

/** What keeps a normal square to its surface, even under a matrix that flattens it. */
function cofactors(matrix: number[], sign: number): number[] {
  const [x, y, z] = [0, 4, 8].map((at) => matrix.slice(at, at + 3) as vec3);
  const column = (a: vec3, b: vec3): number[] => [...vec3.cross([0, 0, 0], a, b), 0];
  const columns = [...column(y, z), ...column(z, x), ...column(x, y), 0, 0, 0, 0];
  const largest = Math.max(...columns.map(Math.abs)) || 1;
  return columns.map((value) => (sign * value) / largest);
}

function transform(from: Float32Array, to: Float32Array, size: number, m: ArrayLike<number>): Float32Array {
  for (let at = 0; at < from.length; at += size) {
    const x = from[at];
    const y = from[at + 1];
    const z = from[at + 2];
    to[at] = m[0] * x + m[4] * y + m[8] * z + m[12];
    to[at + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
    to[at + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
  }
  return to;
}

/** What takes a direction to unit length, or 0 for one that has none. */
function toUnit(directions: Float32Array, at: number): number {
  const length = Math.sqrt(directions[at] ** 2 + directions[at + 1] ** 2 + directions[at + 2] ** 2);
  return length > 1e-20 && length < Infinity ? 1 / length : 0;
}

function toUnitLength(directions: Float32Array, size: number): void {
  for (let at = 0; at < directions.length; at += size) {
    const scale = toUnit(directions, at);
    for (let lane = at; lane < at + 3; lane++) directions[lane] = scale && scale * directions[lane];
  }
}
