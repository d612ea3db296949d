import type { Diagnostic } from '../../diagnostic.ts';
import type { SourceText } from '../program.ts';

/** A whole file, or what stands between the braces of `asm { }` with its line breaks. */
export interface AssemblyText extends SourceText {
  /** The line of `file` on which `text` starts. 1 if absent. */
  line?: number;
}

/** What the host has set for a texture stage, which shader model 1 does not say itself. */
export interface StageSetup {
  /** Flat if absent, except for the instructions that look along a vector, which take a cube. */
  shape?: '2d' | 'cube' | 'volume';
  /** Before ps.1.4, `tex` divides by the last coordinate. */
  isProjected?: boolean;
}

/** The `sourceName` of each stage's constant registers: one `float4` array, from c0 to the last that may be read. */
export const CONSTANT_BANKS = { vertex: 'vertexConstants', fragment: 'pixelConstants' } as const;

/**
 * Beside the bank, the HLSL's uniforms are the samplers `stageN`, whose `unit` is N, and for bump mapping
 * `float4 bumpMatrixN` (00, 01, 10, 11) and `float2 bumpLuminanceN` (scale, offset).
 */
export interface Translation {
  /** Absent when the version is missing or refused. */
  stage?: keyof typeof CONSTANT_BANKS;
  /** For `compileProgram`, with the entry point `main`. Absent when there are errors. */
  hlsl?: SourceText;
  /** The constant registers that are read by number and have no `def`: the host must fill them. */
  constants: number[];
  /** The texture stages that are read. */
  samplers: number[];
  diagnostics: Diagnostic[];
}
