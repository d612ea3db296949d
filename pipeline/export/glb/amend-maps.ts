import type { GLTF } from '@gltf-transform/core';
import type { FileSource } from '../../../core/files/file-source.ts';
import { GLOSSY } from '../../../core/formats/gltf/extensions.ts';
import { LIVERY, liveryOf } from '../../../core/formats/gltf/livery-extension.ts';
import { textureInfosOf } from '../../../core/formats/gltf/references.ts';
import { Output } from '../../../core/formats/gltf/write/output.ts';
import { bytesOf } from '../../../core/formats/gltf/elements.ts';
import { memoize } from '../../../core/memoize.ts';
import { LAYER_MAPS, LAYER_SLOTS, withLayers } from '../../../core/model/layers.ts';
import { mapsOf, NORMAL_SLOTS, type Material, type Slot } from '../../../core/model/material.ts';
import type { RecipeSettings } from '../../../core/recipe/settings.ts';
import type { GltfSource } from '../../open/open-model.ts';
import { MapImages } from '../map-images.ts';
import { materialWriter, type WriteMaterial } from './materials.ts';

type Owner = Record<string, unknown>;

/** The slots that make each texture of a material, and the way to that texture in a specular-glossiness one. */
const TEXTURES: { slots: Slot[]; way: string; glossyWay?: string }[] = [
  {
    slots: ['diffuse', 'opacity'],
    way: '/pbrMetallicRoughness/baseColorTexture',
    glossyWay: `/extensions/${GLOSSY}/diffuseTexture`,
  },
  { slots: ['metalrough', 'roughness', 'metalness'], way: '/pbrMetallicRoughness/metallicRoughnessTexture' },
  {
    slots: ['specular'],
    way: '/extensions/KHR_materials_specular/specularColorTexture',
    glossyWay: `/extensions/${GLOSSY}/specularGlossinessTexture`,
  },
  { slots: ['normal'], way: '/normalTexture' },
  { slots: ['ao'], way: '/occlusionTexture' },
  { slots: ['emissive'], way: '/emissiveTexture' },
  { slots: ['misc'], way: `/extensions/${LIVERY}/maskTexture` },
  ...LAYER_SLOTS.map((slot) => ({
    slots: [slot],
    way: `/extensions/${LAYER_MAPS[slot].extension}/${LAYER_MAPS[slot].property}`,
  })),
];

const infoAt = (material: object, way: string): GLTF.ITextureInfo | undefined =>
  textureInfosOf(material).find((each) => each.way === way)?.info;

/**
 * Replaces the textures that the user's choices or Flip green have changed, and nothing else of their materials.
 * `wanted` has a material for each of the asset's. Gives the warnings.
 */
export async function replaceMaps(
  { asset: { gltf, materials }, flatten }: GltfSource,
  wanted: Material[],
  files: FileSource,
  settings: RecipeSettings,
): Promise<Set<string>> {
  const scratch = new Output();
  let write: WriteMaterial | undefined;
  const copyImage = memoize((source: number) => {
    const { name, bufferView = 0 } = scratch.lists.images[source];
    return gltf.addImage(String(name), bytesOf(scratch.pieces[bufferView]));
  });
  for (const [index, material] of wanted.entries()) {
    const differs = (slot: Slot): boolean =>
      material.maps[slot]?.asked !== materials[index].maps[slot]?.asked ||
      (NORMAL_SLOTS.includes(slot) && settings.flipGreen && !!material.maps[slot]);
    const changed = TEXTURES.filter(({ slots }) => slots.some(differs));
    if (changed.length === 0) continue;

    const maps = mapsOf(material).filter(([slot]) => changed.some(({ slots }) => slots.includes(slot)));
    write ??= materialWriter(scratch, flatten().model, new MapImages(files), settings);
    const { json: made } = await write(flatten().materialNumbers[index] ?? 0, {
      ...material,
      maps: Object.fromEntries(maps),
    });
    const list = (gltf.json.materials ??= []);
    if (index === materials.length - 1) {
      // The stand-in for no material becomes one.
      for (const { owner, key } of textureInfosOf((list[index] = structuredClone(made)))) delete owner[key];
      for (const primitive of gltf.primitives) primitive.material ??= index;
    }
    const own = list[index];
    const wayTo = ({ way, glossyWay }: (typeof TEXTURES)[number]): string =>
      (own.extensions?.[GLOSSY] ? glossyWay : undefined) ?? way;
    for (const texture of changed) {
      const [info, way] = [infoAt(made, texture.way), wayTo(texture)];
      // A chosen image is laid out as the one before it was, or else as the diffuse map is.
      const like = infoAt(own, way) ?? (texture.slots.includes('ao') ? undefined : infoAt(own, wayTo(TEXTURES[0])));
      if (!info) {
        put(own, way, undefined);
        continue;
      }
      const sampler = like && gltf.json.textures?.[like.index].sampler;
      const number = gltf.addTexture({ source: copyImage(scratch.lists.textures[info.index].source ?? 0), sampler });
      put(own, way, { ...structuredClone(like ?? { texCoord: material.maps.ao?.uv || undefined }), index: number });
    }
    if (differs('misc')) Object.assign(liveryOf(own) ?? {}, { coverage: material.maps.misc?.isCoverage });
    // glTF's default for most of these factors is 0, which would hide the new map.
    const layers = LAYER_SLOTS.filter((slot) => material.maps[slot]?.found && !materials[index].maps[slot]);
    own.extensions = withLayers(own.extensions as Material['extensions'], layers, 'keep');
  }
  return scratch.warnings;
}

function put(material: GLTF.IMaterial, way: string, info: GLTF.ITextureInfo | undefined): void {
  const steps = way.split('/').slice(1);
  const owner = steps.slice(0, -1).reduce((above, step) => (above[step] ??= {}) as Owner, material as Owner);
  owner[steps[steps.length - 1]] = info;
}
