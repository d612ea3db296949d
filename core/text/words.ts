import { InputError } from '../diagnostic.ts';
import { enforceLimit, LIMITS } from '../limits.ts';
import { parseNumber } from './scanner.ts';
import { decodeText, TextFile } from './text-file.ts';

const SPACE = 32;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
/** Setting this bit makes a letter lower case. */
const LOWER_CASE = 0x20;
/** These powers of ten are exact, as a safe integer is, so their quotient is rounded rightly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const NO_BREAK_SPACE = '\u00a0';

type ErrorAt = (message: string, offset: number) => InputError;

const encoder = new TextEncoder();
/** Making an array takes longer than reading a few numbers, so short texts share this one. */
const SCRATCH = new Uint8Array(4096);

/** A cursor over the words between blanks. It works on bytes, which is far quicker than splitting a string. */
export class Words {
  at = 0;
  private readonly separator: number;

  /** `separator` parts words as a blank does. */
  constructor(
    readonly bytes: Uint8Array,
    private readonly errorAt: ErrorAt,
    separator = ' ',
  ) {
    this.separator = separator.charCodeAt(0);
  }

  /** Moves to the next word, if there is one. */
  hasMore(): boolean {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && this.isGap(bytes[at])) at++;
    this.at = at;
    return at < bytes.length;
  }

  /** Moves past `keyword`, which is in lower case, if the text goes on with it in any case. */
  takes(keyword: string): boolean {
    const { bytes, at } = this;
    for (let letter = 0; letter < keyword.length; letter++) {
      if ((bytes[at + letter] | LOWER_CASE) !== keyword.charCodeAt(letter)) return false;
    }
    this.at += keyword.length;
    return true;
  }

  skipWord(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && !this.isGap(bytes[at])) at++;
    this.at = at;
  }

  /** Reads the word at the cursor. A comma in it is a decimal point, and the C spellings of NaN give NaN. */
  number(): number {
    const { bytes, at: start } = this;
    const first = bytes[start] === MINUS ? start + 1 : start;
    let at = first;
    let whole = 0;
    let point = -1;
    for (; at < bytes.length; at++) {
      const code = bytes[at];
      if (code >= ZERO && code <= ZERO + 9) whole = 10 * whole + (code - ZERO);
      else if (this.isGap(code)) break;
      else if (point < 0 && (code === POINT || code === COMMA)) point = at;
      else return this.rareNumber();
    }
    const decimals = point < 0 ? 0 : at - point - 1;
    const hasDigits = at - first > (point < 0 ? 0 : 1);
    if (!hasDigits || whole > Number.MAX_SAFE_INTEGER || decimals >= POWERS_OF_TEN.length) return this.rareNumber();
    this.at = at;
    return whole / (first > start ? -POWERS_OF_TEN[decimals] : POWERS_OF_TEN[decimals]);
  }

  /** Reads until `numbers` is full or the text ends, and returns how many there were. */
  readNumbers(numbers: Float64Array): number {
    let count = 0;
    while (count < numbers.length && this.hasMore()) numbers[count++] = this.number();
    return count;
  }

  error(message: string): InputError {
    return this.errorAt(message, this.at);
  }

  /** Placed on the last line. */
  cutShort(how: string): InputError {
    return this.errorAt(`the file is cut short: ${how}`, this.bytes.findLastIndex((code) => code > SPACE) + 1);
  }

  private rareNumber(): number {
    const start = this.at;
    this.skipWord();
    const word = decodeText(this.bytes.subarray(start, this.at));
    const value = Number(word.replace(',', '.'));
    if (!Number.isNaN(value) || parseNumber(word) !== undefined) return value;
    throw this.errorAt(`expected a number, but found "${word.slice(0, 24)}"`, start);
  }

  private isGap(code: number): boolean {
    return code <= SPACE || code === this.separator;
  }
}

export function numbersIn(text: string, errorAt: ErrorAt, separator?: string): Float64Array {
  const numbers = new Float64Array((text.length + 1) >> 1);
  const room = text.length <= SCRATCH.length ? SCRATCH.subarray(0, text.length) : undefined;
  return numbers.slice(0, new Words(bytesOf(text, room), errorAt, separator).readNumbers(numbers));
}

export function wordsOfFile(source: Uint8Array, file: string): Words {
  enforceLimit(LIMITS.textBytes, source.length);
  const bytes = isAscii(source) ? source : bytesOf(decodeText(source));
  return new Words(bytes, (message, offset) => new InputError(message, new TextFile(bytes, file).place(offset)));
}

/** Looks at eight bytes at a time. */
function isAscii(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = bytes.length & ~7;
  let seen = bytes.subarray(end).reduce((bits, code) => bits | code, 0);
  for (let at = 0; at < end; at += 8) seen |= view.getInt32(at, true) | view.getInt32(at + 4, true);
  return (seen & 0x80808080) === 0;
}

/** `encode` measures the text first, which takes longer than copying it. */
function bytesOf(text: string, room: Uint8Array = new Uint8Array(text.length)): Uint8Array {
  const isPlain = encoder.encodeInto(text, room).read === text.length;
  return isPlain ? room : encoder.encode(text.replaceAll(NO_BREAK_SPACE, ' '));
}

/** The offset just after the first `ascii` in the bytes, or -1. */
export function offsetAfter(bytes: Uint8Array, ascii: string): number {
  const wanted = encoder.encode(ascii);
  for (let at = bytes.indexOf(wanted[0]); at >= 0; at = bytes.indexOf(wanted[0], at + 1)) {
    if (wanted.every((code, letter) => bytes[at + letter] === code)) return at + wanted.length;
  }
  return -1;
}
