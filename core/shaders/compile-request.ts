import type { Diagnostic } from '../diagnostic.ts';
import type { Conventions } from './conventions.ts';
import type { DeclaredUniform, Program, SourceText } from './program.ts';
import type { DeclarationSyntax, ExpressionSyntax, Language } from './syntax/tree.ts';

export interface StageRequest {
  source: SourceText;
  /** Further modules of a GLSL program. */
  attached?: SourceText[];
  /** Cg is read as HLSL. */
  language: Language;
  /** `main` if absent. */
  entry?: string;
  defines?: Record<string, string>;
  /** By UV set: the numbers that an input gets in place of the model's, unless it has fewer lanes than `leastLanes`. */
  fixedUvs?: { sets: Record<number, number[] | undefined>; leastLanes: number };
  /** A fragment is kept only if its alpha, out of 255, stands in this relation to the reference. */
  alphaTest?: { operator: '<' | '<=' | '==' | '!=' | '>=' | '>'; reference: number };
  /** The name of a new `vec4` uniform. A fragment fades to that colour as the vertex stage's `FOG` falls from 1 to 0. */
  fogUniform?: string;
  /** The name of a new `vec4` uniform, with a width and a height. A vertex stage then gets the screen's corners in pixels. */
  pixelsUniform?: string;
  /** The name of a new `vec4` uniform. While its x is 1, a vertex stage gets another colour at each corner of the screen. */
  cornersUniform?: string;
  /** Each vertex input that only a game's own geometry has, such as a particle's size, becomes the uniform `vertex.NAME`. */
  takesGameData?: boolean;
  /** Of a fragment stage's several `COLORn` outputs, the one that is drawn. The first if absent. */
  colourOutput?: number;
  /** The source as parsed already, by a dialect that compiles many entry points of one file. */
  declarations?: DeclarationSyntax[];
  /** Values for the entry point's uniform parameters, in order. */
  given?: ExpressionSyntax[];
}

export interface CompileRequest {
  vertex: StageRequest;
  fragment: StageRequest;
  conventions: Conventions;
  /** Finds what `#include` names in the file `from`. It may throw an InputError that says why it cannot. */
  include: (name: string, from: string) => SourceText | undefined;
}

export interface Compiled {
  /** Absent when there are errors. */
  program?: Program<DeclaredUniform>;
  diagnostics: Diagnostic[];
}
