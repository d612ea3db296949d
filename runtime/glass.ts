import type { Material } from '../core/model/material.ts';

type Glass = Pick<Material, 'alphaMode' | 'pbr' | 'extensions'>;

interface Extensions {
  KHR_materials_transmission?: { transmissionFactor?: number };
  KHR_materials_volume?: { thicknessFactor?: number; attenuationColor?: number[]; attenuationDistance?: number };
}

/** The share of light that passes through a glTF material, and the share of each colour that its inside lets by. */
export function transmissionOf({
  pbr,
  extensions,
}: Glass): { transmission: number; attenuation: number[] } | undefined {
  const { KHR_materials_transmission: surface, KHR_materials_volume: volume }: Extensions = extensions ?? {};
  const transmission = Math.min(surface?.transmissionFactor ?? 0, 1);
  if (!pbr || !(transmission > 0)) return undefined;
  // The thickness is in the mesh's own units, which are not known here, so the colour is kept from going black.
  const depth = Math.min((volume?.thicknessFactor ?? 0) / (volume?.attenuationDistance ?? Infinity), 1) || 0;
  return { transmission, attenuation: [0, 1, 2].map((channel) => (volume?.attenuationColor?.[channel] ?? 1) ** depth) };
}

/** It is drawn after all that is solid, from back to front. */
export function isSeeThrough(material: Glass): boolean {
  return material.alphaMode === 'blend' || transmissionOf(material) !== undefined;
}
