import { InputError, type Place } from '../diagnostic.ts';
import type { Pieces } from '../files/file-source.ts';
import { TextFile } from './text-file.ts';

const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
/** How C runtimes print what is not a number: `-1.#IND`, `1.#QNAN0`, `-nan(ind)`, `inf`. */
const NOT_FINITE = /^[+-]?(1[.,]#[a-z]+\d*|nan(\(\w*\))?|inf(inity)?)$/i;

/** NaN for the C spellings of it, undefined for what is no number at all. A comma counts as a decimal point. */
export function parseNumber(word: string): number | undefined {
  if (DECIMAL.test(word)) return Number(word.includes(',') ? word.replace(',', '.') : word);
  return NOT_FINITE.test(word) ? NaN : undefined;
}

/** A cursor over a large text. Lines are counted only for messages. */
export abstract class Scanner {
  readonly text: TextFile;
  at: number;
  protected abstract readonly wordEnd: RegExp;

  constructor(bytes: Pieces, file: string) {
    this.text = new TextFile(bytes, file);
    this.at = this.text.start;
  }

  /** Moves to the next value and returns its first character. */
  abstract skipSpace(): number;

  peek(at = this.at): number {
    return this.text.peek(at);
  }

  /** Moves to the next character that `pattern` matches, and returns it. */
  skipTo(pattern: RegExp): number {
    this.at = this.text.find(pattern, this.at);
    return this.text.peek(this.at);
  }

  /** The same, but returns what it passed. */
  readTo(pattern: RegExp): string {
    const start = this.at;
    this.at = this.text.find(pattern, start);
    return this.text.slice(start, this.at);
  }

  word(): string {
    this.skipSpace();
    return this.readTo(this.wordEnd);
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

  place(offset: number): Required<Place> {
    return this.text.place(offset);
  }

  error(message: string, offset = this.at): InputError {
    return new InputError(message, this.place(offset));
  }

  /** The error for a file that stops too soon, placed on its last line. */
  cutShort(what: string): InputError {
    return this.error(`the file is cut short: it ends ${what}`, this.text.trimmedEnd());
  }

  unexpected(wanted: string): InputError {
    const start = this.at;
    const found = this.word().slice(0, 24);
    if (this.at >= this.text.trimmedEnd()) return this.cutShort(`where ${wanted} should be`);
    if (found !== '') return this.error(`expected ${wanted}, but found "${found}"`, start);
    return this.error(`${wanted} is missing`, this.text.trimmedEnd(start));
  }
}
