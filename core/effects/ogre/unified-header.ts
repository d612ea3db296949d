import type { SourceText } from '../../shaders/program.ts';

const SAMPLERS = {
  '1D': 'sampler1D',
  '2D': 'sampler2D',
  '3D': 'sampler3D',
  CUBE: 'samplerCube',
  '2DARRAY': 'sampler2DArray',
  '2DSHADOW': 'sampler2DShadow',
};

/**
 * Recent shaders include this header, which comes with OGRE and so is seldom in a game's own folders. This stand-in
 * spells its macros in GLSL alone.
 */
export const UNIFIED_HEADER: SourceText = {
  file: 'OgreUnifiedShader.h',
  text: `#pragma once
${Object.entries(SAMPLERS)
  .map(([shape, type]) => `#define SAMPLER${shape}(name, unit) layout(binding = unit) uniform ${type} name`)
  .join('\n')}
#define OGRE_UNIFORMS(declarations) declarations
#define OGRE_UNIFORMS_BEGIN
#define OGRE_UNIFORMS_END
#define MAIN_PARAMETERS
#define MAIN_DECLARATION void main()
#define IN(declaration, semantic) in declaration;
#define OUT(declaration, semantic) out declaration;
#define STATIC
#define f32vec2 vec2
#define f32vec3 vec3
#define f32vec4 vec4
#define float32_t float
#define mul(a, b) ((a) * (b))
#define saturate(x) clamp(x, 0.0, 1.0)
#define vec2_splat vec2
#define vec3_splat vec3
#define vec4_splat vec4
#define mtxFromCols mat3
#define mtxFromRows(a, b, c) transpose(mat3(a, b, c))
`,
};
