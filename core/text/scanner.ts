import { utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { InputError } from '../diagnostic.ts';
import { LineCounter } from './line-counter.ts';

/** UTF-8, or UTF-16 with a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const mark = bytes.subarray(0, 3).join();
  if (/^(255,254|254,255)/.test(mark)) return new TextDecoder(bytes[0] === 255 ? 'utf-16le' : 'utf-16be').decode(bytes);
  return utf8toStringLoose((mark === '239,187,191' ? bytes.subarray(3) : bytes) as Uint8Array<ArrayBuffer>);
}

const SPACE = 32;
const NO_BREAK_SPACE = 0xa0;
/** What `peek` gives past the last character. */
export const END = -1;

const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
/** How C runtimes print what is not a number: `-1.#IND`, `1.#QNAN0`, `-nan(ind)`, `inf`. */
const NOT_FINITE = /^[+-]?(1[.,]#[a-z]+\d*|nan(\(\w*\))?|inf(inity)?)$/i;

/** NaN for the C spellings of it, undefined for what is no number at all. A comma counts as a decimal point. */
export function parseNumber(word: string): number | undefined {
  if (DECIMAL.test(word)) return Number(word.includes(',') ? word.replace(',', '.') : word);
  return NOT_FINITE.test(word) ? NaN : undefined;
}

export function isBlank(code: number): boolean {
  return (code <= SPACE && code !== END) || code === NO_BREAK_SPACE;
}

/** A cursor over a large text. Lines are counted only for messages. */
export abstract class Scanner extends LineCounter {
  at = 0;

  /** Moves to the next value and returns its first character. */
  abstract skipSpace(): number;
  protected abstract endsWord(code: number): boolean;

  peek(at = this.at): number {
    return at < this.text.length ? this.text.charCodeAt(at) : END;
  }

  word(): string {
    this.skipSpace();
    const start = this.at;
    while (!this.endsWord(this.peek())) this.at++;
    return this.text.slice(start, this.at);
  }

  /** Any spelling of a number. The row kernel reads plain decimals itself, and asks here for the rest. */
  number(): number {
    this.skipSpace();
    const start = this.at;
    const value = parseNumber(this.word());
    if (value !== undefined) return value;
    this.at = start;
    throw this.unexpected('a number');
  }

  error(message: string, offset = this.at): InputError {
    return new InputError(message, this.place(offset));
  }

  /** The error for a file that stops too soon, placed on its last line. */
  cutShort(what: string): InputError {
    return this.error(`the file is cut short: it ends ${what}`, this.text.trimEnd().length);
  }

  unexpected(wanted: string): InputError {
    const start = this.at;
    const found = this.word().slice(0, 24);
    if (this.text.slice(this.at).trim() === '') return this.cutShort(`where ${wanted} should be`);
    if (found !== '') return this.error(`expected ${wanted}, but found "${found}"`, start);
    return this.error(`${wanted} is missing`, this.text.slice(0, start).trimEnd().length);
  }
}
