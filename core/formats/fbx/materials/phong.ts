import { basename } from '../../../files/paths.ts';
import type { Material, Rgb } from '../../../model/material.ts';
import { pbrOf, roughnessOfExponent, shineOf, specularExtension, srgbOf, WHITE } from '../../shading.ts';
import type { Exporter } from '../exporter.ts';
import type { FbxObject } from '../objects.ts';
import { clamp, mean } from './factors.ts';
import type { Maps } from './slots.ts';

/** FBX's own Lambert and Phong, which is also how Blender writes its Principled shader. It marks inverted maps. */
export function readPhong(source: FbxObject, maps: Maps, exporter: Exporter): Partial<Material> {
  const { isBlender, isMaya, isPrincipled, hasLinearColours } = exporter;
  const colourOf = (name: string, usual: number): number[] =>
    source.numbers(`${name}Color`, source.numbers(name, [usual, usual, usual]));
  const stored = (colour: number[], factor = 1): Rgb =>
    hasLinearColours ? srgbOf(colour, factor) : (colour.map((value) => factor * value) as Rgb);
  const exponent = Math.max(0, source.number('ShininessExponent', source.number('Shininess', 20)));
  const glow = source.number('EmissiveFactor', 1);
  const opacity = maps.opacity ? 1 : opacityOf(source, isBlender);

  if (maps.roughness && !isPrincipled)
    maps.roughness.isInverted =
      /gloss|shininess/.test(maps.roughness.input) && !/rough/i.test(basename(maps.roughness.asked));
  // Maya takes a map's alpha or brightness as opacity, unless its colour is connected, which only its name can tell.
  if (maps.opacity && isMaya && maps.opacity.asked !== maps.diffuse?.asked)
    maps.opacity.isInverted = /transp/i.test(basename(maps.opacity.asked));

  const classic: Partial<Material> = {
    diffuse: stored(colourOf('Diffuse', 0.8), source.number('DiffuseFactor', 1)),
    specular: stored(colourOf('Specular', 0)),
    emissive: stored(colourOf('Emissive', 0), glow),
    shine: shineOf(exponent),
    opacity,
    alphaMode: opacity < 1 ? 'blend' : 'mask',
  };
  if (!isPrincipled && !maps.roughness && !maps.metalness) return classic;

  const roughness = roughnessOfExponent(exponent, isPrincipled, 100);
  const metalness = isPrincipled ? source.number('ReflectionFactor', 0) : 0;
  const isGlowMapped = maps.emissive !== undefined && maps.emissive.input !== 'emissivefactor';
  return {
    ...classic,
    diffuse: maps.diffuse ? WHITE : classic.diffuse,
    emissive: maps.emissive
      ? stored(isGlowMapped ? WHITE : colourOf('Emissive', 1), isGlowMapped ? glow : 1)
      : classic.emissive,
    specular: WHITE,
    shine: 1 - clamp(roughness),
    // Such a material uses a map's alpha only where that is connected.
    alphaMode: opacity === 1 && !maps.opacity ? 'opaque' : classic.alphaMode,
    pbr: pbrOf(maps, metalness, roughness, isPrincipled && maps.normal ? source.number('BumpFactor', 1) : 1),
    extensions: specularExtension(isPrincipled && !maps.specular ? 4 * source.number('SpecularFactor', 0.25) : 1),
  };
}

/**
 * Transparency is a colour times a factor, and `Opacity` is what some exporters work out from the two. For a solid,
 * Maya writes black times 1, Max white times 0, and others white times 1.
 */
function opacityOf(source: FbxObject, isBlender: boolean): number {
  const stated = source.has('Opacity') ? source.number('Opacity', 1) : undefined;
  if (stated !== undefined && stated > 0 && stated < 1) return stated;
  const colour = mean(source.numbers('TransparentColor', [0, 0, 0]));
  const factor = source.number('TransparencyFactor', 1);
  // Blender's colour is no part of it, and some write no colour.
  const isFactorAlone = factor < 1 && (isBlender || (stated === undefined && colour === 0));
  const transparency = isFactorAlone ? factor : factor * colour;
  if (transparency < 1) return clamp(1 - transparency);
  return stated === 0 ? 0 : 1;
}
