// Chooses the UVs that each material's dirt lies on. The diffuse map's own come first, since the base colour then keeps its texels.

import { trianglesOf } from '../bake/shells.ts';
import { findLayout, foldedLayout } from '../bake/uv-layout.ts';
import type { Seams } from '../geometry/charts/joins.ts';
import { doubleAreaOf } from '../geometry/measure.ts';
import { groupBy } from '../group-by.ts';
import { IDENTITY } from '../images/align.ts';
import type { MapRef, Material } from '../model/material.ts';
import type { Model, Part } from '../model/model.ts';
import type { DirtSheet } from './dirt-bake.ts';

/** Mirrored halves, and a few repeated parts, cover their texels no more often than this. */
const MIRRORED_DEPTH = 2.5;
/** A face is starved when it has under this share of the map for its share of the surface. */
const STARVED = 1 / 40;
const MOST_STARVED = 0.05;
/** A face with no area on a map would lose its colour there. */
const MOST_COLLAPSE = 0.001;

export interface OwnSheet extends DirtSheet {
  /** Its shells are stacked so deep that only a trial can tell whether they may share their dirt. */
  isDoubtful: boolean;
}

const paintMapOf = ({ maps }: Material): MapRef | undefined => maps.diffuse ?? maps.misc;

export const partsOf = ({ parts }: Model, materials: number[]): Part[] =>
  parts.filter(({ material }) => materials.includes(material));

/** The sheets on the UVs of the materials' own maps. Materials that show one image share a sheet if they can. */
export function ownSheets(model: Model, materials: number[]): OwnSheet[] {
  const mapOf = (material: number): MapRef | undefined => paintMapOf(model.materials[material]);
  const mapped = materials.filter((material) => mapOf(material));
  return [...groupBy(mapped, (material) => `${mapOf(material)?.uv} ${mapOf(material)?.asked}`).values()].flatMap(
    (group) => sheetOn(model, group, mapOf(group[0])?.uv ?? 0) ?? [],
  );
}

function sheetOn(whole: Model, materials: number[], uvSet: number): OwnSheet | undefined {
  const model = { ...whole, parts: partsOf(whole, materials) };
  if (uvSet >= model.mesh.uvSets.length) return undefined;
  const layout = foldedLayout(model, uvSet);
  if ('reason' in layout) return undefined;
  // Under a transform or another wrap, shells that share texels of the dirt may show different texels of the map.
  const isFolded = layout.uvs !== model.mesh.uvSets[uvSet] || layout.uOrigin !== 0 || layout.vOrigin !== 0;
  const maps = materials
    .map((material) => model.materials[material].maps)
    .flatMap(({ diffuse, misc }) => [diffuse ?? [], misc ?? []].flat());
  if (maps.some(({ uv }) => uv !== uvSet)) return undefined;
  if (isFolded && maps.some(({ transform, wrap }) => String([transform, wrap]) !== String([IDENTITY, 'repeat,repeat'])))
    return undefined;
  const { mapArea, starved } = spreadOf(model, uvSet);
  if (starved > MOST_STARVED) return undefined;
  return { materials, uvSet, isAtlas: false, isDoubtful: mapArea > MIRRORED_DEPTH * layout.cover };
}

/** A set that is unique across these materials, such as the one that a bake of AO has added. */
export function uniqueSetOf(whole: Model, materials: number[]): number | undefined {
  const model = { ...whole, parts: partsOf(whole, materials) };
  return [...model.mesh.uvSets.keys()].find((uvSet) => {
    const layout = findLayout(model, [uvSet]);
    return !('reason' in layout) && layout.collapse <= MOST_COLLAPSE && spreadOf(model, uvSet).starved <= MOST_STARVED;
  });
}

/** The area of the triangles on the map, and the share of their surface that gets too little of it. */
function spreadOf({ mesh, parts }: Model, uvSet: number): { mapArea: number; starved: number } {
  const { positions, indices, uvSets } = mesh;
  const uvs = uvSets[uvSet];
  const triangles = trianglesOf(parts);
  const [onSurface, onMap] = [0, 1].map(() => new Float64Array(triangles.length));
  triangles.forEach((triangle, at) => {
    const [a, b, c] = [indices[3 * triangle], indices[3 * triangle + 1], indices[3 * triangle + 2]];
    const [u, v] = [uvs[2 * a], uvs[2 * a + 1]];
    onSurface[at] = doubleAreaOf(positions, a, b, c);
    onMap[at] = Math.abs((uvs[2 * b] - u) * (uvs[2 * c + 1] - v) - (uvs[2 * c] - u) * (uvs[2 * b + 1] - v)) / 2;
  });
  const [surface, mapArea] = [onSurface, onMap].map((areas) => areas.reduce((sum, area) => sum + area, 0));
  const starved = onSurface.reduce((sum, area, at) => (onMap[at] * surface < STARVED * area ? sum + area : sum), 0);
  return { mapArea, starved: starved / surface };
}

/** Where the base colour may jump. A chart that crossed such an edge would turn it into a stair of texels. */
export function colourSeamsOf({ mesh: { indices, uvSets }, parts, materials }: Model): Seams {
  const materialOf = new Uint32Array(indices.length / 3);
  for (const { material, firstTriangle, triangleCount } of parts)
    materialOf.fill(material, firstTriangle, firstTriangle + triangleCount);
  const sets = materials.map((material) => uvSets[paintMapOf(material)?.uv ?? -1] as Float32Array | undefined);
  return (corner, other) => {
    const material = materialOf[Math.floor(corner / 3)];
    if (material !== materialOf[Math.floor(other / 3)]) return true;
    const [uvs, a, b] = [sets[material], 2 * indices[corner], 2 * indices[other]];
    return uvs !== undefined && (uvs[a] !== uvs[b] || uvs[a + 1] !== uvs[b + 1]);
  };
}
