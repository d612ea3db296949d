import { allFinite } from '../../geometry/finite.ts';
import { denseOffsets, sparseMorph } from '../../geometry/morphs.ts';
import type { Mesh, Morph } from '../../model/model.ts';
import { STRIDES, type Section } from './layout.ts';
import { damaged, type Sections } from './sections.ts';

/** Sparse morphs take version 2, which older readers refuse, so they have to save at least half. */
export function hasSparseMorphs({ positions, morphs = [] }: Mesh): boolean {
  const moved = morphs.reduce((sum, { vertices }) => sum + vertices.length, 0);
  const offsetBytes = STRIDES.MPOS + STRIDES.MNRM;
  return 2 * moved * (STRIDES.MVTX + offsetBytes) < (morphs.length * offsetBytes * positions.length) / 3;
}

export function writeMorphs(mesh: Mesh): Section[] {
  const { positions, morphs = [] } = mesh;
  const isSparse = hasSparseMorphs(mesh);
  const offsets = (morph: Morph, of: 'positions' | 'normals'): Float32Array =>
    isSparse ? morph[of] : denseOffsets(morph, of, positions.length / 3);
  return [
    ...(isSparse ? morphs : []).map(({ vertices }): Section => ['MVTX', [vertices]]),
    ...morphs.map((morph): Section => ['MPOS', [offsets(morph, 'positions')]]),
    ...morphs.map((morph): Section => ['MNRM', [offsets(morph, 'normals')]]),
  ];
}

export function viewMorphs(sections: Sections, vertexCount: number): Morph[] | undefined {
  const [lists, allNormals] = [sections.floats('MVTX'), sections.floats('MNRM')];
  const morphs = sections.floats('MPOS').map((positions, at): Morph => {
    const [list, normals] = [lists.at(at), allNormals.at(at)];
    const vertices = list && new Uint32Array(list.buffer, list.byteOffset, list.length);
    if (normals?.length !== positions.length || positions.length !== 3 * (vertices?.length ?? vertexCount))
      throw damaged('its vertex arrays differ in length');
    if (!allFinite(positions) || !allFinite(normals)) throw damaged('a vertex holds a value that is not a number');
    if (vertices?.some((vertex, entry) => vertex >= vertexCount || vertex <= vertices[entry - 1]))
      throw damaged('the vertices of a morph are out of range or out of order');
    return vertices ? { vertices, positions, normals } : sparseMorph({ positions, normals });
  });
  return morphs.length > 0 ? morphs : undefined;
}
