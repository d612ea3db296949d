import type { Material } from './material.ts';

type Glass = Pick<Material, 'alphaMode' | 'pbr' | 'extensions'>;

interface Extensions {
  KHR_materials_transmission?: { transmissionFactor?: number };
  KHR_materials_volume?: { thicknessFactor?: number };
}

export function transmits({ pbr, extensions }: Glass): boolean {
  const { KHR_materials_transmission: surface }: Extensions = extensions ?? {};
  return pbr !== undefined && (surface?.transmissionFactor ?? 0) > 0;
}

/** Light goes some way through its inside, and that way grows with the node's scale. */
export function hasVolume(material: Glass): boolean {
  const { KHR_materials_volume: volume }: Extensions = material.extensions ?? {};
  return transmits(material) && (volume?.thicknessFactor ?? 0) > 0;
}

/** It is drawn after all that is solid, from back to front. */
export function isSeeThrough(material: Glass): boolean {
  return material.alphaMode === 'blend' || transmits(material);
}
