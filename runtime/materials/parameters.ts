import { Color, DoubleSide, FrontSide, Vector2, type MeshPhysicalMaterialParameters, type Texture } from 'three';
import { srgbToLinear } from '../../core/model/colour.ts';
import { LAYER_SLOTS, layerChannelsOf, layerSwizzleOf } from '../../core/model/layers.ts';
import { roughnessOf, type MapRef, type Material, type Rgb, type Slot } from '../../core/model/material.ts';
import { swizzleOf, type Unpacking } from './unpacking.ts';

export interface MapTexture extends Pick<MapRef, 'swizzle' | 'isInverted'> {
  texture: Texture;
  /** Of its image. True where that is not known. */
  hasAlpha: boolean;
}

export type MapTextures = Partial<Record<Slot, MapTexture>>;
export type MaterialSource = Omit<Material, 'maps'> & {
  maps: Partial<Record<Slot, Pick<MapRef, 'bumpScale' | 'isGreenDown' | 'isBaked'>>>;
};

/** A material in three.js's terms. Each kind of material takes its own part and those before it. */
export interface ThreeParameters {
  basic: MeshPhysicalMaterialParameters;
  standard: MeshPhysicalMaterialParameters;
  /** Empty where a standard material does as well. */
  physical: MeshPhysicalMaterialParameters;
  unpacking: Unpacking;
}

/** By each of glTF's extensions and its factors: the property of three.js's material. */
const PROPERTIES: Record<string, Record<string, keyof MeshPhysicalMaterialParameters>> = {
  KHR_materials_anisotropy: { anisotropyStrength: 'anisotropy', anisotropyRotation: 'anisotropyRotation' },
  KHR_materials_clearcoat: { clearcoatFactor: 'clearcoat', clearcoatRoughnessFactor: 'clearcoatRoughness' },
  KHR_materials_diffuse_roughness: { diffuseRoughnessFactor: 'diffuseRoughness' },
  KHR_materials_dispersion: { dispersion: 'dispersion' },
  KHR_materials_ior: { ior: 'ior' },
  KHR_materials_iridescence: { iridescenceFactor: 'iridescence', iridescenceIor: 'iridescenceIOR' },
  KHR_materials_sheen: { sheenColorFactor: 'sheenColor', sheenRoughnessFactor: 'sheenRoughness' },
  KHR_materials_specular: { specularFactor: 'specularIntensity', specularColorFactor: 'specularColor' },
  KHR_materials_transmission: { transmissionFactor: 'transmission' },
  KHR_materials_volume: {
    thicknessFactor: 'thickness',
    attenuationDistance: 'attenuationDistance',
    attenuationColor: 'attenuationColor',
  },
};

/** By each map of three.js's: the slots that fill it, the first before the second, and the channels that it reads. */
const SAMPLERS: [property: string, slots: Slot[], channels: string][] = [
  ['map', ['diffuse'], 'rgba'],
  ['alphaMap', ['opacity'], 'g'],
  ['normalMap', ['normal'], 'rgb'],
  ['aoMap', ['ao'], 'r'],
  ['emissiveMap', ['emissive'], 'rgb'],
  ['roughnessMap', ['roughness', 'metalrough'], 'g'],
  ['metalnessMap', ['metalness', 'metalrough'], 'b'],
  ['specularColorMap', ['specular'], 'rgb'],
  ...LAYER_SLOTS.map((slot): [string, Slot[], string] => [`${slot}Map`, [slot], layerChannelsOf(slot) ?? 'rgba']),
];

const colourOf = (colour: Rgb): Color => new Color().fromArray(colour.map(srgbToLinear));

export const isUnlit = ({ pbr, selfIllumination }: MaterialSource): boolean =>
  pbr !== undefined && selfIllumination >= 1;

/** As in a GLB, a ship material is a paint that is not metal, and its maps replace its colours. */
export function parametersOf(source: MaterialSource, maps: MapTextures, flipsGreen = false): ThreeParameters {
  const { name, pbr, alphaMode } = source;
  const { textures, unpacking } = samplersOf(source, maps);
  const { map, alphaMap, normalMap, aoMap, emissiveMap, roughnessMap, metalnessMap, ...layerMaps } = textures;
  const opacity = alphaMode === 'blend' || (alphaMode === 'mask' && pbr) ? source.opacity : 1;
  const hasAlpha = maps.diffuse?.hasAlpha && maps.diffuse.swizzle[3] !== '1';
  const mayHaveHoles = alphaMap ?? (hasAlpha || opacity < source.alphaCutoff || (pbr && source.usesVertexColours));
  const scaleOf = (slot: Slot, scale = 1): Vector2 =>
    new Vector2(scale, (flipsGreen && !source.maps[slot]?.isBaked) || source.maps[slot]?.isGreenDown ? -scale : scale);
  return {
    basic: {
      name,
      color: !pbr && map ? 'white' : colourOf(source.diffuse),
      side: source.twoSided ? DoubleSide : FrontSide,
      opacity,
      transparent: alphaMode === 'blend',
      depthWrite: alphaMode !== 'blend',
      alphaTest: alphaMode === 'mask' && mayHaveHoles ? source.alphaCutoff : 0,
      ...onlyPresent({ map, alphaMap }),
    },
    standard: {
      emissive: isUnlit(source) ? 'black' : !pbr && emissiveMap ? 'white' : colourOf(source.emissive),
      metalness: pbr?.metalness ?? (metalnessMap ? 1 : 0),
      roughness: pbr?.roughness ?? (roughnessMap ? 1 : roughnessOf(source.shine)),
      aoMapIntensity: pbr?.occlusionStrength ?? 1,
      normalScale: scaleOf('normal', pbr?.normalScale),
      ...onlyPresent({ normalMap, aoMap, emissiveMap, roughnessMap, metalnessMap }),
    },
    physical: {
      ...factorsOf(source),
      ...layerMaps,
      ...(maps.clearcoatNormal && {
        clearcoatNormalScale: scaleOf('clearcoatNormal', source.maps.clearcoatNormal?.bumpScale),
      }),
    },
    unpacking,
  };
}

/** three.js warns of a parameter that is undefined. */
const onlyPresent = (values: object): object => Object.fromEntries(Object.entries(values).filter(([, value]) => value));

function factorsOf({ extensions = {} }: MaterialSource): MeshPhysicalMaterialParameters {
  const factors: Record<string, unknown> = extensions.KHR_materials_sheen ? { sheen: 1, sheenRoughness: 0 } : {};
  for (const [extension, properties] of Object.entries(PROPERTIES)) {
    for (const [factor, property] of Object.entries(properties)) {
      const value = (extensions[extension] as Record<string, unknown> | undefined)?.[factor];
      if (Array.isArray(value)) factors[property] = new Color().fromArray(value);
      else if (typeof value === 'number') factors[property] = value;
    }
  }
  // glTF's index of 0 stands for an endless one.
  if (factors.ior === 0) factors.ior = 1000;
  if (factors.attenuationDistance === 0) delete factors.attenuationDistance;
  const film = extensions.KHR_materials_iridescence as Partial<Record<string, number>> | undefined;
  if (film)
    factors.iridescenceThicknessRange = [
      film.iridescenceThicknessMinimum ?? 100,
      film.iridescenceThicknessMaximum ?? 400,
    ];
  return factors;
}

function samplersOf(
  { pbr }: MaterialSource,
  maps: MapTextures,
): { textures: Partial<Record<string, Texture>>; unpacking: Unpacking } {
  const [textures, unpacking]: [Record<string, Texture>, Unpacking] = [{}, {}];
  for (const [property, slots, channels] of SAMPLERS) {
    const slot = slots.find((each) => maps[each]);
    const map = slot && maps[slot];
    if (!map) continue;
    textures[property] = map.texture;
    const value = swizzleOf(channelsOf(slot, map), map.isInverted, channels);
    const read = correctionOf(slot, value ?? 'texel', maps, pbr !== undefined) ?? value;
    if (read) unpacking[property] = read;
  }
  return { textures, unpacking };
}

/** The swizzle that puts a slot's value where three.js reads it. */
function channelsOf(slot: Slot, { swizzle, hasAlpha }: MapTexture): string {
  if (slot === 'opacity' && swizzle === 'rgba' && hasAlpha) return 'aaaa';
  if (slot === 'opacity' || slot === 'roughness' || slot === 'metalness') return swizzle[0].repeat(4);
  return layerSwizzleOf(slot, swizzle, hasAlpha);
}

/** Where a slot means something other than what three.js makes of its value. */
function correctionOf(slot: Slot, value: string, maps: MapTextures, isPbr: boolean): string | undefined {
  // The slot holds data, so that it can be packed with any other, but glTF's specular colour is sRGB.
  if (slot === 'specular' && isPbr) return `sRGBTransferEOTF(${value})`;
  // The lesser of this and the diffuse alpha counts, where three.js takes their product.
  if (slot === 'opacity' && maps.diffuse) return `min(${value} / max(sampledDiffuseColor.a, 1e-6), 1.0)`;
  // A strength above 1 must stop at black.
  return slot === 'ao' ? `max(${value}, 1.0 - 1.0 / max(aoMapIntensity, 1.0))` : undefined;
}
