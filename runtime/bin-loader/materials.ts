import { Color, DoubleSide, FrontSide, LineBasicMaterial, PointsMaterial, type Material as ThreeMaterial } from 'three';
import { srgbToLinear } from '../../core/model/colour.ts';
import { LAYER_SLOTS } from '../../core/model/layers.ts';
import { baseMapsOf, roughnessOf, type Material, type Rgb, type Slot } from '../../core/model/material.ts';
import type { LoadedMaps } from './maps.ts';
import { ShipMaterial } from './ship-material.ts';

/** By each of glTF's extensions and its factors: the property of three.js's material. */
const PROPERTIES: Record<string, Record<string, keyof ShipMaterial>> = {
  KHR_materials_anisotropy: { anisotropyStrength: 'anisotropy', anisotropyRotation: 'anisotropyRotation' },
  KHR_materials_clearcoat: { clearcoatFactor: 'clearcoat', clearcoatRoughnessFactor: 'clearcoatRoughness' },
  KHR_materials_dispersion: { dispersion: 'dispersion' },
  KHR_materials_ior: { ior: 'ior' },
  KHR_materials_iridescence: {
    iridescenceFactor: 'iridescence',
    iridescenceIor: 'iridescenceIOR',
    iridescenceThicknessMinimum: 'iridescenceThicknessMinimum',
    iridescenceThicknessMaximum: 'iridescenceThicknessMaximum',
  },
  KHR_materials_sheen: { sheenColorFactor: 'sheenColor', sheenRoughnessFactor: 'sheenRoughness' },
  KHR_materials_specular: { specularFactor: 'specularIntensity', specularColorFactor: 'specularColor' },
  KHR_materials_transmission: { transmissionFactor: 'transmission' },
  KHR_materials_volume: {
    thicknessFactor: 'thickness',
    attenuationDistance: 'attenuationDistance',
    attenuationColor: 'attenuationColor',
  },
};

const colourOf = (colour: Rgb): Color => new Color().fromArray(colour.map(srgbToLinear));

/** As in a GLB, a ship material is a paint that is not metal, and its maps replace its colours. */
export function createMaterial(source: Material, maps: LoadedMaps): ShipMaterial {
  const { name, pbr, alphaMode, extras, selfIllumination } = source;
  const [textureOf, isMapped] = [(slot: Slot) => maps[slot]?.texture ?? null, (slot: Slot) => !pbr && maps[slot]];
  const opacity = alphaMode === 'blend' || (alphaMode === 'mask' && pbr) ? source.opacity : 1;
  const mayHaveHoles = maps.opacity ?? (maps.diffuse?.mayHaveAlpha || opacity < source.alphaCutoff);
  const material = new ShipMaterial({
    name,
    userData: { ...extras },
    color: isMapped('diffuse') ? 'white' : colourOf(source.diffuse),
    emissive: isMapped('emissive') ? 'white' : colourOf(source.emissive),
    metalness: pbr?.metalness ?? (maps.metalrough ? 1 : 0),
    roughness: pbr?.roughness ?? (maps.metalrough ? 1 : roughnessOf(source.shine)),
    aoMapIntensity: pbr?.occlusionStrength ?? 1,
    side: source.twoSided ? DoubleSide : FrontSide,
    opacity,
    transparent: alphaMode === 'blend',
    depthWrite: alphaMode !== 'blend',
    alphaTest: alphaMode === 'mask' && (mayHaveHoles || (pbr && source.usesVertexColours)) ? source.alphaCutoff : 0,
    map: textureOf('diffuse'),
    alphaMap: textureOf('opacity'),
    normalMap: textureOf('normal'),
    aoMap: textureOf('ao'),
    emissiveMap: textureOf('emissive'),
    specularColorMap: textureOf('specular'),
    roughnessMap: textureOf('metalrough'),
    metalnessMap: textureOf('metalrough'),
  });
  material.normalScale.setScalar(pbr?.normalScale ?? 1);
  for (const slot of LAYER_SLOTS) material[`${slot}Map`] = textureOf(slot);
  material.clearcoatNormalScale.setScalar(source.maps.clearcoatNormal?.bumpScale ?? 1);
  for (const [slot, { swizzle }] of baseMapsOf({ maps })) if (swizzle !== 'rgba') material.swizzles[slot] = swizzle;
  addExtensions(material, source);
  return Object.assign(material, { miscMap: textureOf('misc'), selfIllumination, occludesAllLight: !pbr });
}

function addExtensions(material: ShipMaterial, { extensions = {} }: Material): void {
  for (const [extension, properties] of Object.entries(PROPERTIES)) {
    for (const [factor, property] of Object.entries(properties)) {
      const value = (extensions[extension] as Record<string, unknown> | undefined)?.[factor];
      if (value !== undefined)
        Object.assign(material, { [property]: Array.isArray(value) ? new Color().fromArray(value) : value });
    }
  }
  if (extensions.KHR_materials_sheen) material.sheen = 1;
}

/** Points and lines are unlit, and points keep their size on the screen, as `GLTFLoader` has them. */
export function looseMaterial(kind: 'points' | 'lines', surface: ShipMaterial): ThreeMaterial {
  const { name, color, opacity, transparent } = surface;
  const shared = { name, color, opacity, transparent };
  return kind === 'points' ? new PointsMaterial({ ...shared, sizeAttenuation: false }) : new LineBasicMaterial(shared);
}
