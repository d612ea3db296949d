import type { PaintJob } from '../../model/livery.ts';
import type { Rgb } from '../../model/material.ts';
import formula from './livery.glsl?raw';

/** What the shaders need to know of a model's mask. */
export interface MaskUse {
  /** See `MapRef.isCoverage`. */
  isCoverage: boolean;
  /** The UV sets of the mask and of the base colour, from 0. */
  maskUv: number;
  baseUv: number;
}

/** The team colours' formula for Godot 4, Unity and Unreal, as files. docs/engines.md says how to wire them. */
export function engineShaders(stem: string, livery: PaintJob, use: MaskUse): { name: string; text: string }[] {
  return [
    { name: `${stem}.livery.gdshader`, text: forGodot(livery, use) },
    { name: `${stem}.livery.unity.hlsl`, text: forUnity(livery, use) },
    { name: `${stem}.livery.unreal.hlsl`, text: forUnreal(livery, use) },
  ];
}

/** The statements of `painted`, with `result` in place of its `return`. */
const glslBody = (result: string): string =>
  formula
    .slice(formula.indexOf('{') + 1, formula.lastIndexOf('}'))
    .replaceAll('\r', '')
    .replace('return', result)
    .replace(/^\n|\n$/g, '');

const hlslBody = (result: string, { isCoverage }: MaskUse): string =>
  `  bool isCoverage = ${isCoverage};\n${glslBody(result).replaceAll('vec3', 'float3').replaceAll('mix(', 'lerp(')}`;

const floatOf = (value: number): string => value.toFixed(4).replace(/0{1,3}$/, '');
const vectorOf = (colour: Rgb): string => `vec3(${colour.map((value) => floatOf(value / 255)).join(', ')})`;

function forGodot({ primary, secondary, dirt, dirtColor }: PaintJob, { isCoverage, maskUv, baseUv }: MaskUse): string {
  return `// Team colours and dirt for Godot 4, from Drydock.
// Give the mesh a ShaderMaterial with this shader. Put the plain base colour in Base Map, and the mask in Mask Map.
// Import the mask with Compress > Mode: Lossless, Detect 3D > Compress To: Disabled, and mipmaps on. It is not sRGB.
// For colours of each mesh's own, write "instance" before the first four uniforms.
shader_type spatial;

uniform vec3 primary : source_color = ${vectorOf(primary)};
uniform vec3 secondary : source_color = ${vectorOf(secondary)};
uniform vec3 dirtColor : source_color = ${vectorOf(dirtColor)};
uniform float dirt : hint_range(0.0, 1.0) = ${floatOf(dirt)};

uniform sampler2D baseMap : source_color, hint_default_white;
uniform vec3 baseColor : source_color = vec3(1.0, 1.0, 1.0);
uniform bool baseOnUv2 = ${baseUv > 0};
uniform sampler2D maskMap : hint_default_black;
uniform bool maskOnUv2 = ${maskUv > 0};
uniform bool isCoverage = ${isCoverage};

// As in glTF: roughness is the map's green, and metal its blue.
uniform sampler2D metalRoughMap : hint_default_white;
uniform float roughness : hint_range(0.0, 1.0) = 1.0;
uniform float metallic : hint_range(0.0, 1.0) = 0.0;
uniform sampler2D normalMap : hint_normal;

void fragment() {
  vec3 base = baseColor * texture(baseMap, baseOnUv2 ? UV2 : UV).rgb;
  vec3 mask = texture(maskMap, maskOnUv2 ? UV2 : UV).rgb;
${glslBody('ALBEDO = COLOR.rgb *')}

  // Dirt is rough, and no metal.
  vec3 surface = texture(metalRoughMap, UV).rgb;
  ROUGHNESS = mix(roughness * surface.g, 1.0, mask.b * dirt);
  METALLIC = metallic * surface.b * (1.0 - mask.b * dirt);
  NORMAL_MAP = texture(normalMap, UV).rgb;
}
`;
}

/** Neither engine takes a default from the code. */
function inputsOf({ primary, secondary, dirt, dirtColor }: PaintJob, { maskUv, baseUv }: MaskUse): string {
  const hexOf = (colour: Rgb): string =>
    colour
      .map((value) => Math.round(Math.min(value, 255)).toString(16).padStart(2, '0'))
      .join('')
      .toUpperCase();
  return `//   base       RGB of the plain base colour, sampled on UV ${baseUv}
//   mask       RGB of the mask, sampled on UV ${maskUv}
//   primary    a colour, now ${hexOf(primary)} in sRGB hex
//   secondary  a colour, now ${hexOf(secondary)}
//   dirtColor  a colour, now ${hexOf(dirtColor)}
//   dirt       a number from 0 to 1, now ${floatOf(dirt)}`;
}

function forUnity(livery: PaintJob, use: MaskUse): string {
  const signatureOf = (type: string): string =>
    `void DrydockLivery_${type}(${type}3 base, ${type}3 mask, ${type}3 primary, ${type}3 secondary, ${type}3 dirtColor, ${type} dirt,
    out ${type}3 color, out ${type} soil)`;
  return `// Team colours and dirt for Unity's Shader Graph, from Drydock.
// Add a Custom Function node of Type: File, with the Name DrydockLivery and this file as its Source.
// Give it these inputs, in this order. The last is a Float, and the others are Vector 3.
${inputsOf(livery, use)}
// Its outputs are color (Vector 3), for Base Color, and soil (Float). Multiply Smoothness and Metallic by 1 - soil.
// Import the mask with sRGB (Color Texture) off, and Compression: None or High Quality.
#ifndef DRYDOCK_LIVERY_INCLUDED
#define DRYDOCK_LIVERY_INCLUDED

${signatureOf('float')} {
${hlslBody('color =', use)}
  soil = mask.b * dirt;
}

${signatureOf('half')} {
  DrydockLivery_float(base, mask, primary, secondary, dirtColor, dirt, color, soil);
}

#endif
`;
}

function forUnreal(livery: PaintJob, use: MaskUse): string {
  return `// Team colours and dirt for Unreal, from Drydock.
// Paste all of this into the Code of a Custom node, with Output Type: CMOT Float 3, and wire it to Base Color.
// Give it these inputs, by these names. Take the colours from the RGB of Vector Parameters.
${inputsOf(livery, use)}
// By the mask's blue times dirt, Lerp Roughness to 1 and Metallic to 0.
// Import the mask with sRGB off and Compression Settings: BC7, and sample it as Linear Color.
${hlslBody('return', use).replace(/^ +/gm, '')}
`;
}
