import type { GLTF } from '@gltf-transform/core';
import { SAFEST, type Treatment } from '../../images/treatment.ts';
import { getOrInsert } from '../../memoize.ts';
import { FINISHES, GLOSSY } from './extensions.ts';
import { LIVERY } from './livery-extension.ts';
import { textureInfosOf } from './references.ts';

const NEAREST = 9728;
const COLOUR: Treatment = { kind: 'colour', channels: 'rgb' };
const NORMAL: Treatment = { kind: 'normal', channels: 'rgb' };
const ALPHA: Treatment = { channels: '' };
const data = (channels: string): Treatment => ({ kind: 'data', channels });

/** By the property that names the texture. A livery's mask is not here, and so gets the safest. */
const USES: Record<string, Treatment | undefined> = {
  baseColorTexture: COLOUR,
  diffuseTexture: COLOUR,
  emissiveTexture: COLOUR,
  sheenColorTexture: COLOUR,
  specularColorTexture: COLOUR,
  specularGlossinessTexture: COLOUR,
  diffuseTransmissionColorTexture: COLOUR,
  normalTexture: NORMAL,
  clearcoatNormalTexture: NORMAL,
  metallicRoughnessTexture: data('gb'),
  anisotropyTexture: data('rgb'),
  occlusionTexture: data('r'),
  clearcoatTexture: data('r'),
  transmissionTexture: data('r'),
  iridescenceTexture: data('r'),
  clearcoatRoughnessTexture: data('g'),
  thicknessTexture: data('g'),
  iridescenceThicknessTexture: data('g'),
  sheenRoughnessTexture: ALPHA,
  specularTexture: ALPHA,
  diffuseTransmissionTexture: ALPHA,
};
const WITH_OPACITY = ['baseColorTexture', 'diffuseTexture'];
const KNOWN_EXTENSIONS = [...FINISHES, GLOSSY, LIVERY];

/** Every use of each texture, by its number, in any material of any variant and in any extension of the file. */
export function textureUsesOf(json: GLTF.IGLTF): Map<number, Treatment[]> {
  const { materials = [], textures = [], samplers = [], nodes, meshes, scenes, extensions } = json;
  const uses = new Map<number, Treatment[]>();
  const add = (texture: number, use: Treatment): void => {
    const isPixelated = samplers[textures[texture]?.sampler ?? -1]?.magFilter === NEAREST;
    getOrInsert(uses, texture, () => []).push({ ...use, isPixelated });
  };
  for (const material of materials) {
    const { alphaMode = 'OPAQUE' } = material;
    for (const { key, way, info } of textureInfosOf(material)) {
      const [, owner, extension] = way.split('/');
      const use = owner !== 'extensions' || KNOWN_EXTENSIONS.includes(extension) ? USES[key] : undefined;
      const isOpacity = WITH_OPACITY.includes(key) && alphaMode !== 'OPAQUE';
      add(info.index, use ? { ...use, isOpacity, cutsHoles: isOpacity && alphaMode === 'MASK' } : SAFEST);
    }
  }
  for (const { info } of textureInfosOf({ nodes, meshes, scenes, extensions })) add(info.index, SAFEST);
  textures.forEach((_, texture) => uses.has(texture) || add(texture, SAFEST));
  return uses;
}
