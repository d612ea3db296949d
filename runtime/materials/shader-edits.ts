import { ShaderChunk, type WebGLProgramParametersWithUniforms } from 'three';

export type Shader = WebGLProgramParametersWithUniforms;
type Stage = 'vertexShader' | 'fragmentShader';

/** Adds GLSL around one of three.js's chunks. A kind of material that lacks the chunk is left as it is. */
export function surround(shader: Shader, stage: Stage, chunk: string, before: string, after = ''): void {
  const include = `#include <${chunk}>`;
  shader[stage] = shader[stage].replace(include, [before, include, after].join('\n'));
}

/** Adds GLSL after each of the chunks that it is listed under. */
export function append(shader: Shader, stage: Stage, codes: Record<string, string>): void {
  for (const [chunk, code] of Object.entries(codes)) surround(shader, stage, chunk, '', code);
}

/** three.js declares only the first four UV sets, and only those that its own maps read. */
export function declareUvSet(shader: Shader, channel: number): void {
  const name = `USE_UV${channel}`;
  const common = `#ifndef ${name}\n#define ${name}\nattribute vec2 uv${channel};\n#endif`;
  if (channel > 0) append(shader, 'vertexShader', { common });
}

/** With it, the uniform `selfIllumination` says how far the surface ignores light. */
export function addGlow(shader: Shader): void {
  // As in a GLB: that share of the colour becomes emissive, and highlights stay unless the surface is wholly unlit.
  const glow =
    'totalEmissiveRadiance += selfIllumination * diffuseColor.rgb;\ndiffuseColor.rgb *= 1.0 - selfIllumination;';
  const unlit = 'if (selfIllumination >= 1.0) outgoingLight = totalEmissiveRadiance;';
  append(shader, 'fragmentShader', { common: 'uniform float selfIllumination;', emissivemap_fragment: glow });
  surround(shader, 'fragmentShader', 'opaque_fragment', unlit);
}

/** three.js lets a light grow no brighter within 0.1 units. With this, the uniform `nearestLightSquared` says how near. */
export function scaleNearestLight(shader: Shader): void {
  const lights = ShaderChunk.lights_pars_begin.replace(/(?<=decayExponent \), )0\.01/, 'nearestLightSquared');
  const code = `uniform float nearestLightSquared;\n${lights}`;
  shader.fragmentShader = shader.fragmentShader.replace('#include <lights_pars_begin>', code);
}
