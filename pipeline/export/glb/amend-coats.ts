import type { GLTF } from '@gltf-transform/core';
import type { FileSource } from '../../../core/files/file-source.ts';
import { stemOf } from '../../../core/files/paths.ts';
import { putBaseColour } from '../../../core/formats/gltf/amend/baked-maps.ts';
import { changeMaterials } from '../../../core/formats/gltf/amend/material-versions.ts';
import type { PaintedPlace } from '../../../core/formats/gltf/amend/split-primitives.ts';
import { settleGlossy } from '../../../core/formats/gltf/glossy.ts';
import { LIVERY, liveryOf, type MaterialLivery } from '../../../core/formats/gltf/livery-extension.ts';
import { textureInfosOf } from '../../../core/formats/gltf/references.ts';
import { layoutOf } from '../../../core/formats/gltf/textures.ts';
import { materialIn } from '../../../core/formats/gltf/variants.ts';
import { areAlike } from '../../../core/images/align.ts';
import { getOrInsert } from '../../../core/memoize.ts';
import type { MapRef } from '../../../core/model/material.ts';
import type { Painting } from '../../../core/paint/painting.ts';
import type { GltfSource } from '../../open/open-model.ts';
import { MapImages } from '../map-images.ts';
import { MapMerger } from '../merge-maps.ts';
import { NewTextures } from './amend-textures.ts';

interface CoatMaps {
  mask: MapRef;
  base?: MapRef;
}

/** Puts the masks and the neutral base colours of a painting into the materials of its places. Gives the warnings. */
export async function amendCoats(
  source: GltfSource,
  { model, coats }: Painting,
  places: PaintedPlace[],
  files: FileSource,
): Promise<Set<string>> {
  const { gltf, primitives, variant } = source.asset;
  const { json } = gltf;
  const [images, warnings] = [new MapImages(files), new Set<string>()];
  const maps: (CoatMaps | undefined)[] = [];
  for (const [index, { maps: own }] of model.materials.entries()) {
    if (!coats[index] || !own.misc) continue;
    const merger = new MapMerger(images, model, index, warnings);
    const base = coats[index].base && own.diffuse;
    const opacity = base && (await merger.readable('opacity', own.opacity));
    maps[index] = { mask: own.misc, base: opacity ? await merger.withOpacity(base, opacity) : base };
  }

  const [textures, imageNumbers] = [new NewTextures(gltf), new Map<Uint8Array, number>()];
  function infoOf(material: GLTF.IMaterial, map: MapRef): GLTF.ITextureInfo {
    const { asked, embedded = new Uint8Array() } = map;
    const like = textureInfosOf(material).find(({ info }) => {
      const layout = layoutOf(json, info);
      return areAlike(layout, map) && layout.isPixelated === map.isPixelated;
    })?.info;
    const image = getOrInsert(imageNumbers, embedded, () => gltf.addImage(stemOf(asked), embedded));
    const { index, texCoord, extensions } = textures.infoOf(image, map, like);
    return { index, texCoord, extensions };
  }

  const wanted = new Map(places.map((place) => [primitives.get(place.surface) as GLTF.IMeshPrimitive, place.material]));
  const coated = [...wanted].filter(([, material]) => maps[material]);
  changeMaterials(
    gltf,
    coated.map(([primitive]) => primitive),
    (primitive) => {
      const [shown, coat] = [materialIn(variant, primitive, json), maps[wanted.get(primitive) ?? -1]];
      return (material) => (material === shown ? coat : undefined);
    },
    (material, { mask, base }) => {
      const maskTexture = infoOf(material, mask);
      settleGlossy(material);
      if (base) putBaseColour(material, infoOf(material, base));
      const livery: MaterialLivery = { ...liveryOf(material), maskTexture, coverage: mask.isCoverage || undefined };
      material.extensions = { ...material.extensions, [LIVERY]: livery };
    },
  );
  return warnings;
}
