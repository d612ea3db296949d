import type { Diagnostic } from '../diagnostic.ts';
import type { Conventions } from './conventions.ts';
import type { DeclaredUniform, Program, SourceText } from './program.ts';

export interface StageRequest {
  source: SourceText;
  /** Cg is read as HLSL. */
  language: 'hlsl' | 'glsl';
  /** `main` if absent. */
  entry?: string;
  defines?: Record<string, string>;
}

export interface CompileRequest {
  vertex: StageRequest;
  fragment: StageRequest;
  conventions: Conventions;
  /** Finds what `#include` names in the file `from`. */
  include: (name: string, from: string) => SourceText | undefined;
}

export interface Compiled {
  /** Absent when there are errors. */
  program?: Program<DeclaredUniform>;
  diagnostics: Diagnostic[];
}
