import type { Morph } from '../model/model.ts';
import { asFloats, countingUp, lookUp, lowerBound, spread } from './attribute.ts';
import { weld } from './weld.ts';

export const STILL: Morph = { vertices: new Uint32Array(), positions: new Float32Array(), normals: new Float32Array() };

/** Keeps the vertices that move. Without `vertices`, there are offsets for every one. */
export function sparseMorph({ vertices, positions, normals }: Partial<Morph>): Morph {
  const isMoved = (offsets: Float32Array | undefined, at: number): boolean =>
    offsets !== undefined && (offsets[at] !== 0 || offsets[at + 1] !== 0 || offsets[at + 2] !== 0);
  const entries = new Uint32Array((positions ?? normals ?? []).length / 3);
  let count = 0;
  for (let entry = 0; entry < entries.length; entry++) {
    if (isMoved(positions, 3 * entry) || isMoved(normals, 3 * entry)) entries[count++] = entry;
  }
  const rows = entries.slice(0, count);
  return withEntries({ positions, normals }, rows, vertices ? lookUp(rows, vertices, rows.slice()) : rows);
}

/** A morph that moves `vertices` by these `rows` of the offsets. */
export function withEntries({ positions, normals }: Partial<Morph>, rows: Uint32Array, vertices: Uint32Array): Morph {
  const pick = (values?: Float32Array): Float32Array =>
    values ? spread({ size: 3, values, rows }) : new Float32Array(3 * rows.length);
  return { vertices, positions: pick(positions), normals: pick(normals) };
}

/** A morph's positions or normals, with zeros for the vertices that it leaves. */
export function denseOffsets(morph: Morph, of: 'positions' | 'normals', vertexCount: number): Float32Array {
  const [dense, offsets] = [new Float32Array(3 * vertexCount), morph[of]];
  morph.vertices.forEach((vertex, entry) => {
    for (let axis = 0; axis < 3; axis++) dense[3 * vertex + axis] = offsets[3 * entry + axis];
  });
  return dense;
}

/** The morphs of a mesh whose vertex n is the old one `rows[n]`. */
export function morphsAt(morphs: Morph[], rows: Int32Array | Uint32Array): Morph[] {
  // For each old vertex, a chain of the new ones that it became.
  let [least, most] = [rows[0] ?? 0, 0];
  for (let vertex = 0; vertex < rows.length; vertex++) {
    least = Math.min(least, rows[vertex]);
    most = Math.max(most, rows[vertex]);
  }
  const [latest, earlier] = [new Int32Array(most - least + 1).fill(-1), new Int32Array(rows.length)];
  for (let vertex = 0; vertex < rows.length; vertex++) {
    earlier[vertex] = latest[rows[vertex] - least];
    latest[rows[vertex] - least] = vertex;
  }
  const entryOf = new Uint32Array(rows.length);
  const found = new Uint32Array(rows.length);
  return morphs.map((morph) => {
    let count = 0;
    for (let entry = lowerBound(morph.vertices, least); morph.vertices[entry] <= most; entry++) {
      for (let vertex = latest[morph.vertices[entry] - least]; vertex >= 0; vertex = earlier[vertex]) {
        entryOf[vertex] = entry;
        found[count++] = vertex;
      }
    }
    if (count === 0) return STILL;
    const vertices = found.slice(0, count).sort();
    return withEntries(morph, lookUp(vertices, entryOf, new Uint32Array(count)), vertices);
  });
}

/** The morphs of meshes that are laid end to end, each from its `first` vertex. Undefined if none has any. */
export function joinMorphs(meshes: { first: number; morphs?: Morph[] }[]): Morph[] | undefined {
  const lists: [Morph, number][][] = [];
  for (const { first, morphs = [] } of meshes) morphs.forEach((morph, at) => (lists[at] ??= []).push([morph, first]));
  if (lists.length === 0) return undefined;
  return lists.map((list) => {
    const count = list.reduce((sum, [{ vertices }]) => sum + vertices.length, 0);
    const [positions, normals] = [new Float32Array(3 * count), new Float32Array(3 * count)];
    const vertices = new Uint32Array(count);
    let entry = 0;
    for (const [morph, first] of list) {
      positions.set(morph.positions, 3 * entry);
      normals.set(morph.normals, 3 * entry);
      for (const vertex of morph.vertices) vertices[entry++] = first + vertex;
    }
    return { vertices, positions, normals };
  });
}

/** A float for each vertex, which is the same for two that every morph moves alike. */
export function morphKeys(morphs: Morph[], vertexCount: number): Float32Array {
  const numbers = new Uint32Array(vertexCount);
  const keys = asFloats(numbers);
  let next = 1;
  for (const { vertices, positions, normals } of morphs) {
    const rows = countingUp(vertices.length);
    const offsets = [positions, normals].map((values) => ({ size: 3, values, rows }));
    const { indices, corners } = weld([...offsets, { size: 1, values: keys, rows: vertices }]);
    for (let entry = 0; entry < vertices.length; entry++) numbers[vertices[entry]] = next + indices[entry];
    next += corners.length;
  }
  return keys;
}
