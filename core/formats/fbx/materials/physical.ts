import type { Material, Rgb, UvTransform } from '../../../model/material.ts';
import { USUAL_BUMP_AMOUNT } from '../../max.ts';
import { DIELECTRIC, pbrOf, specularExtension, srgbOf, WHITE } from '../../shading.ts';
import { clamp, mean } from './factors.ts';
import { METALNESS, type Inputs } from './inputs.ts';
import { layersOf, transmissionOf } from './layers.ts';
import type { Maps } from './slots.ts';

// Maya's Stingray PBS, Arnold, standardSurface and OpenPBR, and Max's Physical, PBR, glTF and OpenPBR materials.

const ROUGHNESS = ['specularroughness', 'roughness', 'glossiness'];
/** Those of Max's glTF material, from 1. */
const ALPHA_MODES = [undefined, 'opaque', 'mask', 'blend'] as const;

/** A map takes the place of its value. It sets how the maps are read, too. */
export function readPhysical(inputs: Inputs, maps: Maps): Partial<Material> {
  const isSpecular = inputs.has('glossiness');
  const isGlossiness = inputs.number(['roughnessinv', 'useglossiness'], Number(isSpecular)) === 1;
  const written = inputs.number(ROUGHNESS, 0.5);
  const roughness = clamp(isGlossiness ? 1 - written : written);
  // The amount of Max's Physical material is that of a bump map. In the others it scales a normal map.
  const isBump = inputs.has('baseweight');
  const strength = isBump ? 1 : inputs.number(['bumpmapamt', 'normal'], 1);
  if (maps.normal && isBump)
    maps.normal.bumpScale = inputs.number(['bumpmapamt'], USUAL_BUMP_AMOUNT) / USUAL_BUMP_AMOUNT;
  if (maps.roughness) maps.roughness.isInverted = isGlossiness;
  for (const map of Object.values(maps)) map.transform = tiled(map.transform, inputs);

  const occlusionStrength = clamp(inputs.number(['ambientocclusion'], 1));
  const surface = isSpecular ? readSpecular(inputs, maps) : readMetal(inputs, maps);
  const extensions = { ...surface.extensions, ...layersOf(inputs, maps) };
  return {
    diffuse: srgbOf(surface.base),
    emissive: emissionOf(inputs, maps),
    shine: 1 - roughness,
    selfIllumination: Number(inputs.number(['unlit'], 0) !== 0),
    twoSided: inputs.number(['doublesided'], 0) !== 0,
    ...alphaOf(inputs, maps),
    pbr: pbrOf(maps, surface.metalness, roughness, maps.normal ? strength : 1, occlusionStrength),
    extensions: Object.keys(extensions).length > 0 ? extensions : undefined,
  };
}

interface Surface {
  /** Linear. */
  base: number[];
  metalness: number;
  extensions?: Material['extensions'];
}

function readMetal(inputs: Inputs, maps: Maps): Surface {
  // Where a map says what is clear, the rest must keep its colour.
  const [weight, clear] = [inputs.number(['base', 'baseweight'], 1), maps.transmission ? 0 : transmissionOf(inputs)];
  const own = maps.diffuse ? WHITE : inputs.colour(['basecolor'], 0.8);
  const metalness = inputs.number(METALNESS, 0);
  // glTF tints what passes through by the base colour, where the others have a colour for that.
  const filter = inputs.has('transmissioncolor', 'transcolor') && inputs.colour(['transmissioncolor', 'transcolor'], 1);
  const share = filter ? clear * (1 - clamp(metalness)) : 0;
  const base = own.map((value, at) => clamp((1 - share) * weight * value + (filter ? share * filter[at] : 0)));
  if (inputs.number(['enablespecular'], 1) === 0) {
    delete maps.specularIntensity;
    return { base, metalness };
  }
  const tint = maps.specular?.input.endsWith('color') ? WHITE : inputs.colour(['specularcolor', 'reflcolor'], 1);
  const level = maps.specularIntensity ? 1 : inputs.number(['specular', 'specularweight', 'reflectivity'], 1);
  return { base, metalness, extensions: specularExtension(level, tint) };
}

/** Its colour of reflection is kept as that. Without maps, a strong one becomes metal, which every engine draws. */
function readSpecular(inputs: Inputs, maps: Maps): Surface {
  const diffuse = maps.diffuse ? WHITE : inputs.colour(['basecolor'], 0.8);
  const reflected = maps.specular ? WHITE : inputs.colour(['specular'], DIELECTRIC);
  const isMetal = !maps.specular && !maps.diffuse && Math.max(...reflected) > 0.5 && Math.max(...diffuse) < DIELECTRIC;
  if (isMetal) return { base: reflected, metalness: 1 };
  const tint = reflected.map((value) => value / DIELECTRIC);
  return { base: diffuse, metalness: 0, extensions: specularExtension(1, tint) };
}

function emissionOf(inputs: Inputs, { emissive }: Maps): Rgb {
  const hasWeight = inputs.has('emission', 'emissionweight');
  const isWeightMapped = hasWeight && /^emission(weight)?$/.test(emissive?.input ?? '');
  const colour = emissive && !isWeightMapped ? WHITE : inputs.colour(['emissioncolor', 'emitcolor', 'emissive'], 0);
  const weight = isWeightMapped ? 1 : inputs.number(['emission', 'emissionweight', 'emissiveintensity'], 1);
  // In nits, of which each shader's usual number counts as 1.
  const luminance =
    (inputs.number(['emitluminance'], 1500) / 1500) * (inputs.number(['emissionluminance'], 1000) / 1000);
  return srgbOf(colour, Math.max(0, weight * luminance));
}

/** Stingray's masked graph and Max's glTF material say themselves whether their opacity cuts. */
export function statesCutoff(inputs: Inputs): boolean {
  return inputs.has('maskthreshold') || inputs.has('alphamode');
}

function alphaOf(inputs: Inputs, maps: Maps): Partial<Material> {
  // Stingray's opacity map is the alpha of its colour map.
  const isMapped = maps.opacity !== undefined || inputs.number(['useopacity'], 0) !== 0;
  const opacity = isMapped ? 1 : clamp(mean(inputs.colour(['opacity', 'geometryopacity'], 1)));
  const alphaCutoff = inputs.number(['alphacutoff', 'maskthreshold'], 0.5);
  const stated = ALPHA_MODES[inputs.number(['alphamode'], 0)];
  if (stated) {
    const alpha = stated === 'blend' && !isMapped && !maps.diffuse ? inputs.alpha('basecolor') : 1;
    return { alphaMode: stated, alphaCutoff, opacity: clamp(alpha) };
  }
  if (inputs.has('maskthreshold')) return { alphaMode: 'mask', alphaCutoff };
  // Of Stingray's graphs, only the transparent one has an opacity.
  if (opacity < 1 || (isMapped && inputs.has('useopacity'))) return { alphaMode: 'blend', opacity };
  return { alphaMode: isMapped ? 'mask' : 'opaque' };
}

/** Stingray moves and tiles all of its maps at once. */
function tiled([a, b, c, d, e, f]: UvTransform, inputs: Inputs): UvTransform {
  const [[u, v], [left, bottom]] = [inputs.pair('uvscale', 1), inputs.pair('uvoffset', 0)];
  return [a * u, b * v, a * left + b * bottom + c, d * u, e * v, d * left + e * bottom + f];
}
