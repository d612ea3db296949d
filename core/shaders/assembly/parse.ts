import { errorOf, type Diagnostic, type Place } from '../../diagnostic.ts';
import { LINE_END } from '../preprocessor/tokens.ts';
import { OPCODES } from './opcodes.ts';
import type { AssemblyText } from './translation.ts';

export interface Register {
  kind: 'register';
  text: string;
  /** Its letters, in lower case. */
  file: string;
  number: number;
  /** What is added to the number, as written: `a0.x`, if it is right. */
  indexes: string[];
  sign: '' | '-' | '1-';
  modifier?: string;
  /** The swizzle or write mask, as written. */
  lanes?: string;
}

export type Operand = Register | { kind: 'number'; text: string; value: number } | { kind: 'unknown'; text: string };

/** As written, whether or not any profile has it. */
export interface Instruction {
  name: string;
  /** What follows the name after each `_`. */
  suffixes: string[];
  /** It has a `+`, and runs at the same time as the one before it. */
  isPaired: boolean;
  operands: Operand[];
  place: Place;
}

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?f?$/;
const REGISTER = /^(1-|-)?([a-z]+)(\d*)(?:\[([^\]]*)\])?(?:_([a-z\d]+))?(?:\.([a-z]+))?(?:_([a-z\d]+))?$/;
const COMMENT = /\/\*[^]*?(?:\*\/|$)|(?:;|\/\/)[^\n]*/g;

/** Line breaks mean nothing to Direct3D: the name of an instruction starts the next one. */
const NEXT_INSTRUCTION = new RegExp(
  String.raw`(?<=[^+ ]) (?=(?:\+ ?)?(?:${[...OPCODES.keys(), 'def', 'dcl', 'phase', 'nop'].join('|')})(?:_\w+)?(?: |$))`,
  'i',
);

function parseOperand(text: string): Operand {
  const lower = text.toLowerCase();
  if (NUMBER.test(lower)) return { kind: 'number', text, value: Number.parseFloat(lower) };
  const match: (string | undefined)[] | null = REGISTER.exec(lower);
  if (!match) return { kind: 'unknown', text };
  const [, sign, file = '', digits, index, modifier, lanes, lateModifier] = match;
  const terms = index?.split(/\+|(?=-)/) ?? [];
  const offsets = terms.filter((term) => /^-?\d+$/.test(term));
  return {
    kind: 'register',
    text,
    file,
    number: offsets.reduce((sum, term) => sum + Number(term), Number(digits)),
    indexes: terms.filter((term) => !/^-?\d+$/.test(term)),
    sign: sign === '-' || sign === '1-' ? sign : '',
    modifier: modifier ?? lateModifier,
    lanes,
  };
}

function parseInstruction(text: string, place: Place, diagnostics: Diagnostic[]): Instruction {
  const [word, ...rest] = text.replace(/^\+ ?/, '').split(' ');
  const [name, ...suffixes] = word.toLowerCase().split('_');
  const list = rest.join(' ').replace(/ ?([-+[,]) ?| (?=])/g, '$1');
  const groups = list ? list.split(',').map((group) => group.split(' ')) : [];
  for (const group of groups.filter(({ length }) => length > 1))
    diagnostics.push(errorOf(`a comma is missing between ${group[0]} and ${group[1]}`, place));
  return { name, suffixes, isPaired: text.startsWith('+'), operands: groups.flat().map(parseOperand), place };
}

/** The version is the first instruction. */
export function parseAssembly({ file, text, line = 1 }: AssemblyText, diagnostics: Diagnostic[]): Instruction[] {
  return text
    .split(LINE_END)
    .join('\n')
    .replace(COMMENT, (comment) => comment.replace(/[^\n]+/g, ' '))
    .replaceAll('\x1a', ' ')
    .split('\n')
    .flatMap((written, at) =>
      written
        .replace(/\s+/g, ' ')
        .trim()
        .split(NEXT_INSTRUCTION)
        .filter(Boolean)
        .map((part) => parseInstruction(part, { file, line: line + at }, diagnostics)),
    );
}

/** `rgb` as `xyz`. Undefined if a letter names no component. */
export function componentsOf(lanes: string): string | undefined {
  if (/^[xyzw]{1,4}$/.test(lanes)) return lanes;
  return /^[rgba]{1,4}$/.test(lanes) ? lanes.replace(/./g, (letter) => 'xyzw'['rgba'.indexOf(letter)]) : undefined;
}

export const nameOf = ({ file, number }: Register): string => file + number;

export const isRegister = (operand: Operand | undefined): operand is Register => operand?.kind === 'register';
