import { mat4 } from 'gl-matrix';
import { enforceLimit, LIMITS } from '../limits.ts';
import { mapValues } from '../map-values.ts';
import { mapVertexArrays, MOST_UV_SETS, type LoosePart, type Mesh, type Morph } from '../model/model.ts';
import { emptySkin, setsOf, type Skin } from '../model/skin.ts';
import { joinMorphs } from './morphs.ts';
import { normalMatrixOf, toUnit, toUnitLength, transform } from './transform-vertices.ts';

/** A mesh that may lack its normals and some of its UV sets. */
export type PartialMesh = Omit<Mesh, 'normals' | 'uvSets'> & {
  normals?: Float32Array;
  uvSets: (Float32Array | undefined)[];
};

/** A mesh in a place. */
export interface Piece {
  mesh: PartialMesh;
  /** Takes it into model space. */
  matrix: mat4;
  /** For a skinned one: the model's number for each of its joints. */
  jointNumbers?: Map<number, number>;
}

export const mirrors = (matrix: mat4): boolean => mat4.determinant(matrix) < 0;

/** Lays the pieces end to end in model space. Nothing is welded, and a missing normal is zero. */
export function joinPieces(pieces: Piece[], keepsTangents: boolean): Mesh {
  const joined = allocate(pieces, keepsTangents);
  const morphed: { first: number; morphs?: Morph[] }[] = [];
  let [first, firstCorner] = [0, 0];
  for (const piece of pieces) {
    const { positions, indices } = piece.mesh;
    const end = first + positions.length / 3;
    const room = mapVertexArrays(joined, (values, size) => values.subarray(size * first, size * end));
    morphed.push({ first, morphs: placeShape(piece, room) });
    copyValues(piece, room);
    copyTriangles(indices, joined.indices.subarray(firstCorner), first, mirrors(piece.matrix));
    [first, firstCorner] = [end, firstCorner + indices.length];
  }
  return { ...joined, morphs: joinMorphs(morphed) };
}

export function placeLoosePart(part: LoosePart, matrix: mat4): LoosePart {
  const { positions, normals } = part;
  return {
    ...part,
    positions: transform(positions, positions.slice(), 3, matrix),
    normals: normals && toUnitLength(transform(normals, normals.slice(), 3, normalMatrixOf(matrix)), 3),
  };
}

function allocate(pieces: Piece[], keepsTangents: boolean): Mesh {
  const meshes = pieces.map(({ mesh }) => mesh);
  const total = (of: (mesh: PartialMesh) => number): number => meshes.reduce((sum, one) => sum + of(one), 0);
  const most = (of: (mesh: PartialMesh) => unknown[] | undefined): number =>
    meshes.reduce((length, one) => Math.max(length, of(one)?.length ?? 0), 0);
  const vertices = total(({ positions }) => positions.length / 3);
  const uvSets = Math.min(
    most((one) => one.uvSets),
    MOST_UV_SETS,
  );
  const moved = total(({ morphs = [] }) => morphs.reduce((sum, morph) => sum + 1 + morph.vertices.length, 0));
  const sizes = new Map<string, number>();
  for (const { further = {} } of meshes) {
    for (const [name, { size }] of Object.entries(further)) sizes.set(name, Math.max(size, sizes.get(name) ?? 0));
  }
  const jointSets = pieces.some(({ jointNumbers }) => jointNumbers) ? 1 + most((one) => one.skin?.lighter) : 0;
  const width = [...sizes.values()].reduce((sum, size) => sum + size, 6 + 2 * uvSets + 8 * jointSets);
  enforceLimit(LIMITS.binaryBytes, 4 * (vertices * width + 7 * moved));

  const floats = (size: number): Float32Array => new Float32Array(size * vertices);
  const further = mapValues(Object.fromEntries(sizes), (size, name) => ({
    size,
    values: floats(size).fill(name.includes('COLOR_') ? 1 : 0),
  }));
  return {
    positions: floats(3),
    normals: floats(3),
    tangents: keepsTangents ? floats(4) : undefined,
    uvSets: Array.from({ length: uvSets }, () => floats(2)),
    colours: meshes.some(({ colours, alphas }) => colours ?? alphas) ? floats(3).fill(1) : undefined,
    alphas: meshes.some(({ alphas }) => alphas) ? floats(1).fill(1) : undefined,
    further: sizes.size > 0 ? further : undefined,
    skin: jointSets > 0 ? emptySkin(vertices, 4 * jointSets) : undefined,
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

/** Gives the piece's morphs, in model space. */
function placeShape({ mesh, matrix }: Piece, room: Mesh): Morph[] | undefined {
  const { positions, normals, tangents, morphs } = mesh;
  const forOffsets = Array.from(matrix).fill(0, 12, 15);
  const forNormals = normalMatrixOf(matrix);
  transform(positions, room.positions, 3, matrix);
  if (normals) transform(normals, room.normals, 3, forNormals);
  const placed = morphs?.map((morph) => ({
    vertices: morph.vertices,
    positions: transform(morph.positions, morph.positions.slice(), 3, forOffsets),
    normals: placeNormalOffsets(morph, forNormals, room.normals),
  }));
  if (normals) toUnitLength(room.normals, 3);

  if (tangents && room.tangents) {
    const isMirrored = mirrors(matrix);
    toUnitLength(transform(tangents, room.tangents, 4, forOffsets), 4);
    for (let at = 3; at < tangents.length; at += 4) room.tangents[at] = tangents[at] < 0 === isMirrored ? 1 : -1;
  }
  return placed;
}

/** They are scaled along with the `normals` that they are added to, which are not yet of unit length. */
function placeNormalOffsets(
  { vertices, normals: offsets }: Morph,
  matrix: number[],
  normals: Float32Array,
): Float32Array {
  const placed = transform(offsets, offsets.slice(), 3, matrix);
  for (let entry = 0; entry < vertices.length; entry++) {
    const scale = toUnit(normals, 3 * vertices[entry]);
    for (let at = 3 * entry; at < 3 * entry + 3; at++) placed[at] = scale && scale * placed[at];
  }
  return placed;
}

function copyValues({ mesh, jointNumbers }: Piece, room: Mesh): void {
  const { uvSets, colours, alphas, further = {}, skin } = mesh;
  room.uvSets.forEach((uvs, set) => uvs.set(uvSets[set] ?? []));
  room.colours?.set(colours ?? []);
  room.alphas?.set(alphas ?? []);
  for (const [name, { size, values }] of Object.entries(further)) {
    const wide = room.further?.[name];
    for (let at = 0; wide && at < values.length; at++)
      wide.values[wide.size * Math.floor(at / size) + (at % size)] = values[at];
  }
  if (skin && room.skin && jointNumbers) copySkin(skin, room.skin, jointNumbers);
}

function copySkin(from: Skin, to: Skin, numbers: Map<number, number>): void {
  const targets = setsOf(to);
  setsOf(from).forEach(({ joints, weights }, set) => {
    targets[set].weights.set(weights);
    for (let at = 0; at < joints.length; at++)
      if (weights[at] > 0) targets[set].joints[at] = numbers.get(joints[at]) ?? 0;
  });
}
