import type { GLTF } from '@gltf-transform/core';
import { SAFEST, type Treatment } from '../../images/treatment.ts';
import { getOrInsert } from '../../memoize.ts';
import { LAYER_MAPS, LAYER_SLOTS, type LayerSlot } from '../../model/layers.ts';
import { NORMAL_SLOTS } from '../../model/material.ts';
import { FINISHES, GLOSSY } from './extensions.ts';
import { LIVERY, liveryOf } from './livery-extension.ts';
import { textureInfosOf } from './references.ts';
import { isPixelated } from './textures.ts';

const COLOUR: Treatment = { kind: 'colour', channels: 'rgb' };
const NORMAL: Treatment = { kind: 'normal', channels: 'rgb' };
const ALPHA: Treatment = { channels: '' };
const data = (channels: string): Treatment => ({ kind: 'data', channels });

function useOfLayer(slot: LayerSlot): Treatment {
  const { channels, isColour } = LAYER_MAPS[slot];
  if (NORMAL_SLOTS.includes(slot)) return NORMAL;
  return isColour ? COLOUR : channels === 'a' ? ALPHA : data(channels);
}

/** By the property that names the texture. A livery's mask is not here, and so gets the safest. */
const USES: Record<string, Treatment | undefined> = {
  baseColorTexture: COLOUR,
  diffuseTexture: COLOUR,
  emissiveTexture: COLOUR,
  specularColorTexture: COLOUR,
  specularGlossinessTexture: COLOUR,
  diffuseTransmissionColorTexture: COLOUR,
  normalTexture: NORMAL,
  metallicRoughnessTexture: data('gb'),
  occlusionTexture: data('r'),
  diffuseTransmissionTexture: ALPHA,
  ...Object.fromEntries(LAYER_SLOTS.map((slot) => [LAYER_MAPS[slot].property, useOfLayer(slot)])),
};
const BASE_COLOURS = ['baseColorTexture', 'diffuseTexture'];
const KNOWN_EXTENSIONS = [...FINISHES, GLOSSY, LIVERY];

/** Every use of each texture, by its number, in any material of any variant and in any extension of the file. */
export function textureUsesOf(json: GLTF.IGLTF): Map<number, Treatment[]> {
  const { materials = [], textures = [], nodes, meshes, scenes, extensions } = json;
  const uses = new Map<number, Treatment[]>();
  const add = (texture: number, use: Treatment): void => {
    getOrInsert(uses, texture, () => []).push({ ...use, isPixelated: isPixelated(json, texture) });
  };
  for (const material of materials) {
    const { alphaMode = 'OPAQUE' } = material;
    const { coverage, plain } = liveryOf(material) ?? {};
    for (const { key, way, info } of textureInfosOf(material)) {
      const [, owner, extension] = way.split('/');
      const use = owner !== 'extensions' || KNOWN_EXTENSIONS.includes(extension) ? USES[key] : undefined;
      const isOpacity = BASE_COLOURS.includes(key) && alphaMode !== 'OPAQUE';
      const isPlain = extension === LIVERY || !Object.hasOwn(plain ?? {}, key);
      const isUnderMask = coverage && BASE_COLOURS.includes(key) && isPlain;
      add(info.index, use ? { ...use, isOpacity, isUnderMask, cutsHoles: isOpacity && alphaMode === 'MASK' } : SAFEST);
    }
  }
  for (const { info } of textureInfosOf({ nodes, meshes, scenes, extensions })) add(info.index, SAFEST);
  textures.forEach((_, texture) => uses.has(texture) || add(texture, SAFEST));
  return uses;
}
