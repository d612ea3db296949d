import type { Diagnostic } from '../diagnostic.ts';
import type { SearchScope } from '../maps/file-search.ts';
import type { Slot, Wrap } from '../model/material.ts';
import type { Conventions } from '../shaders/conventions.ts';
import type { Program, SourceText, Uniform } from '../shaders/program.ts';

/** What every dialect lowers to. It is plain data, which survives JSON. */
export interface Effect {
  name: string;
  /** For people: "AGAL 2", "Lua effect". */
  dialect: string;
  conventions: Conventions;
  /** The first is the usual one. */
  techniques: Technique[];
  parameters: Parameter[];
  targets: RenderTarget[];
  /** What the dialect had to choose, and the user may choose otherwise. */
  choices: Choice[];
  /** Every text that went into it, to show beside the generated GLSL. */
  sources: SourceText[];
  /** Its binary form, if it has one. */
  binary?: { bytes: number[]; fields: { label: string; length: number }[] };
}

export interface Technique {
  name: string;
  passes: Pass[];
  /** The scene is drawn first, with the model in its own materials, and the passes then draw over that picture. */
  isPostProcess?: boolean;
  /**
   * The names of two parameters. While `isOn` is, a post-process reads the model alone, with nothing around it. The
   * model is then flat in `colour`, unless that is black.
   */
  sprite?: { isOn: string; colour?: string };
}

export interface Pass {
  name: string;
  /** Each uniform names the parameter that fills it. */
  program: Program<Uniform & { parameter: string }>;
  state: RenderState;
  /** States that take over while a parameter's first number is within these bounds. */
  variants?: { parameter: string; least?: number; most?: number; state: Partial<RenderState> }[];
  /** `screen` is a square from -1 to 1 in x and y, with UVs, which covers the picture. */
  draws: 'model' | 'screen';
  /** That square lies on the far plane, as a sky's does. */
  isFar?: boolean;
  /** The name of a parameter: how many times larger than it is the pass takes the world to be. */
  scale?: string;
  /** It draws only the parts that have the material of this name. Parts that no pass draws keep the ship shader. */
  material?: string;
  /** The path that a `Failure` knows it by, if that is not the names of its effect and its technique. */
  madeFrom?: string[];
  /** The render target to draw into, in place of the picture. */
  target?: string;
  /** What is cleared before it draws. The colour has four numbers from 0 to 1. */
  clear?: { colour?: number[]; depth?: boolean };
}

/** As large as the picture, times `scale`, and cleared to transparent black for each frame. */
export interface RenderTarget {
  name: string;
  scale: number;
  /** In pixels, in place of `scale`. */
  size?: [width: number, height: number];
  /** In a post-process technique, it starts each frame as the drawn scene. */
  holdsScene?: boolean;
  /** It keeps values outside 0 to 1. */
  isFloat?: boolean;
}

export type BlendFactor = 'zero' | 'one' | `${'' | 'one-minus-'}${'source' | 'destination'}-${'colour' | 'alpha'}`;
export type Comparison =
  'never' | 'less' | 'equal' | 'less-equal' | 'greater' | 'not-equal' | 'greater-equal' | 'always';

export type StencilOperation = 'keep' | 'zero' | 'replace' | 'invert' | `${'increment' | 'decrement'}${'' | '-wrap'}`;

export interface Blend {
  source: BlendFactor | 'source-alpha-saturate';
  destination: BlendFactor;
  /** `add` if absent. */
  operation?: 'add' | 'subtract' | 'reverse-subtract' | 'min' | 'max';
}

/** The alpha test and fog are not here, since they are code: see `fixed-function/finish.ts`. */
export interface RenderState {
  blend?: Blend;
  /** For alpha, where that differs from `blend`. */
  alphaBlend?: Blend;
  /** Red, green, blue and alpha. All are written if absent. */
  colourMask?: boolean[];
  /** As OpenGL's polygon offset: what is negative comes nearer, and `constant` counts the smallest steps of depth. */
  depthBias?: { constant: number; slope: number };
  stencil?: {
    test: Comparison;
    reference: number;
    readMask: number;
    writeMask: number;
    onFail: StencilOperation;
    onDepthFail: StencilOperation;
    onPass: StencilOperation;
  };
  depthTest: Comparison;
  writesDepth: boolean;
  /** Of the model's own faces, whichever way the dialect winds them. */
  cull: 'back' | 'front' | 'none';
  isWireframe: boolean;
}

export const OPAQUE: RenderState = { depthTest: 'less-equal', writesDepth: true, cull: 'back', isWireframe: false };

export interface Choice {
  name: string;
  label: string;
  options: string[];
  taken: string;
  /** Why this one was taken, when it is a guess. */
  reason?: string;
}

/** Its name is the one that `--set` and `--map` use. */
export type Parameter = NumberParameter | TextureParameter;

export interface NumberParameter {
  kind: 'numbers';
  name: string;
  /** How many numbers it has. A matrix is listed row by row, and an array item after item. */
  size: number;
  /** Its value until the user sets one. What is too short is filled up with zeros. */
  source: Source;
  /** Without it, the window shows no control. */
  control?: Control;
  /** The numbers that no file sets, as its game would have. Only these may be guessed. */
  unset?: 'all' | number[];
  /** Values to guess only if nothing else helps. */
  lastResorts?: number[];
}

export function numberParameter(name: string, size: number, source: Source, control?: Control): NumberParameter {
  return { kind: 'numbers', name, size, source, control };
}

export type Source =
  | number[]
  | { transform: Transform; inverse?: boolean; transposed?: boolean }
  /** `space` carries a position or a direction out of world space. */
  | { scene: SceneValue; space?: 'object' | 'view' }
  /** Width, height, and one over each, of the texture parameter of this name. */
  | { sizeOf: string }
  | { lanes: Formula[] };

/** As 4 x 4 matrices for column vectors, `M * v`, listed row by row. A smaller uniform takes the top left. */
export type Transform = 'world' | 'view' | 'projection' | 'worldView' | 'viewProjection' | 'worldViewProjection';

/**
 * Four numbers each, in world space and model units. A scalar fills all four. Colours are as typed, over 255.
 * `nearSide` and `farSide` are the model's distances from the camera when it is framed. An author can name these.
 */
export const SCENE_VALUES = [
  'time',
  'radius',
  'nearSide',
  'farSide',
  'cameraPosition',
  'cameraDirection',
  'toLight',
  'lightDirection',
  'lightPosition',
  'lightColour',
  'ambientColour',
  'specularColour',
  'diffuseColour',
  'primaryColour',
  'secondaryColour',
  // Width, height, and one over each.
  'viewportSize',
] as const;
/** What only an engine's own names ask for. The field of view is from top to bottom, in radians. */
type CameraValue = 'cameraUp' | 'cameraRight' | 'nearClip' | 'farClip' | 'fieldOfView';
export type SceneValue = (typeof SCENE_VALUES)[number] | CameraValue;

/**
 * A number; one number of an earlier parameter, or of any source; or arithmetic.
 * `fmod` keeps the sign of its first operand, `fract` is never negative, and `<` gives 1 or 0.
 */
export type Formula =
  | number
  | { parameter: string; lane: number }
  | { of: Source; lane: number }
  | ['+' | '-' | '*' | '/' | '<' | 'fmod', Formula, Formula]
  | ['sin' | 'cos' | 'tan' | 'fract' | 'abs' | 'sqrt', Formula];

export const laneOf = (of: Source, lane = 0): Formula => ({ of, lane });
export const sceneLane = (scene: SceneValue, lane = 0): Formula => laneOf({ scene }, lane);
export const sumOf = (terms: Formula[]): Formula => terms.reduce((total, term) => ['+', total, term]);

/** In seconds. */
export const TIME = sceneLane('time');

/** What a frame is said to last, since no effect depends on the real rate. */
export const FRAME_SECONDS = 1 / 60;

export const WHITE = [1, 1, 1, 1];
export const MIRROR_Z = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1];
export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export interface Control {
  label: string;
  /** `bits` shows the first number as 16 toggles. */
  widget: 'slider' | 'colour' | 'vector' | 'switch' | 'bits';
  /** For a slider. With `inRadii` they are multiples of the model's radius. */
  min?: number;
  max?: number;
  step?: number;
  inRadii?: boolean;
  /** It takes no fractions. */
  isWhole?: boolean;
}

export interface TextureFile {
  asked: string;
  found: string | null;
}

export interface TextureParameter {
  kind: 'texture';
  name: string;
  /** An earlier parameter that this only samples in another way, so that one choice of image fills both. */
  sameImageAs?: string;
  /** The first of these that there is fills it, after the user's own choice. Else it gets a stand-in for its slot. */
  target?: string;
  /** For a cube or a volume sampler, a DDS file of that kind. */
  file?: TextureFile;
  /** A cube map's six: +X, -X, +Y, -Y, +Z, -Z. */
  faces?: TextureFile[];
  /** Shown in turn, all of them in `seconds`. */
  frames?: { files: TextureFile[]; seconds: number };
  slot: Slot;
  /** A colour or a row of them, from 0 to 1, in place of the slot's stand-in. */
  standIn?: number[];
  /** It is no picture, so the model's maps never fill it. */
  isData?: boolean;
  wrap: [u: Wrap | 'border', v: Wrap | 'border'];
  /** From 0 to 1. Transparent black if absent. */
  borderColour?: number[];
  filter: 'nearest' | 'linear';
  hasMipmaps: boolean;
}

/** A part of a file that errors keep from being drawn, so that another takes its place. */
export interface Failure {
  /** From the outside in, such as a material, its technique, a pass and its programs. It may stop at any of them. */
  path: string[];
  diagnostics: Diagnostic[];
}

/** What a file gave. An effect with errors is not among `effects`. */
export interface EffectFile {
  effects: Effect[];
  /** Of all that it holds, where a dialect has read `only` one. */
  names?: string[];
  failures?: Failure[];
  diagnostics: Diagnostic[];
}

/** A dialect's view of the disk. All that it reads or looks for is watched. */
export interface EffectContext extends SearchScope {
  /** By name: the options that the user has taken. */
  choices: Record<string, string>;
  /** A dialect may then stop at the effect of this name, or without one at the first that can be drawn. */
  only?: { name?: string };
}

/** It reports faults in the user's files as diagnostics, or throws an InputError. */
export type EffectReader = (bytes: Uint8Array, context: EffectContext) => EffectFile;

/** The first, unless one has this name. */
export function techniqueOf({ techniques }: Effect, wanted?: string): Technique {
  return techniques.find(({ name }) => name === wanted) ?? techniques[0];
}
