/** How a dialect's world differs from Drydock's, which is OpenGL's. This file and `transforms.ts` settle each one. */
export interface Conventions {
  /** Clip z runs from 0 to w, and not from -w. */
  hasZeroToOneDepth: boolean;
  /** v = 0 is the top row of an image. */
  hasVDown: boolean;
  /** The camera looks along +Z in view space. Models and the world stay as they are. */
  isLeftHanded: boolean;
}

export const OPENGL: Conventions = { hasZeroToOneDepth: false, hasVDown: false, isLeftHanded: false };

export type InputRole = 'position' | 'normal' | 'tangent' | 'bitangent' | 'colour' | 'uv';

/** The attributes of every generated vertex shader, under the names that three.js gives them. */
export const ATTRIBUTES = {
  position: 'vec3',
  normal: 'vec3',
  tangent: 'vec4',
  color: 'vec3',
  uv: 'vec2',
  uv1: 'vec2',
  uv2: 'vec2',
  uv3: 'vec2',
} as const;

export type AttributeName = keyof typeof ATTRIBUTES;

const UV_ATTRIBUTES = ['uv', 'uv1', 'uv2', 'uv3'] as const;

/** A vertex input as a `vec4` expression in GLSL, and the attributes that must be declared for it. */
export function readInput(
  role: InputRole,
  set: number,
  { hasVDown }: Conventions,
): { expression: string; reads: AttributeName[] } {
  const uv = UV_ATTRIBUTES.at(set) ?? 'uv';
  const inputs: Record<InputRole, [string, ...AttributeName[]]> = {
    position: ['vec4(position, 1.0)', 'position'],
    normal: ['vec4(normal, 0.0)', 'normal'],
    tangent: ['tangent', 'tangent'],
    bitangent: ['vec4(tangent.w * cross(normal, tangent.xyz), 0.0)', 'normal', 'tangent'],
    colour: ['vec4(color, 1.0)', 'color'],
    uv: [`vec4(${uv}.x, ${hasVDown ? '1.0 - ' : ''}${uv}.y, 0.0, 1.0)`, uv],
  };
  const [expression, ...reads] = inputs[role];
  return { expression, reads };
}

/** Without it, two passes that place a vertex alike may be compiled differently, and fight over its depth. */
export const INVARIANT_POSITION = 'invariant gl_Position;';

/** The statements that end a vertex shader. */
export function finishVertex({ hasZeroToOneDepth }: Conventions): string[] {
  return hasZeroToOneDepth ? ['gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;'] : [];
}
