import { clamp } from './factors.ts';
import type { Inputs } from './inputs.ts';

const GLTF_IOR = 1.5;

/** Max's glTF material keeps the values of a layer that is switched off. */
function weightOf(inputs: Inputs, layer: string, names: string[], usual = 0): number {
  return inputs.number([`enable${layer}`], 1) === 0 ? 0 : clamp(inputs.number(names, usual));
}

export function transmissionOf(inputs: Inputs): number {
  return weightOf(inputs, 'transmission', ['transmission', 'transmissionweight', 'transparency']);
}

/** What lies over or under a physical material's base, as glTF's extensions. */
export function layersOf(inputs: Inputs): Record<string, object> {
  const layers: Record<string, object> = {};
  const transmissionFactor = transmissionOf(inputs);
  if (transmissionFactor > 0) layers.KHR_materials_transmission = { transmissionFactor };

  const ior = inputs.number(['specularior', 'transior', 'indexofrefraction'], GLTF_IOR);
  if (ior >= 1 && ior !== GLTF_IOR && inputs.number(['enableindexofrefraction'], 1) !== 0)
    layers.KHR_materials_ior = { ior };

  const clearcoatFactor = weightOf(inputs, 'clearcoat', ['coat', 'coating', 'coatweight', 'clearcoat']);
  if (clearcoatFactor > 0) {
    const written = clamp(inputs.number(['coatroughness', 'clearcoatroughness'], 0));
    const clearcoatRoughnessFactor = inputs.number(['coatroughnessinv'], 0) === 0 ? written : 1 - written;
    layers.KHR_materials_clearcoat = { clearcoatFactor, clearcoatRoughnessFactor };
  }

  const sheen = weightOf(inputs, 'sheen', ['sheen', 'fuzzweight'], Number(inputs.has('enablesheen')));
  if (sheen > 0) {
    layers.KHR_materials_sheen = {
      sheenColorFactor: inputs.colour(['sheencolor', 'fuzzcolor'], 1).map((value) => clamp(sheen * value)),
      sheenRoughnessFactor: clamp(inputs.number(['sheenroughness', 'fuzzroughness'], 0.3)),
    };
  }

  // OpenPBR has a weight, and counts in micrometres. The others count in nanometres.
  const thickness = inputs.number(['thinfilmthickness'], 0) * (inputs.has('thinfilmweight') ? 1000 : 1);
  const iridescenceFactor = weightOf(inputs, 'film', ['thinfilmweight', 'thinfilm'], 1);
  if (thickness > 0 && iridescenceFactor > 0) {
    const iridescenceIor = Math.max(1, inputs.number(['thinfilmior'], 1.3));
    layers.KHR_materials_iridescence = { iridescenceFactor, iridescenceIor, iridescenceThicknessMaximum: thickness };
  }
  return layers;
}

/** Those that are in use, and that glTF has no like of. */
export function layersLeftOut(inputs: Inputs): string[] {
  const weights = {
    'subsurface scattering': inputs.number(['subsurface', 'subsurfaceweight', 'scattering'], 0),
    anisotropy: inputs.number(['specularanisotropy', 'specularroughnessanisotropy'], 0),
    volume: inputs.number(
      ['enablevolume'],
      transmissionOf(inputs) && inputs.number(['transmissiondepth', 'transdepth'], 0),
    ),
  };
  return Object.entries(weights).flatMap(([name, weight]) => (weight > 0 ? name : []));
}
