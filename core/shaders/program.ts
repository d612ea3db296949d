import type { Place } from '../diagnostic.ts';
import type { AttributeName } from './conventions.ts';

/** In the order in which they run, which is also that of their codes in AGAL bytecode. */
export const STAGE_NAMES = ['vertex', 'fragment'] as const;
export type StageName = (typeof STAGE_NAMES)[number];

export interface SourceText {
  file: string;
  text: string;
}

/** A whole `#version 300 es` file. */
export interface GeneratedShader {
  text: string;
  /** By line, from 0: the author's line that it came from. */
  origins: (Place | null)[];
}

export type UniformType = 'float' | 'int' | 'uint' | 'bool' | 'sampler2D' | 'samplerCube' | 'sampler3D';

/** A plain uniform. Blocks and structs are taken apart into these, and the two stages share one of the same name. */
export interface Uniform {
  /** In the generated GLSL. */
  name: string;
  type: UniformType;
  /** As the author sees it. A vector has one row. */
  rows: number;
  columns: number;
  /** Set for an array. */
  count?: number;
  /** The GPU must be given a matrix row by row, and not column by column. */
  listsRows?: boolean;
  /** It stands among the arguments of a texture lookup. */
  isCoordinate?: boolean;
  /** It goes into the step of a loop. */
  isStep?: boolean;
}

export const isSampler = ({ type }: Uniform): boolean => type.startsWith('sampler');

/** Two stages that link. */
export interface Program<Declared extends Uniform = Uniform> {
  vertex: GeneratedShader;
  fragment: GeneratedShader;
  uniforms: Declared[];
  /** What it reads of the model. */
  attributes: AttributeName[];
  /** Its vertex stage has `mul(v, M)` or `v * M` more often than the other way round. */
  usesRowVectors?: boolean;
  /** The names and semantics of all that its vertex stage divides the model's position by. */
  positionDivisors?: string[];
  /** Its fragment stage tests the colour of a texel for equality. */
  comparesColours?: boolean;
  /** Its fragment stage takes `COLOR0`, and its vertex stage the vertices' colours. */
  passesColour?: boolean;
  /** It has a loop with no fixed end. */
  hasOpenLoop?: boolean;
}

/** What an author's source says about a uniform, from which a dialect decides how to bind it. */
export interface DeclaredUniform extends Uniform {
  /** As written. A struct's member is `light.colour`, and a block's is its bare name. */
  sourceName: string;
  place: Place;
  /** A matrix is listed row by row. */
  initial?: number[];
  /** Upper case. */
  semantic?: string;
  /** The number in `register(s2)`, `TEXUNIT2` or `binding = 2`. */
  unit?: number;
  annotations?: Record<string, string | number[]>;
  isInVertex?: boolean;
  /** The code turns it round, other than to reflect it. */
  isNegated?: boolean;
}
