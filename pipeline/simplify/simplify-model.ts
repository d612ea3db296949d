import { rolesOf } from '../../core/bake/roles.ts';
import { countOf, listOf } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { withTangents } from '../../core/geometry/tangents.ts';
import { hasAlpha } from '../../core/images/image.ts';
import type { Level } from '../../core/model/levels.ts';
import type { Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { DEFAULT_SETTINGS, type RecipeSettings } from '../../core/recipe/settings.ts';
import { wantsLevels } from '../../core/recipe/simplify-settings.ts';
import { drawnBy, drawnDiagonalOf, runsOf } from '../../core/simplify/runs.ts';
import { simplify } from '../../core/simplify/simplify.ts';
import type { BakeOptions } from '../bake/bake-model.ts';
import type { BakeControl } from '../bake/baker.ts';
import { withBakedMaps } from '../export/export-model.ts';
import { MapImages } from '../export/map-images.ts';
import type { GltfSource } from '../open/open-model.ts';
import { bakeBack, type BakedBack } from './bake-back.ts';
import { readSlot } from './carry-maps.ts';

/** As shares of the size. */
const [LARGE_ERROR, LEAST_AO_DISTANCE] = [0.1, 0.01];

export interface SimplifyRequest {
  /** With its tangents. */
  model: Model;
  /** Where a glTF goes into a GLB. Its file is amended. */
  gltf?: GltfSource;
  output: string;
  triangles: number;
}

export interface SimplifiedModel {
  /** Absent where it had few enough triangles already. */
  baked?: BakedBack;
  /** In place of the request's. */
  gltf?: GltfSource;
  level?: Omit<Level, 'file'>;
  notes: string[];
  warnings: string[];
}

/** Takes a model down to a number of triangles, and bakes what that loses into maps. */
export async function simplifyModel(
  { model: source, gltf, output, triangles }: SimplifyRequest,
  settings: RecipeSettings,
  files: FileSource,
  control: BakeOptions & BakeControl,
): Promise<SimplifiedModel> {
  const before = drawnBy(runsOf(source));
  if (before <= triangles) {
    const note = `It has ${countOf(before, 'triangle')}, no more than the ${countOf(triangles, 'triangle')} asked for, so it is not simplified.`;
    return { gltf, level: { triangles: before, error: 0, errorShare: 0 }, notes: [note], warnings: [] };
  }

  const file = gltf && (await import('./gltf-simplifier.ts')).gltfSimplifierOf(gltf, source);
  const bound = new Set([...materialsBoundIn(source, settings), ...(file?.bound ?? [])]);
  const cutOut = await materialsWithHoles(source.materials, new MapImages(files));
  const wishes = { triangles, size: settings.size, bound, cutOut };
  const simplified = await simplify(source, file?.runs ?? runsOf(source), wishes);
  control.signal?.throwIfAborted();

  const errorShare = simplified.reduction.error / drawnDiagonalOf(source) || 0;
  const amended = file?.amend(simplified);
  const low = { ...(amended ?? simplified).model, materials: source.materials };
  // Unless AO was asked for, it shades only the dents that were lost. Any more would make the model darker than its source.
  const isEachAlone = !asksForAo(settings);
  const baked = await bakeBack(
    { ...simplified, source, low, output, isEachAlone, keepsVertexColours: gltf !== undefined },
    isEachAlone ? { ...settings, maxDistance: `${100 * Math.max(errorShare, LEAST_AO_DISTANCE)}%` } : settings,
    files,
    control,
  );
  const { materials } = baked.bake.model;
  // The bake's tangents follow the new UVs everywhere. A glTF's primitives have kept their own.
  if (!gltf && simplified.kept.some(({ normals }) => normals)) {
    const framed = await withTangents(withBakedMaps({ model: baked.bake.model, output, baked: baked.images }));
    baked.bake.model = { ...framed, materials };
  }

  const { reduction, kept, crossesSeams } = simplified;
  const level = { triangles: drawnBy(reduction.runs), error: reduction.error * settings.scale, errorShare };
  const keeping = source.materials.filter((_, at) => kept[at].uvs).map(({ name }) => name);
  const notes = [
    `Simplified it from ${countOf(before, 'triangle')} to ${countOf(level.triangles, 'triangle')}, and baked the detail into maps.`,
  ];
  if (keeping.length > 0) notes.push(`Kept the UVs and the maps of the ${listOf('material', keeping)}.`);
  if (baked.largestSide > settings.size)
    notes.push(
      `Its own maps are up to ${baked.largestSide} texels wide, and the baked ones ${settings.size}. A larger size keeps more of them.`,
    );
  const warnings = crossesSeams
    ? [`with so few triangles, the maps of the ${listOf('material', keeping)} are stretched at their seams`]
    : [];
  if (level.errorShare > LARGE_ERROR) warnings.push('with so few triangles, it loses much of its shape');
  if (file?.hadLevels && !wantsLevels(settings))
    warnings.push('its lower levels of detail are left out, since they would not fit the new maps');
  return { baked, gltf: amended?.sourceWith(materials), level, notes, warnings };
}

function asksForAo(settings: RecipeSettings): boolean {
  const hasDistance = (['minDistance', 'maxDistance'] as const).some(
    (name) => settings[name] !== DEFAULT_SETTINGS[name],
  );
  return settings.ao || settings.ground || hasDistance;
}

/** Directions in a layer's map count from its UVs, and what is not baked gets no texels. */
function materialsBoundIn(model: Model, settings: RecipeSettings): number[] {
  const receivers = new Set(rolesOf(model, settings).receivers);
  const isDirected = ({ maps, extensions }: Material): boolean =>
    Boolean(maps.clearcoatNormal ?? extensions?.KHR_materials_anisotropy);
  const bound = model.parts.filter((part) => !receivers.has(part) || isDirected(model.materials[part.material]));
  return bound.map(({ material }) => material);
}

async function materialsWithHoles(materials: Material[], images: MapImages): Promise<Set<number>> {
  const seeThrough = materials.map((material) => (material.alphaMode === 'opaque' ? undefined : material));
  const colours = await readSlot(seeThrough, 'diffuse', images);
  return new Set(
    [...materials.keys()].filter((at) => seeThrough[at]?.maps.opacity ?? (colours[at] && hasAlpha(colours[at]))),
  );
}
