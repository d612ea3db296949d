import { rolesOf, type Roles } from '../../core/bake/roles.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { withoutCopies } from '../../core/geometry/copies.ts';
import { boundsOfParts, propOnFloor } from '../../core/geometry/floor.ts';
import { unwrap } from '../../core/geometry/unwrap.ts';
import { groupBy } from '../../core/group-by.ts';
import { diagonalOf, type Bounds } from '../../core/model/bounds.ts';
import type { Model } from '../../core/model/model.ts';
import type { DirtBake, DirtMap, DirtSheet } from '../../core/paint/dirt/dirt-bake.ts';
import { noiseOn } from '../../core/paint/dirt/noise.ts';
import { jumpsAtEdges, rasterOf, texelsOf } from '../../core/paint/dirt/raster.ts';
import { colourSeamsOf, ownSheets, partsOf, sizesOf, uniqueSetOf } from '../../core/paint/dirt/sheets.ts';
import { smoothInSpace } from '../../core/paint/dirt/smooth.ts';
import { BAKE_SETTINGS } from '../../core/recipe/bake-settings.ts';
import { resolveDistance } from '../../core/recipe/kinds.ts';
import { DIRT_BAKE_SETTINGS, type DirtBakeSettings } from '../../core/recipe/paint-settings.ts';
import { defaultsOf } from '../../core/recipe/setting.ts';
import { bakeModel, type Bake, type BakeOptions } from '../bake/bake-model.ts';
import type { BakeControl } from '../bake/baker.ts';

export type DirtControl = Pick<BakeOptions, 'isCached' | 'threads'> & Pick<BakeControl, 'signal' | 'onProgress'>;

const RAYS = 128;
/** Enough to tell whether stacked surfaces are alike. */
const TRIAL_SIZE = 128;
/** In openness, of 255. */
const VISIBLE_JUMP = 32;

/** Bakes what auto dirt is made from, on the model's own UVs where they can carry it. No material is changed. */
export async function bakeDirt(
  source: Model,
  settings: DirtBakeSettings,
  files: FileSource,
  { isCached, threads, signal, onProgress }: DirtControl = {},
): Promise<DirtBake> {
  if (source.parts.length === 0)
    return { model: source, maps: [], warnings: ['there is no auto dirt: the model has only points and lines'] };
  const own = Object.fromEntries(DIRT_BAKE_SETTINGS.map((name) => [name, settings[name]])) as DirtBakeSettings;
  const bake = (model: Model, sheets: DirtSheet[], size: number, onShare?: (share: number) => void): Promise<Bake> =>
    bakeModel(
      model,
      {
        ...defaultsOf(BAKE_SETTINGS),
        ...own,
        kinds: ['ao', 'curvature'],
        rays: RAYS,
        size,
        maxDistance: own.dirtReach,
      },
      files,
      {
        // Surfaces that share texels get only the dirt that they all have, so none shows on an open face.
        coverages: sheets.map(({ materials, uvSet }) => ({ materials, uvSet, isFolded: true, takesLargest: true })),
        // A GPU gives other bytes.
        device: 'cpu',
        isPure: true,
        isCached,
        threads,
        signal,
        onProgress: onShare,
      },
    );

  const roles = rolesOf(source, settings);
  const materials = [...new Set(roles.receivers.map(({ material }) => material))];
  const offered = ownSheets(source, materials);
  const doubtful = offered.filter(({ isDoubtful }) => isDoubtful);
  const trials = doubtful.length > 0 ? (await bake(source, doubtful, TRIAL_SIZE)).maps : [];
  const kept = offered.filter((sheet) => !trials[doubtful.indexOf(sheet)]?.disagreements?.length);
  const others = materials.filter((material) => !kept.some((sheet) => sheet.materials.includes(material)));

  let model = source;
  const atlases: DirtSheet[] = [];
  if (others.length > 0) {
    const uvSet = uniqueSetOf(source, others);
    if (uvSet === undefined) model = unwrap(source, settings.size, partsOf(source, others), colourSeamsOf(source));
    atlases.push({ materials: others, uvSet: uvSet ?? source.mesh.uvSets.length, isAtlas: true });
  }

  const sheets = [...kept, ...atlases];
  const sizes = sizesOf(model, sheets, settings.size);
  const bounds = baseBoundsOf(source, roles);
  const maps: DirtMap[] = [];
  for (const [size, alike] of groupBy(sheets, (sheet) => sizes[sheets.indexOf(sheet)])) {
    const onShare = (share: number): void => onProgress?.((maps.length + share * alike.length) / sheets.length);
    const baked = await bake(model, alike, size, onShare);
    maps.push(...alike.map((sheet, at) => dirtMapOf(model, sheet, baked.maps[at], roles, bounds, settings)));
  }
  return { model, maps, warnings: roles.warnings };
}

/** The box whose diagonal the baker takes a distance in per cent from. */
function baseBoundsOf(model: Model, { receives }: Roles): Bounds {
  const { mesh, parts: all } = withoutCopies(model);
  const parts = all.filter(({ node }) => receives(node));
  const whole = boundsOfParts(mesh, parts);
  return propOnFloor({ mesh, parts }, whole) ?? whole;
}

function dirtMapOf(
  model: Model,
  { materials, uvSet, isAtlas }: DirtSheet,
  { size, maps }: Bake['maps'][number],
  { receivers }: Roles,
  bounds: Bounds,
  { dirtReach }: DirtBakeSettings,
): DirtMap {
  const { mesh } = model;
  const diagonal = diagonalOf(bounds);
  const patch = Math.min(resolveDistance(dirtReach, diagonal), diagonal / 5);
  const receiving = new Set(receivers.map(({ node }) => node));
  const parts = partsOf(model, materials);
  const [baked, unbaked] = [true, false].map((wanted) => parts.filter(({ node }) => receiving.has(node) === wanted));
  const raster = rasterOf(model, [...baked, ...unbaked], uvSet, size);
  const [openness, curvature] = [maps.ao, maps.curvature] as Uint8Array[];
  smoothInSpace(curvature, mesh, raster, bounds);
  if (unbaked.length > 0) {
    texelsOf(raster, unbaked).forEach((isUnbaked, texel) => {
      if (isUnbaked) [openness[texel], curvature[texel]] = [255, 128];
    });
  }
  const isClamped = raster.uvs === mesh.uvSets[uvSet] && jumpsAtEdges(openness, raster, VISIBLE_JUMP);
  return {
    materials,
    uvSet,
    isAtlas,
    size,
    isClamped,
    openness,
    curvature,
    noise: noiseOn(mesh, raster, bounds.min, patch),
  };
}
