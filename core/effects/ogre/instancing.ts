import type { StageRequest } from '../../shaders/compile-request.ts';
import { definesOf, type Variant } from './programs.ts';
import type { TextureUnit } from './texture-units.ts';

// What OGRE's instance manager would supply, for one instance that stands unmoved.

const [X, Y, Z, NONE] = [
  [1, 0, 0, 0],
  [0, 1, 0, 0],
  [0, 0, 1, 0],
  [0, 0, 0, 0],
];

/**
 * UV sets 1 and 2 say where in the matrix texture the three rows lie. Software instancing reads them at `uv1.x`, `uv1.z`
 * and `uv2.x`, and hardware instancing at `uv1.xyz + uv2.x`. Nothing tells which it is, so these texels serve both.
 */
const MATRIX_TEXELS = [NONE, X, Y, NONE, Z, X, Z, Y];
const atTexels = (...texels: number[]): number[] => texels.map((texel) => (texel + 0.25) / MATRIX_TEXELS.length);
const ROW_PLACES = { 1: atTexels(1, 3, 2, 0), 2: atTexels(4, 0, 0, 0) };

/** A program that is given no world matrix gets its rows in the UV sets after those in use, or from a texture. */
export function instanceInputsOf(vertex: Variant | undefined, units: TextureUnit[]): StageRequest['fixedUvs'] {
  const kinds = vertex?.parameters.map(({ values }) => values[1]) ?? [];
  if (!kinds.includes('viewproj_matrix') || kinds.some((kind) => /^(world|bone)/.test(kind))) return undefined;
  if (units.some(({ holdsInstances }) => holdsInstances))
    return { sets: { ...ROW_PLACES, 3: X, 4: Y, 5: Z }, leastLanes: 2 };
  return { sets: { 1: X, 2: Y, 3: Z }, leastLanes: 4 };
}

export function instanceTexelsOf(vertex: Variant | undefined): number[] {
  const defines = Object.keys(vertex ? definesOf(vertex.definition, vertex.language) : {}).join();
  // Any two of these are a dual quaternion that moves nothing.
  return defines.includes('DUAL_QUATERNION') ? X : MATRIX_TEXELS.flat();
}
