// The quick half of auto dirt: from a bake and the controls to the blue of each coat's mask.

import { listOf } from '../../diagnostic.ts';
import { groupBy } from '../../group-by.ts';
import { areAlike, IDENTITY, LARGEST_SIDE, layoutOf, type Layer, type Layout } from '../../images/align.ts';
import type { Image } from '../../images/image.ts';
import { filledWith } from '../../images/resample.ts';
import { getOrInsert, memoizeWeakly } from '../../memoize.ts';
import { createMapRef } from '../../model/material.ts';
import type { Model } from '../../model/model.ts';
import { trianglesOf } from '../../model/parts.ts';
import type { DirtSettings } from '../../recipe/paint-settings.ts';
import type { PaintSource } from '../paint-source.ts';
import type { Coat, Painting } from '../painting.ts';
import { dirtOf } from './amount.ts';
import { atlasSizeFor, layOnto, type LayerOf } from './atlas.ts';
import type { DirtBake, DirtMap } from './dirt-bake.ts';
import { tileOf, tileSizeFor } from './in-place.ts';
import { rasterOf, type Raster } from './raster.ts';
import { partsOf } from './sheets.ts';

const NO_MASK = filledWith([0, 0, 0, 255]);

/** The maps of the materials that look alike before the dirt. */
interface CleanMaps {
  materials: number[];
  mask: Layer;
  /** Absent where the diffuse map can stay as it is. */
  base?: Layer;
  isCoverage: boolean;
}

/** A coat for each `CleanMaps`, and those whose base colour has lost detail. */
interface Dirtied {
  coats: Omit<Coat, 'isCoverage'>[];
  blurred: CleanMaps[];
}

/** Gives each material that receives dirt a coat that has it in blue. `painting` and `sourceOf` are of the bake's model. */
export async function withDirt(
  painting: Painting,
  bake: DirtBake,
  settings: DirtSettings,
  sourceOf: (material: number) => Promise<PaintSource>,
): Promise<Painting> {
  const coats = painting.sources.map((_, material) => painting.coats.at(material));
  const blurred: number[] = [];
  for (const map of bake.maps) {
    const cleans = await cleanMapsOf(painting, map, sourceOf);
    const made = map.isAtlas ? onAtlas(cleans, map, settings, painting, bake.model) : inPlace(cleans, map, settings);
    for (const [at, { materials, isCoverage }] of cleans.entries()) {
      const coat = { ...made.coats[at], isCoverage };
      for (const material of materials) coats[material] = coat;
    }
    blurred.push(...made.blurred.flatMap(({ materials }) => materials));
  }
  const warnings = [...painting.warnings, ...bake.warnings];
  if (blurred.length > 0) {
    const names = blurred.map((material) => bake.model.materials[painting.sources[material]].name);
    warnings.push(
      `auto dirt blurs the base colour of the ${listOf('material', names)}: each repeat of a map needs texels of its own, and ${LARGEST_SIDE} by ${LARGEST_SIDE} are too few`,
    );
  }
  return { ...painting, coats, warnings };
}

async function cleanMapsOf(
  { model, sources, coats }: Painting,
  map: DirtMap,
  sourceOf: (material: number) => Promise<PaintSource>,
): Promise<CleanMaps[]> {
  const cleans = new Map<unknown, CleanMaps>();
  for (const [material, source] of sources.entries()) {
    if (!map.materials.includes(source)) continue;
    const { diffuse, misc } = model.materials[material].maps;
    const coat = coats.at(material);
    const keepsBase = !map.isAtlas && !coat?.base && (!diffuse || areAlike(diffuse, onTile(diffuse, map)));
    // A diffuse map that stays need not be read.
    const plain = coat?.base || (keepsBase && !misc) ? undefined : await sourceOf(source);
    const layout = layoutOf(coat?.layout ?? plain?.layout ?? diffuse ?? atlasLayout(map));
    const base = coat?.base ? { image: coat.base, layout } : plain && { image: plain.base, layout: plain.layout };
    const clean = getOrInsert(cleans, coat ?? plain ?? JSON.stringify(layout), () => ({
      materials: [],
      mask: { image: coat?.mask ?? plain?.ownMask ?? NO_MASK, layout },
      base: keepsBase && (!diffuse || areAlike(diffuse, layout)) ? undefined : base,
      isCoverage: coat?.isCoverage ?? !plain?.ownMask,
    }));
    clean.materials.push(material);
  }
  return [...cleans.values()];
}

const onTile = ({ wrap, isPixelated }: Layout, { uvSet, isClamped }: DirtMap): Layout => ({
  uv: uvSet,
  transform: IDENTITY,
  wrap: isClamped ? ['clamp', 'clamp'] : wrap,
  isPixelated,
});

const atlasLayout = (map: DirtMap): Layout => onTile(createMapRef(''), map);

function inPlace(cleans: CleanMaps[], map: DirtMap, settings: DirtSettings): Dirtied {
  const blurred: CleanMaps[] = [];
  const coats = cleans.map((clean) => {
    const { mask, base } = clean;
    const { width, height, losesDetail } = tileSizeFor(base ? [mask, base] : [mask], map.size);
    if (losesDetail) blurred.push(clean);
    return {
      layout: onTile(mask.layout, map),
      mask: withBlue(tileOf(mask, width, height), cachedDirt(map, settings, width, height)),
      base: base && tileOf(base, width, height),
    };
  });
  return { coats, blurred };
}

/** All the materials get one mask and one base colour, but for instances that are painted unlike one another. */
function onAtlas(cleans: CleanMaps[], map: DirtMap, settings: DirtSettings, painting: Painting, baked: Model): Dirtied {
  const { pages, pageOf } = pagesOf(cleans, painting, baked.mesh.indices.length / 3);
  const rasterAt = (size: number): Raster =>
    getOrInsert(rastersOf(map), size, () => rasterOf(baked, partsOf(baked, map.materials), map.uvSet, size));
  const blank = { image: NO_MASK, layout: atlasLayout(map) };
  const blurred = new Set<CleanMaps>();
  const coats = pages.map((owners) => {
    const layersOf = (['mask', 'base'] as const).map(
      (kind): LayerOf =>
        (triangle) =>
          cleans[(owners[triangle] || pages[0][triangle]) - 1]?.[kind] ?? blank,
    );
    const { size, reductions } = atlasSizeFor(baked.mesh, rasterAt(map.size), layersOf);
    for (const clean of cleans) if (clean.base && reductions.has(clean.base)) blurred.add(clean);
    const [mask, base] = layersOf.map((layerOf) => layOnto(baked.mesh, rasterAt(size), layerOf, reductions));
    return { layout: atlasLayout(map), mask: withBlue(mask, cachedDirt(map, settings, size, size)), base };
  });
  return { coats: pageOf.map((page) => coats[page]), blurred: [...blurred] };
}

/**
 * Instances that are painted differently need the same texels, so they go on further pages of the atlas. For each baked
 * triangle, a page holds the number of its `CleanMaps`, from 1. Each goes on the first page where its triangles are free.
 */
function pagesOf(
  cleans: CleanMaps[],
  { model, triangleSources }: Painting,
  count: number,
): { pages: Uint32Array[]; pageOf: number[] } {
  const parts = groupBy(model.parts, ({ material }) => material);
  const pages: Uint32Array[] = [];
  const pageOf = cleans.map(({ materials }, at) => {
    const triangles = trianglesOf(materials.flatMap((material) => parts.get(material) ?? [])).map(
      (triangle) => triangleSources?.[triangle] ?? triangle,
    );
    const free = pages.findIndex((owners) => triangles.every((triangle) => owners[triangle] === 0));
    const page = free >= 0 ? free : pages.push(new Uint32Array(count)) - 1;
    for (const triangle of triangles) pages[page][triangle] = at + 1;
    return page;
  });
  return { pages, pageOf };
}

function withBlue(mask: Image, dirt: Uint8Array): Image {
  const pixels = new Uint8Array(mask.pixels);
  for (let texel = 0; texel < dirt.length; texel++)
    pixels[4 * texel + 2] = Math.max(pixels[4 * texel + 2], dirt[texel]);
  return { width: mask.width, height: mask.height, pixels };
}

// The window paints one bake again at every click, so what no region changes lasts as long as the bake.
const rastersOf = memoizeWeakly<DirtMap, Map<number, Raster>>(() => new Map());
const LAST_DIRT = new WeakMap<DirtMap, { key: string; dirt: Uint8Array }>();

function cachedDirt(map: DirtMap, settings: DirtSettings, width: number, height: number): Uint8Array {
  const key = String([settings.dirtSpread, settings.dirtSharpness, settings.dirtPatchiness, width, height]);
  const last = LAST_DIRT.get(map);
  const dirt = last?.key === key ? last.dirt : dirtOf(map, settings, width, height);
  LAST_DIRT.set(map, { key, dirt });
  return dirt;
}
