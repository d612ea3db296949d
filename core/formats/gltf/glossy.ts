// Specular-glossiness materials, as the metal and roughness that Drydock draws.
import type { GLTF } from '@gltf-transform/core';
import { saturate } from '../../arithmetic.ts';
import type { Warn } from '../../asset/asset.ts';
import { DIELECTRIC } from '../shading.ts';
import { GLOSSY } from './extensions.ts';

export interface SpecularGlossiness {
  diffuseFactor?: number[];
  diffuseTexture?: GLTF.ITextureInfo;
  specularFactor?: number[];
  glossinessFactor?: number;
  specularGlossinessTexture?: GLTF.ITextureInfo;
}

export const glossyOf = ({ extensions }: GLTF.IMaterial): SpecularGlossiness | undefined =>
  extensions?.[GLOSSY] as SpecularGlossiness | undefined;

/** The colour in a specular-glossiness map is all that is reflected head on, so it scales what a non-metal reflects. */
export function asSpecular({ specularFactor = [1, 1, 1] }: SpecularGlossiness): object {
  return { KHR_materials_specular: { specularColorFactor: specularFactor.map((value) => value / DIELECTRIC) } };
}

/**
 * Readies a specular-glossiness material for paint. Readers without that extension get a base colour to show. A metal
 * has its colour in the specular factor, where no paint reaches, so it is left with the base colour alone.
 */
export function settleGlossy(material: GLTF.IMaterial): void {
  const glossy = glossyOf(material);
  if (!glossy) return;
  const shown = structuredClone(asMetalRough(glossy, () => undefined));
  if (shown.metallicFactor) delete material.extensions?.[GLOSSY];
  if (shown.metallicFactor || !material.pbrMetallicRoughness) material.pbrMetallicRoughness = shown;
}

/** Finds the metalness that reflects and scatters as much light as the two colours do. */
export function asMetalRough(glossy: SpecularGlossiness, warn: Warn): GLTF.IMaterialPbrMetallicRoughness {
  const { diffuseFactor = [1, 1, 1, 1], specularFactor = [1, 1, 1], glossinessFactor = 1, diffuseTexture } = glossy;
  const plain = { baseColorFactor: diffuseFactor, baseColorTexture: diffuseTexture, metallicFactor: 0 };
  if (glossy.specularGlossinessTexture) {
    if (glossinessFactor > 0 && glossinessFactor < 1)
      warn('the factor of a glossiness map is not drawn, and only a GLB keeps it');
    return { ...plain, roughnessFactor: 1 };
  }
  const roughnessFactor = 1 - glossinessFactor;
  const specular = Math.max(...specularFactor);
  if (diffuseTexture || specular <= DIELECTRIC) return { ...plain, roughnessFactor };

  const scatter = (1 - specular) / (1 - DIELECTRIC);
  const b = Math.max(...diffuseFactor.slice(0, 3)) * scatter + specular - 2 * DIELECTRIC;
  const metal = Math.min(1, (Math.sqrt(b * b + 4 * DIELECTRIC * (specular - DIELECTRIC)) - b) / (2 * DIELECTRIC));
  // A metal's colour shows in its reflection and any other's in its scatter, so the two add up to the base colour.
  const base = specularFactor.map((value, at) => diffuseFactor[at] * scatter + value - DIELECTRIC * (1 - metal));
  const baseColorFactor = [...base.map(saturate), diffuseFactor[3]];
  return { baseColorFactor, metallicFactor: metal, roughnessFactor };
}
