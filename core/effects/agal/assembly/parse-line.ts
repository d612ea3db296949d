import { countOf, type Diagnostic, InputError, type Place, warning } from '../../../diagnostic.ts';
import { stopRunaway } from '../../../shaders/runaway.ts';
import { EFFECT_LIMITS } from '../../limits.ts';
import { attempt } from '../../problems.ts';
import type { Instruction, Operand } from './instruction.ts';
import { opcodeNamed } from './opcodes.ts';
import { ALL_LANES, type Bank, bankNamed, LANE_LETTERS } from './registers.ts';
import { withFlag } from './sampler-flags.ts';

/** A line of AGAL, which may have been pieced together from several places in its file. */
export interface Line {
  text: string;
  placeAt(offset: number): Place;
}

/** What lies beyond is not read. */
export const LONGEST_LINE = 2000;

const OPERAND = /(?<![\w.])([a-z]+)(\d*)(?:\[([^\]]*)\])?(?:\.([a-z]*))?(?!\w)|[^\s,\w]|\w+/gi;
const INDEX = /^\s*([a-z]+)(\d*)\.([xyzw])\s*(?:\+\s*(\d+))?\s*$/;
const BIAS_STEPS = 8;

const lanesIn = (letters: string): number[] => letters.split('').map((letter) => LANE_LETTERS.indexOf(letter));

function bankOf(name: string, place: Place): Bank {
  const bank = bankNamed(name);
  if (bank) return bank;
  const hint = bankNamed(name.toLowerCase()) ? ': registers are written in lower case' : '';
  throw new InputError(`there is no register called ${name}${hint}`, place);
}

function parseIndex(text: string, place: Place): Pick<Operand, 'number' | 'index'> {
  const match = INDEX.exec(text);
  if (!match) throw new InputError('an indirect read is written like vc[va1.x+4]', place);
  const [, name, number, letter, offset = '0'] = match;
  if (Number(offset) > 255) throw new InputError('the offset of an indirect read is at most 255', place);
  const index = { bank: bankOf(name, place), number: Number(number), lane: LANE_LETTERS.indexOf(letter) };
  return { number: Number(offset), index };
}

function parseOperands(line: Line, from: number, to: number, hasDestination: boolean, found: Diagnostic[]): Operand[] {
  const operands: Operand[] = [];
  for (const match of line.text.slice(from, to).matchAll(OPERAND)) {
    const [text, name, number, index, letters = ''] = match;
    const place = line.placeAt(from + match.index);
    if (/^\d/.test(text)) throw new InputError('AGAL has no literal numbers: put it in a constant register', place);
    // Every register's name starts with one of these letters, and the assembler looks for nothing else.
    if (!name || !/[vofi]/i.test(text)) {
      const effect = text === '-' ? ', so nothing is negated: use neg' : '';
      found.push(warning(`the assembler drops this "${text}"${effect}`, place));
      continue;
    }
    const kept = /^[xyzw]{0,4}/.exec(letters)?.[0] ?? '';
    if (kept !== letters) {
      const read = kept ? `.${kept}` : 'the whole register';
      found.push(warning(`the assembler takes .${letters} for ${read}: lanes are up to four of x, y, z and w`, place));
    }
    const written = kept ? lanesIn(kept) : ALL_LANES;
    const lanes =
      hasDestination && operands.length === 0
        ? ALL_LANES.filter((lane) => written.includes(lane))
        : ALL_LANES.map((at) => written[Math.min(at, written.length - 1)]);
    const register = index === undefined ? { number: Number(number) } : parseIndex(index, place);
    operands.push({ bank: bankOf(name, place), ...register, lanes, place });
  }
  return operands;
}

function parseSampling(line: Line, from: number, to: number, found: Diagnostic[]): Instruction['sampling'] {
  const sampling = { flags: 0, bias: 0 };
  for (const { 0: word, index } of line.text.slice(from, to).matchAll(/[\w.+-]+/g)) {
    const place = line.placeAt(from + index);
    const flags = withFlag(sampling.flags, word);
    const bias = Math.trunc(Number(word) * BIAS_STEPS);
    if (flags !== undefined) sampling.flags = flags;
    else if (bias < -128 || bias > 127) throw new InputError('a mip bias runs from -16 to 15.875', place);
    // To the assembler every other word is a bias, and one that is no number is 0.
    else sampling.bias = bias || 0;
    if (flags === undefined && Number.isNaN(bias)) {
      found.push(warning(`the assembler drops "${word}", which is no sampler flag`, place));
    }
  }
  return sampling;
}

/** Gives nothing for a blank line, a comment, a line that the assembler skips, or one with an error. */
export function parseLine(line: Line, found: Diagnostic[]): Instruction | undefined {
  const code = line.text.split('//')[0];
  const start = code.search(/\S/);
  if (start < 0) return undefined;
  const place = line.placeAt(start);
  stopRunaway(EFFECT_LIMITS.agalProblems, found.length, place);
  const word = /^\w*/.exec(code.slice(start))?.[0] ?? '';
  const opcode = opcodeNamed(word);
  if (!opcode) {
    const cause = opcodeNamed(word.toLowerCase()) ? 'opcodes are written in lower case' : 'it starts with no opcode';
    found.push(warning(`the assembler skips this line: ${cause}`, place));
    return undefined;
  }
  return attempt(place.file, found, () => {
    const flagsAt = /<.*>/.exec(code)?.index ?? code.length;
    const operands = parseOperands(line, start + word.length, flagsAt, opcode.hasDestination, found);
    const wanted = opcode.sources + Number(opcode.hasDestination);
    if (operands.length !== wanted) {
      throw new InputError(`${word} takes ${countOf(wanted, 'operand')}, and has ${operands.length}`, place);
    }
    const destination = opcode.hasDestination ? operands.shift() : undefined;
    const sampling = word === 'tex' ? parseSampling(line, flagsAt, code.length, found) : undefined;
    if (!sampling && flagsAt < code.length) {
      found.push(warning('the assembler drops sampler flags, except after tex', line.placeAt(flagsAt)));
    }
    return { opcode, destination, sources: operands, sampling, place };
  });
}

export const mipLevelsOf = (bias: number): number => bias / BIAS_STEPS;
