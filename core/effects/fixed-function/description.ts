import type { NumberParameter, Source, TextureParameter } from '../effect.ts';

// What OGRE and Direct3D 9 say about a pass without shaders. All that is optional has Direct3D's default.

/** The numbers of the texture stages. */
export const STAGES = [0, 1, 2, 3, 4, 5, 6, 7];

/** A source becomes a parameter with no control. A whole parameter is used as it is. Colours have four numbers. */
export type Value = Source | NumberParameter;

/** `vertex` is the vertex colour. */
export type MaterialColour = Value | 'vertex';

export interface Lighting {
  /** White if absent. Its alpha is the result's. */
  diffuse?: MaterialColour;
  /** White if absent. */
  ambient?: MaterialColour;
  emissive?: MaterialColour;
  /** Without it there is no highlight. */
  specular?: MaterialColour;
  shininess?: Value;
  /** The scene's if absent. */
  ambientLight?: Value;
  /** What is absent is the scene's. `direction` is the way that the light travels, in world space. */
  light?: { direction?: Value; diffuse?: Value; specular?: Value };
}

/** By the depth in view space. */
export type Fog = { mode: 'linear'; start: Value; end: Value } | { mode: 'exp' | 'exp2'; density: Value };

export interface Coordinates {
  /**
   * A UV set, or what is generated. `position`, `normal` and `reflection` are in view space. `sphere` is OpenGL's sphere
   * map with v down, `planar` is the same from the position, and `world-reflection` is for a cube map fixed in the world.
   */
  from: number | 'position' | 'normal' | 'reflection' | 'sphere' | 'planar' | 'world-reflection' | 'world-normal';
  /** 4 x 4, listed row by row. It is applied as `M * (u, v, 0, 1)`. */
  transform?: Value;
  /** It is applied as Direct3D does instead: `(u, v, 1, 0) * M`, or `(x, y, z, 1) * M`. */
  isForRows?: boolean;
}

export interface FixedVertex {
  /** Without it, the colour is the vertex colour. */
  lighting?: Lighting;
  fog?: Fog;
  /** By stage. One that is absent is the UV set of its number. */
  coordinates?: (Coordinates | undefined)[];
  /** For a pass that draws the screen: positions pass through. */
  isOnScreen?: boolean;
}

/** In HLSL, with `a`, `b` and `c` for the arguments 1, 2 and 0. The names are Direct3D's, and so is the order. */
export const DIRECT3D_OPERATIONS = {
  selectArg1: 'a',
  selectArg2: 'b',
  modulate: 'a * b',
  modulate2x: '2 * a * b',
  modulate4x: '4 * a * b',
  add: 'a + b',
  addSigned: 'a + b - 0.5',
  addSigned2x: '2 * (a + b - 0.5)',
  subtract: 'a - b',
  addSmooth: 'a + b - a * b',
  blendDiffuseAlpha: 'lerp(b, a, diffuse.w)',
  blendTextureAlpha: 'lerp(b, a, texel.w)',
  blendFactorAlpha: 'lerp(b, a, factor.w)',
  blendTextureAlphaPM: 'a + b * (1 - texel.w)',
  blendCurrentAlpha: 'lerp(b, a, current.w)',
  preModulate: 'a',
  modulateAlphaAddColor: 'a + a.w * b',
  modulateColorAddAlpha: 'a * b + a.w',
  modulateInvAlphaAddColor: 'a + (1 - a.w) * b',
  modulateInvColorAddAlpha: '(1 - a) * b + a.w',
  bumpEnvMap: 'current',
  bumpEnvMapLuminance: 'current',
  dotProduct3: '(float4)(4 * dot(a.xyz - 0.5, b.xyz - 0.5))',
  multiplyAdd: 'c + a * b',
  // With a value as `arg0`, it is OGRE's `blend_manual`.
  lerp: 'lerp(b, a, c)',
};
/** OGRE has one more. */
export const OPERATIONS = { ...DIRECT3D_OPERATIONS, blendDiffuseColour: 'lerp(b, a, diffuse)' };

export type Operation = keyof typeof OPERATIONS;

export interface Argument {
  /** A value is a stage's constant, or OGRE's `src_manual`. */
  from: 'texture' | 'current' | 'diffuse' | 'specular' | 'factor' | 'temp' | { value: Value };
  isComplement?: boolean;
  replicatesAlpha?: boolean;
}

/** `arg1` is the texture if absent, and the others are `current`. */
export interface Combiner {
  operation: Operation;
  arg0?: Argument;
  arg1?: Argument;
  arg2?: Argument;
}

export interface TextureStage {
  /** Without it, the texture reads as white. */
  texture?: TextureParameter;
  /** `2d` if absent. */
  dimension?: '2d' | 'cube' | 'volume';
  /** The coordinate that the others are divided by. */
  projectedBy?: 'y' | 'z' | 'w';
  colour: Combiner;
  /** Without it, alpha passes through. */
  alpha?: Combiner;
  writesTemp?: boolean;
  /** For the two bump operations. `matrix` is 00, 01, 10, 11, and `luminance` is the scale and the offset. */
  bump?: { matrix?: Value; luminance?: Value };
}

export interface FixedPixel {
  /** Up to the first that is disabled, and 8 at most. Stage n reads `TEXCOORDn`. With none, the colour is `COLOR0`. */
  stages: TextureStage[];
  /** White if absent. */
  factor?: Value;
  /** `COLOR1` is added after the last stage. */
  addsSpecular?: boolean;
}
