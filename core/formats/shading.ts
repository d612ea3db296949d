// What the formats' materials have in common.

import { saturate } from '../arithmetic.ts';
import { linearToSrgb } from '../model/colour.ts';
import type { Material, Pbr, Rgb } from '../model/material.ts';

type Maps = Material['maps'];

export const WHITE: Rgb = [1, 1, 1];
/** The index of refraction of a material that nobody has given one. */
export const [GLTF_IOR, BLENDER_IOR] = [1.5, 1.45];
/** What a surface that is not metal reflects, seen head on. */
export const DIELECTRIC = 0.04;

/** A linear colour, times a factor, as a material keeps it. */
export const srgbOf = (colour: number[], factor = 1): Rgb => colour.map((value) => linearToSrgb(factor * value)) as Rgb;

/** Phong's exponent, 0 to 1000, as a material's shine. */
export const shineOf = (exponent: number): number => Math.sqrt(saturate(exponent / 1000));

/** Blender's Principled shader has a rule of its own, and writes `smoothest` for a roughness of 0. */
export function roughnessOfExponent(exponent: number, isPrincipled: boolean, smoothest: number): number {
  return isPrincipled ? 1 - Math.sqrt(exponent / smoothest) : (2 / (exponent + 2)) ** 0.25;
}

/** In a source a map takes the place of its value, and in a material the two multiply. */
export function pbrOf(maps: Maps, metalness: number, roughness: number, normalScale = 1, occlusionStrength = 1): Pbr {
  return {
    metalness: maps.metalness ? 1 : saturate(metalness) || 0,
    roughness: maps.roughness ? 1 : saturate(roughness) || 0,
    normalScale,
    occlusionStrength,
  };
}

/** With these factors, and with white where a map takes the place of a colour. */
export function withPbr(material: Material, pbr: Pbr): Material {
  const { maps, diffuse, emissive } = material;
  return { ...material, pbr, diffuse: maps.diffuse ? WHITE : diffuse, emissive: maps.emissive ? WHITE : emissive };
}

/** For a surface that reflects `weight` times as much as usual, in a linear `tint`. Nothing, where that is usual. */
export function specularExtension(weight: number, tint: number[] = WHITE): Material['extensions'] {
  // glTF's factor stops at 1, and its colour does not.
  const specularColorFactor = tint.map((value) => value * Math.max(1, weight));
  const isTinted = specularColorFactor.some((value) => value !== 1);
  if (![weight, ...tint].every(Number.isFinite) || (weight >= 1 && !isTinted)) return undefined;
  const factors = { ...(weight < 1 && { specularFactor: saturate(weight) }), ...(isTinted && { specularColorFactor }) };
  return { KHR_materials_specular: factors };
}
