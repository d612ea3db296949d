import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../diagnostic.ts';
import { LAYER_MAPS, LAYER_SLOTS } from '../../model/layers.ts';
import {
  createMapRef,
  createMaterial,
  NO_MATERIAL,
  type MapRef,
  type Material,
  type Pbr,
  type Rgb,
  type Slot,
} from '../../model/material.ts';
import type { Warn } from '../../asset/asset.ts';
import { linearToSrgb } from '../../model/colour.ts';
import { extrasOf } from './details.ts';
import { onlyGlbKeeps } from './extensions.ts';
import { asMetalRough, asSpecular, type SpecularGlossiness } from './glossy.ts';
import type { Gltf } from './gltf.ts';
import { LIVERY, type MaterialLivery } from './livery-extension.ts';
import { textureReader, type TextureReader } from './textures.ts';

interface KnownExtensions {
  KHR_materials_specular?: { specularColorTexture?: GLTF.ITextureInfo };
  KHR_materials_unlit?: object;
  KHR_materials_emissive_strength?: { emissiveStrength?: number };
  KHR_materials_pbrSpecularGlossiness?: SpecularGlossiness;
  [LIVERY]?: MaterialLivery;
}

const ALPHA_MODES = { OPAQUE: 'opaque', MASK: 'mask', BLEND: 'blend' } as const;
/** Occlusion is in red alone, and often shares its image with roughness and metalness. Glossiness is in alpha. */
const PACKING: Partial<Record<Slot, Partial<MapRef>>> = {
  ao: { swizzle: 'rrr1' },
  roughness: { swizzle: 'aaa1', isInverted: true },
};
/** The extensions that three.js's physical material draws. */
const DRAWN =
  /^KHR_materials_(anisotropy|clearcoat|diffuse_roughness|dispersion|ior|iridescence|sheen|specular|transmission|volume)$/;

/** The last is for the primitives that name none, and has glTF's defaults: a rough white metal. */
export function readMaterials(gltf: Gltf, warn: Warn): Material[] {
  const readTexture = textureReader(gltf, warn);
  return [...(gltf.json.materials ?? []), { name: NO_MATERIAL }].map((source, index) =>
    readMaterial(source, String(source.name || `Material ${index + 1}`), readTexture, warn),
  );
}

function readMaterial(source: GLTF.IMaterial, name: string, readTexture: TextureReader, warn: Warn): Material {
  const {
    KHR_materials_unlit: unlit,
    KHR_materials_emissive_strength: { emissiveStrength = 1 } = {},
    KHR_materials_pbrSpecularGlossiness: glossy,
    [LIVERY]: livery,
    ...others
  } = (source.extensions ?? {}) as KnownExtensions;
  const { KHR_materials_specular: specular = {} } = others;
  for (const [extension, body] of Object.entries(others)) {
    if (DRAWN.test(extension) && isKeptWhole(extension, body)) continue;
    const what = `the material extension ${extension}`;
    warn(isKeptWhole(extension, body) ? `${what} is kept, but the picture does not show it` : onlyGlbKeeps(what));
  }

  const { normalTexture, occlusionTexture, emissiveTexture, emissiveFactor = [0, 0, 0], alphaCutoff = 0.5 } = source;
  const metal = glossy ? asMetalRough(glossy, warn) : (source.pbrMetallicRoughness ?? {});
  const [red, green, blue, opacity] = metal.baseColorFactor ?? [1, 1, 1, 1];
  const pbr: Pbr = {
    metalness: metal.metallicFactor ?? 1,
    roughness: metal.roughnessFactor ?? 1,
    normalScale: normalTexture?.scale ?? 1,
    occlusionStrength: occlusionTexture?.strength ?? 1,
  };
  const diffuse = [red, green, blue].map(linearToSrgb) as Rgb;
  const emissive = [0, 1, 2].map((at) => linearToSrgb(emissiveFactor[at] * emissiveStrength)) as Rgb;
  if (![...diffuse, ...emissive, opacity, alphaCutoff, ...Object.values(pbr)].every(Number.isFinite))
    throw new InputError(`the material "${name}" has a factor that is not a number`);

  const textures: [Slot, GLTF.ITextureInfo | undefined][] = [
    ['diffuse', metal.baseColorTexture],
    ['metalrough', metal.metallicRoughnessTexture],
    ['roughness', glossy?.glossinessFactor === 0 ? undefined : glossy?.specularGlossinessTexture],
    ['specular', glossy?.specularGlossinessTexture ?? specular.specularColorTexture],
    ['normal', normalTexture],
    ['ao', occlusionTexture],
    ['emissive', emissiveTexture],
    ['misc', livery?.maskTexture],
  ];
  const maps: Material['maps'] = {};
  for (const [slot, info] of textures) {
    const map = info && readTexture(info);
    if (map) maps[slot] = createMapRef(map.asked, { ...map, ...PACKING[slot] });
  }
  if (maps.misc && livery?.coverage) maps.misc.isCoverage = true;
  return createMaterial(name, {
    diffuse,
    emissive,
    opacity,
    alphaCutoff,
    pbr,
    maps: { ...maps, ...layerMapsOf(source, name, readTexture) },
    extras: extrasOf(source),
    extensions: factorsOf({ ...(glossy?.specularGlossinessTexture && asSpecular(glossy)), ...others }),
    shine: 1 - pbr.roughness,
    selfIllumination: unlit ? 1 : (livery?.selfIllumination ?? 0),
    twoSided: source.doubleSided === true,
    alphaMode: ALPHA_MODES[source.alphaMode ?? 'OPAQUE'] ?? 'opaque',
  });
}

/** Whether a `Material`, and so a `.bin`, has a place for all of it. */
function isKeptWhole(extension: string, body: object): boolean {
  const hasSlots = LAYER_SLOTS.some((slot) => LAYER_MAPS[slot].extension === extension);
  return (
    hasSlots || (extension.startsWith('KHR_materials_') && !Object.keys(body).some((key) => key.endsWith('Texture')))
  );
}

function layerMapsOf({ extensions }: GLTF.IMaterial, name: string, readTexture: TextureReader): Material['maps'] {
  const maps: Material['maps'] = {};
  for (const slot of extensions ? LAYER_SLOTS : []) {
    const { extension, property, channels } = LAYER_MAPS[slot];
    const body = extensions?.[extension] as Partial<Record<string, GLTF.IMaterialNormalTextureInfo>> | undefined;
    const info = body?.[property];
    const map = info && readTexture(info);
    if (!map) continue;
    const bumpScale = slot === 'clearcoatNormal' ? (info.scale ?? 1) : 1;
    if (!Number.isFinite(bumpScale)) throw new InputError(`the material "${name}" has a factor that is not a number`);
    // glTF reads alpha even where the image has none.
    maps[slot] = createMapRef(map.asked, { ...map, bumpScale, swizzle: channels === 'a' ? '111a' : 'rgba' });
  }
  return maps;
}

/** Without their textures, which are in slots. */
function factorsOf(extensions: object): Material['extensions'] {
  const known = Object.entries(extensions).filter(([name]) => name.startsWith('KHR_materials_'));
  const factors = known.map(([name, body]: [string, object]): [string, object] => [
    name,
    Object.fromEntries(Object.entries(body).filter(([key]) => !/Texture$|^ext/.test(key))),
  ]);
  return factors.length > 0 ? Object.fromEntries(factors) : undefined;
}
