import { type Instruction, type Operand, operandsOf, type Shader } from './instruction.ts';
import { mipLevelsOf } from './parse-line.ts';
import { LANE_LETTERS, lettersOf, nameOf } from './registers.ts';
import { wordsOf } from './sampler-flags.ts';

function formatOperand(operand: Operand): string {
  const { bank, number, index, lanes } = operand;
  const offset = number > 0 ? `+${number}` : '';
  const name = index ? `${bank.names[0]}[${nameOf(index)}.${LANE_LETTERS[index.lane]}${offset}]` : nameOf(operand);
  const letters = lettersOf(lanes);
  return letters === LANE_LETTERS ? name : `${name}.${letters.replace(/(.)\1+$/, '$1')}`;
}

export function formatInstruction(instruction: Instruction): string {
  const { opcode, sampling } = instruction;
  const operands = operandsOf(instruction).map(formatOperand).join(', ');
  const flags = sampling && [...wordsOf(sampling.flags), ...(sampling.bias ? [mipLevelsOf(sampling.bias)] : [])];
  return `${opcode.name} ${operands}${flags ? ` <${flags.join(',')}>` : ''}`.trim();
}

/** A line for its header and one for each instruction. They assemble to the same bytes. */
export function disassemble({ stage, version, instructions }: Shader): string[] {
  return [`// @${stage} ${version}`, ...instructions.map(formatInstruction)];
}
