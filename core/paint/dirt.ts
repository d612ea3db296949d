// The quick half of auto dirt: from a bake and the controls to the blue of each coat's mask.

import { listOf } from '../diagnostic.ts';
import { areAlike, between, IDENTITY, LARGEST_SIDE, type Layer, type Layout } from '../images/align.ts';
import type { Image } from '../images/image.ts';
import { filledWith, painterOf } from '../images/resample.ts';
import { memoize } from '../memoize.ts';
import type { Model } from '../model/model.ts';
import type { DirtSettings } from '../recipe/paint-settings.ts';
import { dirtOf } from './dirt-amount.ts';
import { atlasSizeFor, layOnto, type LayerOf } from './dirt-atlas.ts';
import type { DirtBake, DirtMap } from './dirt-bake.ts';
import { rasterOf, type Raster } from './dirt-raster.ts';
import { partsOf } from './dirt-sheets.ts';
import type { Coat, Painting } from './painting.ts';

const NO_MASK = filledWith([0, 0, 0, 255]);

/** A material's maps before the dirt. */
interface Undercoat {
  material: number;
  coat?: Coat;
  mask: Layer;
  base: Layer;
}

/**
 * Gives each material that receives dirt a coat that has it in blue. `painting` must be of the bake's model. `plainBases`
 * has, for each of that model's materials, its base colour as a `Coat` would hold it.
 */
export function withDirt(painting: Painting, bake: DirtBake, settings: DirtSettings, plainBases: Layer[]): Painting {
  const { model, sources } = painting;
  const coats = model.materials.map((_, material) => painting.coats.at(material));
  const warnings = [...painting.warnings, ...bake.warnings];
  for (const map of bake.maps) {
    const undercoats = sources.flatMap((source, material): Undercoat[] => {
      if (!map.materials.includes(source)) return [];
      const [coat, plain] = [coats[material], plainBases[source]];
      const base = coat?.base ? { image: coat.base, layout: coat.layout } : { ...plain };
      return [{ material, coat, base, mask: { image: coat?.mask ?? NO_MASK, layout: coat?.layout ?? plain.layout } }];
    });
    const { made, blurred } = map.isAtlas
      ? onAtlas(undercoats, map, settings, painting, bake)
      : inPlace(undercoats, map, settings);
    undercoats.forEach(
      ({ material, coat }, at) => (coats[material] = { ...made[at], isCoverage: coat?.isCoverage ?? true }),
    );
    if (blurred.length === 0) continue;
    const names = listOf(
      'material',
      blurred.map(({ material }) => model.materials[material].name),
    );
    warnings.push(
      `auto dirt blurs the base colour of the ${names}: texels that repeat must each get a place of their own, and ${LARGEST_SIDE} by ${LARGEST_SIDE} are too few`,
    );
  }
  return { ...painting, coats, warnings: [...new Set(warnings)] };
}

interface Dirtied {
  made: Omit<Coat, 'isCoverage'>[];
  blurred: Undercoat[];
}

/** The dirt lies on the UV set of the materials' own maps. */
function inPlace(undercoats: Undercoat[], map: DirtMap, settings: DirtSettings): Dirtied {
  const blurred: Undercoat[] = [];
  const known: { from: Image; layout: Layout; image: Image; isMask: boolean }[] = [];
  const made = undercoats.map((undercoat) => {
    const { coat, mask, base } = undercoat;
    const layout = { ...base.layout, uv: map.uvSet, transform: IDENTITY };
    const keepsBase = !coat?.base && areAlike(base.layout, layout);
    const wanted = (keepsBase ? [mask] : [mask, base]).map(sidesOf);
    const most = Math.max(LARGEST_SIDE, map.size, ...[mask, base].flatMap(({ image }) => [image.width, image.height]));
    const sides = [0, 1].map((axis) => Math.max(...wanted.map((each) => each[axis])));
    if (sides.some((side) => side > most)) blurred.push(undercoat);
    // A whole multiple keeps the artist's texels on their grid.
    const [width, height] = sides.map((side) => Math.min(side * Math.max(Math.round(map.size / side), 1), most));

    const once = (layer: Layer, isMask: boolean): Image => {
      const same = known.find(
        (each) =>
          each.from === layer.image &&
          each.isMask === isMask &&
          areAlike(each.layout, layer.layout) &&
          each.image.width === width &&
          each.image.height === height,
      );
      if (same) return same.image;
      const plain = resized(layer, width, height);
      const image = isMask ? withBlue(plain, cachedDirt(map, settings, width, height)) : plain;
      known.push({ from: layer.image, layout: layer.layout, image, isMask });
      return image;
    };
    return { layout, mask: once(mask, true), base: keepsBase ? undefined : once(base, false) };
  });
  return { made, blurred };
}

/** Its texels across and down the tile from 0 to 1. */
function sidesOf({
  image: { width, height },
  layout: {
    transform: [a, b, , d, e],
  },
}: Layer): number[] {
  if (width * height === 1) return [1, 1];
  return [Math.hypot(a * width, d * height), Math.hypot(b * width, e * height)].map((side) => Math.round(side) || 1);
}

/** With no transform. */
function resized(layer: Layer, width: number, height: number): Image {
  const { image, layout } = layer;
  if (image.pixels.length === 4) return filledWith(image.pixels, width, height);
  const place = between(IDENTITY, layout.transform);
  if (place === IDENTITY && image.width === width && image.height === height) return image;
  const [across, down] = sidesOf(layer);
  const paint = painterOf(image, layout, Math.min(across / width, down / height));
  const target = filledWith([0, 0, 0, 0], width, height);
  for (let row = 0; row < height; row++) paint(target, place, row, 0, width);
  return target;
}

/** All the materials get one mask and one base colour. */
function onAtlas(
  undercoats: Undercoat[],
  map: DirtMap,
  settings: DirtSettings,
  painting: Painting,
  { model }: DirtBake,
): Dirtied {
  const { triangleSources } = painting;
  const places = new Map(undercoats.map(({ material }, at) => [material, at]));
  const owners = new Uint32Array(model.mesh.indices.length / 3);
  for (const { material, firstTriangle, triangleCount } of painting.model.parts) {
    const place = places.get(material) ?? 0;
    for (let at = firstTriangle; at < firstTriangle + triangleCount; at++) owners[triangleSources?.[at] ?? at] = place;
  }
  const layersOf = (['mask', 'base'] as const).map(
    (kind): LayerOf =>
      (triangle) =>
        undercoats[owners[triangle]][kind],
  );
  const rasterAt = rastersOf(model, map);
  const { size, reductions } = atlasSizeFor(model.mesh, rasterAt(map.size), layersOf);
  const [mask, base] = layersOf.map((layerOf) => layOnto(model.mesh, rasterAt(size), layerOf, reductions));
  const layout: Layout = { uv: map.uvSet, transform: IDENTITY, wrap: ['repeat', 'repeat'], isPixelated: false };
  const coat = { layout, mask: withBlue(mask, cachedDirt(map, settings, size, size)), base };
  return { made: undercoats.map(() => coat), blurred: undercoats.filter((each) => reductions.has(each.base)) };
}

function withBlue(mask: Image, dirt: Uint8Array): Image {
  const pixels = mask.pixels.slice();
  for (let texel = 0; texel < dirt.length; texel++)
    pixels[4 * texel + 2] = Math.max(pixels[4 * texel + 2], dirt[texel]);
  return { width: mask.width, height: mask.height, pixels };
}

// The window paints one bake again at every click, so what no region changes lasts as long as the bake.
const RASTERS = new WeakMap<DirtMap, (size: number) => Raster>();
const LAST_DIRT = new WeakMap<DirtMap, { key: string; dirt: Uint8Array }>();

function rastersOf(model: Model, map: DirtMap): (size: number) => Raster {
  const rasterAt =
    RASTERS.get(map) ?? memoize((size: number) => rasterOf(model, partsOf(model, map.materials), map.uvSet, size));
  RASTERS.set(map, rasterAt);
  return rasterAt;
}

function cachedDirt(map: DirtMap, settings: DirtSettings, width: number, height: number): Uint8Array {
  const key = String([settings.dirtSpread, settings.dirtSharpness, settings.dirtPatchiness, width, height]);
  const last = LAST_DIRT.get(map);
  const dirt = last?.key === key ? last.dirt : dirtOf(map, settings, width, height);
  LAST_DIRT.set(map, { key, dirt });
  return dirt;
}
