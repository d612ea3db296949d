// Chooses the UVs that each material's dirt lies on. The diffuse map's own come first, since the base colour then keeps its texels.

import { findLayout, foldedLayout } from '../../bake/uv-layout.ts';
import type { Seams } from '../../geometry/charts/joins.ts';
import { areaOf, uvAreaOf } from '../../geometry/measure.ts';
import { groupBy } from '../../group-by.ts';
import { IDENTITY } from '../../images/align.ts';
import type { MapRef, Material } from '../../model/material.ts';
import type { Model, Part } from '../../model/model.ts';
import { labelTriangles, trianglesOf } from '../../model/parts.ts';
import type { DirtSheet } from './dirt-bake.ts';

/** Mirrored halves, and a few repeated parts, cover their texels no more often than this. */
const MIRRORED_DEPTH = 2.5;
/** A layout is starved if more than `most` of the surface has under `density` of its fair share of the map. Hidden faces often do. */
const STARVATION = [
  { density: 1 / 40, most: 0.2 },
  { density: 1 / 1000, most: 0.05 },
];
/** A face with no area on a map would lose its colour there. */
const MOST_COLLAPSE = 0.001;
/** How many full maps' worth of texels the sheets of a model share, before each is rounded up to a half or a quarter of the size. */
const FULL_MAPS = 2;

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
  const { mapArea, isStarved } = spreadOf(model, uvSet);
  if (isStarved) return undefined;
  return { materials, uvSet, isAtlas: false, isDoubtful: mapArea > MIRRORED_DEPTH * layout.cover };
}

/** A set that is unique across these materials, such as the one that a bake of AO has added. */
export function uniqueSetOf(whole: Model, materials: number[]): number | undefined {
  const model = { ...whole, parts: partsOf(whole, materials) };
  return [...model.mesh.uvSets.keys()].find((uvSet) => {
    const layout = findLayout(model, [uvSet]);
    return !('reason' in layout) && layout.collapse <= MOST_COLLAPSE && !spreadOf(model, uvSet).isStarved;
  });
}

/** The area of the triangles on the map, and whether much of their surface gets too little of it. */
function spreadOf({ mesh, parts }: Model, uvSet: number): { mapArea: number; isStarved: boolean } {
  const triangles = trianglesOf(parts);
  const onSurface = Float64Array.from(triangles, (triangle) => areaOf(mesh, triangle));
  const onMap = Float64Array.from(triangles, (triangle) =>
    Math.abs(uvAreaOf(mesh.uvSets[uvSet], mesh.indices, triangle)),
  );
  const [surface, mapArea] = [onSurface, onMap].map((areas) => areas.reduce((sum, area) => sum + area, 0));
  const areaUnder = (density: number): number =>
    onSurface.reduce((sum, area, at) => (onMap[at] * surface < density * area ? sum + area : sum), 0);
  return { mapArea, isStarved: STARVATION.some(({ density, most }) => areaUnder(density) > most * surface) };
}

/**
 * A size for each sheet. A few all get `size`. Of many, each gets at least its share of the texels by its surface, and
 * together they take no more than sixteen full maps.
 */
export function sizesOf(model: Model, sheets: DirtSheet[], size: number): number[] {
  const areas = sheets.map(({ materials }) =>
    trianglesOf(partsOf(model, materials)).reduce((sum, triangle) => sum + areaOf(model.mesh, triangle), 0),
  );
  const whole = areas.reduce((sum, area) => sum + area, 0);
  return sheets.map(({ isAtlas }, at) => {
    const share = isAtlas ? 1 : Math.max(areas[at] / whole || 0, 1 / sheets.length);
    return Math.ceil(size / 2 ** Math.max(Math.floor(-Math.log2(FULL_MAPS * share) / 2), 0));
  });
}

/** Where the base colour may jump. A chart that crossed such an edge would turn it into a stair of texels. */
export function colourSeamsOf({ mesh: { indices, uvSets }, parts, materials }: Model): Seams {
  const materialOf = labelTriangles(new Uint32Array(indices.length / 3), parts, ({ material }) => material);
  const sets = materials.map((material) => uvSets[paintMapOf(material)?.uv ?? -1] as Float32Array | undefined);
  return (corner, other) => {
    const material = materialOf[Math.floor(corner / 3)];
    if (material !== materialOf[Math.floor(other / 3)]) return true;
    const [uvs, a, b] = [sets[material], 2 * indices[corner], 2 * indices[other]];
    return uvs !== undefined && (uvs[a] !== uvs[b] || uvs[a + 1] !== uvs[b + 1]);
  };
}
