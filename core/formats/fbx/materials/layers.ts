import { USUAL_BUMP_AMOUNT } from '../../max.ts';
import { GLTF_IOR, WHITE } from '../../shading.ts';
import { clamp } from './factors.ts';
import type { Inputs } from './inputs.ts';
import type { Maps } from './slots.ts';

/** Max's glTF material keeps the values and maps of a layer that is switched off. */
function weightOf(inputs: Inputs, layer: string, names: string[], map?: Maps['diffuse'], usual = 0): number {
  if (inputs.number([`enable${layer}`], 1) === 0) return 0;
  return map ? 1 : clamp(inputs.number(names, usual));
}

export function transmissionOf(inputs: Inputs, maps: Maps = {}): number {
  return weightOf(inputs, 'transmission', ['transmission', 'transmissionweight', 'transparency'], maps.transmission);
}

/** What lies over or under a physical material's base, as glTF's extensions. A map takes the place of its value. */
export function layersOf(inputs: Inputs, maps: Maps): Record<string, object> {
  const layers: Record<string, object> = {};
  const transmissionFactor = transmissionOf(inputs, maps);
  if (transmissionFactor > 0) layers.KHR_materials_transmission = { transmissionFactor };
  if (inputs.number(['enablevolume'], 0) !== 0) {
    const distance = inputs.number(['volumedistance'], 0);
    layers.KHR_materials_volume = {
      thicknessFactor: Math.max(0, inputs.number(['volumethickness'], 0)),
      attenuationColor: inputs.colour(['volumecolor'], 1).map(clamp),
      ...(distance > 0 && { attenuationDistance: distance }),
    };
  }

  const ior = inputs.number(['specularior', 'transior', 'indexofrefraction'], GLTF_IOR);
  if (ior >= 1 && ior !== GLTF_IOR && inputs.number(['enableindexofrefraction'], 1) !== 0)
    layers.KHR_materials_ior = { ior };

  const clearcoatFactor = weightOf(inputs, 'clearcoat', ['coat', 'coating', 'coatweight', 'clearcoat'], maps.clearcoat);
  if (clearcoatFactor > 0) {
    const written = clamp(inputs.number(['coatroughness', 'clearcoatroughness'], 0));
    const isGlossiness = inputs.number(['coatroughnessinv'], 0) !== 0;
    const clearcoatRoughnessFactor = maps.clearcoatRoughness ? 1 : isGlossiness ? 1 - written : written;
    if (maps.clearcoatRoughness) maps.clearcoatRoughness.isInverted = isGlossiness;
    if (maps.clearcoatNormal) {
      const amount = inputs.number(['clearcoatbumpmapamt'], USUAL_BUMP_AMOUNT) / USUAL_BUMP_AMOUNT;
      maps.clearcoatNormal.bumpScale = inputs.number(['clearcoatnormal'], amount);
    }
    layers.KHR_materials_clearcoat = { clearcoatFactor, clearcoatRoughnessFactor };
  }

  // glTF's sheen has one map, for its colour and its weight.
  const isTinted = maps.sheenColor?.input.endsWith('color');
  const weightMap = isTinted ? undefined : maps.sheenColor;
  const sheen = weightOf(inputs, 'sheen', ['sheen', 'fuzzweight'], weightMap, Number(inputs.has('enablesheen')));
  if (sheen > 0) {
    const colour = isTinted ? WHITE : inputs.colour(['sheencolor', 'fuzzcolor'], 1);
    layers.KHR_materials_sheen = {
      sheenColorFactor: colour.map((value) => clamp(sheen * value)),
      sheenRoughnessFactor: maps.sheenRoughness ? 1 : clamp(inputs.number(['sheenroughness', 'fuzzroughness'], 0.3)),
    };
  }

  // OpenPBR has a weight, and counts in micrometres. The others count in nanometres.
  const written = inputs.number(['thinfilmthickness'], 0);
  const inMicrometres = maps.iridescenceThickness ? 1 : written;
  const thickness = inputs.has('thinfilmweight') ? 1000 * inMicrometres : written || 1000 * inMicrometres;
  const iridescenceFactor = weightOf(inputs, 'film', ['thinfilmweight', 'thinfilm'], maps.iridescence, 1);
  if (thickness > 0 && iridescenceFactor > 0) {
    const iridescenceIor = Math.max(1, inputs.number(['thinfilmior'], 1.3));
    layers.KHR_materials_iridescence = {
      iridescenceFactor,
      iridescenceIor,
      iridescenceThicknessMaximum: thickness,
      ...(maps.iridescenceThickness && { iridescenceThicknessMinimum: 0 }),
    };
  }
  return layers;
}

/** Those that are in use, and that glTF has no like of. */
export function layersLeftOut(inputs: Inputs): string[] {
  const weights = {
    'subsurface scattering': inputs.number(['subsurface', 'subsurfaceweight', 'scattering'], 0),
    anisotropy: inputs.number(['specularanisotropy', 'specularroughnessanisotropy'], 0),
    volume: transmissionOf(inputs) && inputs.number(['transmissiondepth', 'transdepth'], 0),
  };
  return Object.entries(weights).flatMap(([name, weight]) => (weight > 0 ? name : []));
}
