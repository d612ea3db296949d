import type { Place } from '../../../diagnostic.ts';
import type { StageName } from '../../../shaders/program.ts';
import type { Opcode } from './opcodes.ts';
import { ALL_LANES, type Register } from './registers.ts';
import { flagOf } from './sampler-flags.ts';

export interface Operand extends Register {
  /** A destination's mask, in order, or the four lanes of a source's swizzle. */
  lanes: number[];
  /** For `vc[va1.x+4]`, whose `number` is the 4. */
  index?: Register & { lane: number };
  place: Place;
}

export interface Instruction {
  opcode: Opcode;
  destination?: Operand;
  sources: Operand[];
  /** For `tex`. The bias is in eighths of a mip level. */
  sampling?: { flags: number; bias: number };
  place: Place;
}

export interface Shader {
  stage: StageName;
  version: number;
  instructions: Instruction[];
}

export type ShaderPair = Record<StageName, Shader>;

export function operandsOf({ destination, sources }: Instruction): Operand[] {
  return destination ? [destination, ...sources] : sources;
}

/** How many lanes of each source go into every lane of the result. Undefined when it works lane by lane. */
export function widthOf({ opcode, sampling }: Instruction): number | undefined {
  if (!sampling) return opcode.width;
  return flagOf(sampling.flags, 'dimension') === '2d' ? 2 : 3;
}

/** The lanes of a source's register that matter to the result. */
export function lanesRead(instruction: Instruction, source: Operand): number[] {
  const width = widthOf(instruction);
  return width ? source.lanes.slice(0, width) : (instruction.destination?.lanes ?? []).map((at) => source.lanes[at]);
}

/** 0 for a plain source, and 0 to 2 or 3 for a matrix: how far each register that it reads is past the one it names. */
export function rowsRead({ opcode, sources }: Instruction, source: Operand): number[] {
  return ALL_LANES.slice(0, source === sources[1] ? (opcode.rows ?? 1) : 1);
}
