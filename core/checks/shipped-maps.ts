// What an export would make of a model's maps, worked out from the recipe without baking or encoding anything.

import { isStrip, suitsEtc1s, whyNotKtx2 } from '../images/encoding-rules.ts';
import { hasFewColours, swatchSizeOf } from '../images/flat-art.ts';
import type { GpuFormat } from '../images/gpu-size.ts';
import { hasAlpha, type Image } from '../images/image.ts';
import { fittedSize, type Size } from '../images/reduce.ts';
import { safestOf, type Treatment } from '../images/treatment.ts';
import { useOf } from '../maps/slot-uses.ts';
import { getOrInsert, memoize } from '../memoize.ts';
import { BAKED_SLOTS, createMapRef, mapsOf, type MapRef, type Material, type Slot } from '../model/material.ts';
import { NO_FILE } from '../recipe/bake-settings.ts';
import type { RecipeSettings } from '../recipe/settings.ts';
import type { TextureSettings } from '../recipe/texture-settings.ts';

/** What the budgets need to know of an image. Maps that share an image share this object. */
export interface ImageFacts extends Size {
  /** For a message. */
  name: string;
  /** Absent for one that Drydock would make. */
  file?: string;
  gpuFormat: GpuFormat;
  hasAlpha: boolean;
  isFlatArt: boolean;
}

export type Shipped = Size & { gpuFormat: GpuFormat; source: ImageFacts };

/** A material whose maps have the facts of their images, unless those cannot be read. */
export type SurveyedMaterial = Omit<Material, 'maps'> & {
  maps: Partial<Record<Slot, MapRef & { image?: ImageFacts }>>;
};

export function factsOf(image: Image, name: string, gpuFormat: GpuFormat = 'rgba'): ImageFacts {
  const { width, height } = image;
  const isFlatArt = hasFewColours(image) || swatchSizeOf(image) > 0;
  return { name, width, height, gpuFormat, hasAlpha: hasAlpha(image), isFlatArt };
}

export function shippedMapsOf(
  materials: SurveyedMaterial[],
  settings: RecipeSettings,
  isSimplified: boolean,
): Shipped[] {
  const uses = new Map<ImageFacts, Treatment[]>();
  for (const material of withBakedMaps(materials, settings, isSimplified)) {
    for (const [slot, map] of mapsOf(material))
      if (map.image) getOrInsert(uses, map.image, () => []).push(useOf(material, slot, map, false));
  }
  return [...uses].map(([image, own]) => shippedFormOf(image, safestOf(own), settings));
}

/** Each kind counts as one map for the whole model. Simplifying bakes all of a material's maps anew. */
function withBakedMaps(
  materials: SurveyedMaterial[],
  settings: RecipeSettings,
  isSimplified: boolean,
): SurveyedMaterial[] {
  const { ao, kinds, vertex, high, size, autoDirt } = settings;
  const keepsNormals = high === NO_FILE && !isSimplified && materials.some(({ maps }) => maps.normal);
  const asked: string[] = [...(ao ? kinds : isSimplified ? ['ao'] : []), ...(isSimplified ? ['normal'] : [])];
  const isLeftOut = { ao: vertex, normal: keepsNormals, diffuse: false };
  const baked = BAKED_SLOTS.filter((slot) => asked.includes(slot) && !isLeftOut[slot]);
  const mapFor = memoize((slot: Slot) => {
    const facts = { width: size, height: size, gpuFormat: 'rgba', hasAlpha: false, isFlatArt: false } as const;
    return { ...createMapRef(''), image: { ...facts, name: `its baked ${slot} map` } };
  });
  return materials.map((material) => {
    const carried = isSimplified ? mapsOf(material).flatMap(([slot, { image }]) => (image ? slot : [])) : [];
    // Baked AO is mixed into a model's own, which may keep its size.
    const keepsAo = (material.maps.ao?.image?.width ?? 0) > size;
    const added = baked.filter((slot) => slot !== 'ao' || !keepsAo);
    const slots: Slot[] = [...added, ...carried, ...(autoDirt && !material.maps.misc ? ['misc' as const] : [])];
    return {
      ...material,
      maps: { ...material.maps, ...Object.fromEntries(slots.map((slot) => [slot, mapFor(slot)])) },
    };
  });
}

export function shippedFormOf(source: ImageFacts, use: Treatment, settings: TextureSettings): Shipped {
  const { width, height } = source;
  const { textures, maxTextureSize } = settings;
  const size = isStrip(source, maxTextureSize) ? { width, height } : fittedSize(source, maxTextureSize);
  const isKtx2 = textures === 'ktx2' || (source.gpuFormat !== 'rgba' && (textures === 'auto' || textures === 'keep'));
  if (!isKtx2) return { ...size, gpuFormat: 'rgba', source };
  const stays = source.gpuFormat !== 'rgba' && size.width === width && size.height === height;
  return {
    ...size,
    gpuFormat: stays ? source.gpuFormat : basisFormatOf({ ...source, ...size }, use, settings),
    source,
  };
}

/** Whether a map of numbers is grey is not known, so it counts as the larger kind. */
function basisFormatOf(image: ImageFacts, use: Treatment, { textureQuality: quality }: TextureSettings): GpuFormat {
  if (whyNotKtx2(use, image.hasAlpha, quality)) return 'rgba';
  return !image.isFlatArt && !use.isPixelated && suitsEtc1s(image, use, quality) ? 'etc1s' : 'uastc';
}
