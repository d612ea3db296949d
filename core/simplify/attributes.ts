// What the simplifier weighs beside the shape. Heavier UVs and normals cost the lower levels of real models their outline.

import { areaOf, uvAreaOf } from '../geometry/measure.ts';
import { mapsOf, type Material } from '../model/material.ts';
import type { Mesh, Model, Part } from '../model/model.ts';
import { indicesOf } from '../model/parts.ts';

const WEIGHTS = { uv: 1, normal: 0.15, colour: 0.3, skin: 0.7, morph: 10 };
/** In sizes of the model. The UVs of a palette have next to no area, and would else outweigh all. */
const WIDEST_MAP = 1;

/** What of a material's vertices must stay as it is. The rest is made anew, or baked. */
export interface Kept {
  uvs: boolean;
  normals: boolean;
}

/** For each vertex of the mesh, already weighted. */
export interface Lanes {
  size: number;
  values: Float32Array;
}

/** The UV sets that its maps read. */
export const uvSetsOf = (material: Material, mesh: Mesh): number[] =>
  [...new Set(mapsOf(material).map(([, { uv }]) => uv))].filter((set) => set < mesh.uvSets.length);

export function areasOf(mesh: Mesh, part: Part, set: number): { surface: number; uv: number } {
  let [surface, uv] = [0, 0];
  for (let triangle = part.firstTriangle; triangle < part.firstTriangle + part.triangleCount; triangle++) {
    surface += areaOf(mesh, triangle);
    uv += Math.abs(uvAreaOf(mesh.uvSets[set], mesh.indices, triangle));
  }
  return { surface, uv };
}

/** `values` for the vertices of the parts that have a weight, and zeros for the others. */
function lanesOver(
  mesh: Mesh,
  parts: Part[],
  values: Float32Array,
  size: number,
  weightOf: (part: Part) => number,
): Lanes[] {
  let weighted: Float32Array | undefined;
  for (const part of parts) {
    const weight = weightOf(part);
    if (weight === 0) continue;
    weighted ??= new Float32Array(values.length);
    for (const vertex of indicesOf(mesh.indices, part))
      for (let at = size * vertex; at < size * (vertex + 1); at++) weighted[at] = weight * values[at];
  }
  return weighted ? [{ size, values: weighted }] : [];
}

/** `extent` is the longest side of the model's box. */
export function uvLanesOf({ mesh, materials }: Model, parts: Part[], kept: Kept[], extent: number): Lanes[] {
  const read = materials.map((material, at) => (kept[at].uvs ? uvSetsOf(material, mesh) : []));
  // The simplifier takes 32 lanes at most.
  return [...new Set(read.flat())].slice(0, 8).flatMap((set) =>
    lanesOver(mesh, parts, mesh.uvSets[set], 2, (part) => {
      if (!read[part.material].includes(set)) return 0;
      const { surface, uv } = areasOf(mesh, part, set);
      return WEIGHTS.uv * Math.min(Math.sqrt(surface / uv) / extent || WIDEST_MAP, WIDEST_MAP);
    }),
  );
}

/** A direction of its own for each joint or morph, so that any number of them fit in three lanes. */
function directionOf(number: number): number[] {
  const [height, turn] = [2 * ((0.3 + 0.7548776662 * number) % 1) - 1, 2 * Math.PI * 0.569840291 * number];
  const radius = Math.sqrt(1 - height * height);
  return [radius * Math.cos(turn), radius * Math.sin(turn), height];
}

function skinLanesOf({ mesh: { skin }, joints = [] }: Model): Lanes[] {
  if (!skin) return [];
  const directions = joints.map((_, joint) => directionOf(joint));
  const values = new Float32Array((3 * skin.weights.length) / 4);
  skin.weights.forEach((weight, at) => {
    for (let axis = 0; axis < 3 && weight > 0; axis++)
      values[3 * (at >> 2) + axis] += WEIGHTS.skin * weight * directions[skin.joints[at]][axis];
  });
  return [{ size: 3, values }];
}

function morphLanesOf({ morphs, positions }: Mesh, extent: number): Lanes[] {
  if (!morphs) return [];
  const values = new Float32Array(positions.length);
  morphs.forEach(({ vertices, positions: offsets }, morph) => {
    // Each is turned and mirrored in its own way, so that a smile and a frown do not cancel.
    const signs = directionOf(morph).map((value) => (value < 0 ? -1 : 1));
    for (let at = 0; at < offsets.length; at++)
      values[3 * vertices[Math.floor(at / 3)] + ((at + morph) % 3)] +=
        (WEIGHTS.morph * signs[at % 3] * offsets[at]) / extent;
  });
  return [{ size: 3, values }];
}

export function otherLanesOf(model: Model, parts: Part[], kept: Kept[], extent: number): Lanes[] {
  const { mesh, materials } = model;
  const { normals, colours, alphas } = mesh;
  const colourWeightOf = ({ material }: Part): number => (materials[material].usesVertexColours ? WEIGHTS.colour : 0);
  return [
    lanesOver(mesh, parts, normals, 3, ({ material }) => (kept[material].normals ? WEIGHTS.normal : 0)),
    colours ? lanesOver(mesh, parts, colours, 3, (part) => (kept[part.material].uvs ? colourWeightOf(part) : 0)) : [],
    alphas ? lanesOver(mesh, parts, alphas, 1, colourWeightOf) : [],
    skinLanesOf(model),
    morphLanesOf(mesh, extent),
  ].flat();
}
