import { InputError, type Place } from '../../diagnostic.ts';
import type { SourceText } from '../program.ts';
import type { Allowance } from '../runaway.ts';

export interface Token extends Required<Place> {
  /** A `directive` is a whole line that is meant for the compiler, such as `#version 330`. */
  kind: 'name' | 'number' | 'string' | 'symbol' | 'directive' | 'end';
  text: string;
  /** What stands between it and the token before. */
  gap: '' | ' ' | '\n';
  /** The macro whose body it came from. Its place is then where that macro was used. */
  macro?: string;
  /** It named a macro inside that macro's own expansion, so it is never expanded. */
  isSpent?: boolean;
}

const PIECE =
  /([ \t\f\v\u00a0\ufeff]+|\/\/.*|\/\*)|(\n)|([A-Za-z_]\w*)|(\.?\d(?:[eEpP][+-]|[\w.])*)|("(?:[^"\\\n]|\\.){0,4096}"|'(?:[^'\\\n]|\\.){1,4}')|\.\.\.|<<=?|>>=?|\+\+|--|&&|\|\||\^\^|##|[-+*/%&|^<>=!]=|[^]/uy;

/** Converting a Windows file's line ends a second time gives each two carriage returns. */
export const LINE_END = /\r{0,2}\n|\r/;

const DOS_END_MARK = '\x1a';

export function placeOf({ file, line, column }: Place): Place {
  return { file, line, column };
}

export function errorAt(token: Token, message: string, code?: InputError['code']): InputError {
  return new InputError(token.macro ? `${message} (in the macro ${token.macro})` : message, placeOf(token), code);
}

/** Joins continued lines, and notes where each of the author's lines starts in the result. */
function splice(text: string): { joined: string; lineStarts: number[] } {
  const lineStarts: number[] = [];
  let joined = '';
  for (const line of text
    .replace(/^\ufeff/, '')
    .replaceAll(DOS_END_MARK, ' ')
    .split(LINE_END)) {
    lineStarts.push(joined.length);
    const trimmed = line.trimEnd();
    joined += trimmed.endsWith('\\') ? trimmed.slice(0, -1) : `${line}\n`;
  }
  return { joined, lineStarts };
}

function kindOf(piece: RegExpExecArray): Token['kind'] {
  if (piece[3]) return 'name';
  if (piece[4]) return 'number';
  return piece[5] ? 'string' : 'symbol';
}

/** Each token and each line is taken from `allowance`. */
export function tokenise({ file, text: whole }: SourceText, allowance?: Allowance): Token[] {
  const { joined, lineStarts } = splice(whole);
  allowance?.spend(lineStarts.length, { file });
  const tokens: Token[] = [];
  let gap: Token['gap'] = '\n';
  let line = 1;
  PIECE.lastIndex = 0;
  for (let match = PIECE.exec(joined); match; match = PIECE.exec(joined)) {
    while (lineStarts[line] <= match.index) line++;
    const column = match.index - lineStarts[line - 1] + 1;
    const text = match[0];
    if (text === '/*') {
      const end = joined.indexOf('*/', PIECE.lastIndex);
      if (end < 0) throw new InputError('this comment is never closed', { file, line, column });
      PIECE.lastIndex = end + 2;
    }
    if (match[1]) gap ||= ' ';
    else if (match[2]) gap = '\n';
    else {
      const token: Token = { kind: kindOf(match), text, gap, file, line, column, macro: undefined, isSpent: false };
      allowance?.spend(1, token);
      tokens.push(token);
      gap = '';
    }
  }
  return tokens;
}

/** Tokens as one line, spaced as they were written. */
export function spell(tokens: Token[]): string {
  return tokens.map((token, index) => (index > 0 && token.gap ? ' ' : '') + token.text).join('');
}

/** Text that reads back as the same tokens. */
export function toText(tokens: Token[]): string {
  const pieces = tokens.map((token, index) => {
    if (index === 0) return token.text;
    const before = tokens[index - 1];
    if (before.kind === 'directive') return `\n${token.text}`;
    PIECE.lastIndex = 0;
    const wouldFuse = !token.gap && PIECE.exec(before.text + token.text)?.[0] !== before.text;
    return (wouldFuse ? ' ' : token.gap) + token.text;
  });
  return `${pieces.join('')}\n`;
}
