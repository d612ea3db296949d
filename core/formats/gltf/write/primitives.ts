import type { GLTF } from '@gltf-transform/core';
import { saturate } from '../../../arithmetic.ts';
import { denseOffsets } from '../../../geometry/morphs.ts';
import { srgbToLinear } from '../../../model/colour.ts';
import type { Material, UvTransform } from '../../../model/material.ts';
import type { LoosePart, Mesh, Morph } from '../../../model/model.ts';
import { setsOf } from '../../../model/skin.ts';
import type { Output } from './output.ts';

/** What a material that has been written needs of the primitives that use it. */
export interface AddedMaterial {
  source: Material;
  hasNormalMap: boolean;
  /** Further UV sets, after the model's own: each is one of those, transformed. */
  bakedUvs: { uv: number; transform: UvTransform }[];
  uvSetsRead: number;
}

/** A part or a loose part, with vertices of its own. Those of a loose part have no indices, and perhaps no normals. */
export interface Piece {
  mesh: Mesh;
  material: number;
  uvSetMask: number;
  kind?: LoosePart['kind'];
}

/** The largest 16-bit index is kept for restarting a strip. */
const MOST_SHORT_VERTICES = 65_535;
const MODES = { points: 0, lines: 1 } as const;
const TYPES = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'] as const;
/** Up to this share of the vertices, a sparse accessor is worth its two views. */
const MOST_SPARSE_SHARE = 0.5;

export function primitiveOf(output: Output, piece: Piece, added: AddedMaterial): GLTF.IMeshPrimitive {
  const { mesh, material, uvSetMask, kind } = piece;
  const { positions, normals, tangents, uvSets, skin, morphs = [], indices } = mesh;
  const { hasNormalMap, bakedUvs, uvSetsRead } = added;
  const vertices = positions.length / 3;
  const attributes = new Map([
    ['POSITION', output.addAccessor('VEC3', positions, { use: 'vertices', hasBounds: true })],
  ]);
  const add = (name: string, size: number, values: Float32Array | Uint16Array): void => {
    attributes.set(name, output.addAccessor(TYPES[size - 1], values, { use: 'vertices' }));
  };

  if (normals.length > 0) add('NORMAL', 3, normals);
  if (tangents && hasNormalMap) add('TANGENT', 4, tangents);
  const setAt = (set: number): Float32Array => uvSets.at(set) ?? new Float32Array(2 * vertices);
  const sets = [...uvSets, ...bakedUvs.map(({ uv, transform }) => transformUvs(setAt(uv), transform))];
  for (const [set, uvs] of sets.entries()) {
    if (set < uvSetsRead || (set < uvSets.length && uvSetMask >> set !== 0)) {
      add(`TEXCOORD_${set}`, 2, transformUvs(uvs, [1, 0, 0, 0, -1, 1]));
    }
  }
  for (const [name, { size, values }] of coloursAndCustom(output, mesh, added.source)) add(name, size, values);
  for (const [set, { joints, weights }] of (skin ? setsOf(skin) : []).entries()) {
    if (set > 0 && !weights.some(Boolean)) break;
    add(`JOINTS_${set}`, 4, new Uint16Array(joints));
    add(`WEIGHTS_${set}`, 4, weights);
  }
  // three.js wants them in all the targets of a primitive, or in none.
  const turnsNormals = morphs.some((morph) => morph.normals.some(Boolean));
  const corners = vertices > MOST_SHORT_VERTICES ? indices : new Uint16Array(indices);
  return {
    attributes: Object.fromEntries(attributes),
    indices: kind ? undefined : output.addAccessor('SCALAR', corners, { use: 'indices' }),
    mode: kind && MODES[kind],
    material,
    targets: morphs.length > 0 ? morphs.map((morph) => targetOf(output, morph, vertices, turnsNormals)) : undefined,
  };
}

/** glTF numbers colour sets from 0 with no gap, and wants an underscore before any name that is not its own. */
function coloursAndCustom(
  output: Output,
  { colours, alphas, further = {} }: Mesh,
  { usesVertexColours }: Material,
): Map<string, { size: number; values: Float32Array }> {
  const sets = new Map<string, { size: number; values: Float32Array }>();
  if (colours) {
    const hasAlpha = alphas?.some((alpha) => alpha < 1);
    const size = hasAlpha ? 4 : 3;
    const values = new Float32Array((size * colours.length) / 3);
    for (let vertex = 0; 3 * vertex < colours.length; vertex++) {
      for (let lane = 0; lane < 3; lane++)
        values[size * vertex + lane] = srgbToLinear(saturate(colours[3 * vertex + lane]));
      if (alphas && hasAlpha) values[size * vertex + 3] = saturate(alphas[vertex]);
    }
    sets.set(usesVertexColours ? 'COLOR_0' : '_COLOR_0', { size, values });
    if (!usesVertexColours)
      output.warnings.add(
        'vertex colours that no material shows are kept as _COLOR_0, since COLOR_0 would tint the model',
      );
  }
  const byName = Object.entries(further).sort(([a], [b]) => a.length - b.length);
  for (const [name, { size, values }] of byName) {
    const number = /^COLOR_([1-9]\d*)$/.exec(name)?.[1];
    if (number && size >= 3 && sets.has(`COLOR_${Number(number) - 1}`)) {
      sets.set(name, { size, values: values.map(saturate) });
      continue;
    }
    let custom = name.startsWith('_') ? name : `_${name}`;
    while (sets.has(custom)) custom += '_';
    sets.set(custom, { size, values });
  }
  return sets;
}

function targetOf(output: Output, morph: Morph, count: number, turnsNormals: boolean): Record<string, number> {
  const add = (of: 'positions' | 'normals'): number => {
    const hasBounds = of === 'positions';
    if (!morph[of].some(Boolean))
      return output.addSparseVectors(count, new Uint32Array(), new Float32Array(), hasBounds);
    return morph.vertices.length <= MOST_SPARSE_SHARE * count
      ? output.addSparseVectors(count, morph.vertices, morph[of], hasBounds)
      : output.addAccessor('VEC3', denseOffsets(morph, of, count), { use: 'vertices', hasBounds });
  };
  return { POSITION: add('positions'), ...(turnsNormals && { NORMAL: add('normals') }) };
}

function transformUvs(uvs: Float32Array, [a, b, c, d, e, f]: UvTransform): Float32Array {
  const result = new Float32Array(uvs.length);
  for (let at = 0; at < uvs.length; at += 2) {
    result[at] = a * uvs[at] + b * uvs[at + 1] + c;
    result[at + 1] = d * uvs[at] + e * uvs[at + 1] + f;
  }
  return result;
}
