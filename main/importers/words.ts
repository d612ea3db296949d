import { isAscii } from 'node:buffer';
import { InputError } from '../../core/diagnostic.ts';
import { enforceLimit, LIMITS } from '../../core/limits.ts';
import { LineCounter } from '../../core/text/line-counter.ts';
import { decodeText, parseNumber } from '../../core/text/scanner.ts';

const SPACE = 32;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
/** Setting this bit makes a letter lower case. */
const LOWER_CASE = 0x20;
/** These powers of ten are exact, as a safe integer is, so their quotient is rounded rightly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const encoder = new TextEncoder();

/** A cursor over the words between blanks. It works on bytes, which is far quicker than splitting a string. */
export class Words {
  at = 0;
  readonly bytes: Buffer;
  private readonly separator: number;

  /** `separator` parts words as a blank does. */
  constructor(bytes: Buffer, separator = ' ') {
    this.bytes = bytes;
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

  /** Reads the word at the cursor. A comma in it is a decimal point, and what is no number gives NaN. */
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

  protected rareNumber(): number {
    const start = this.at;
    this.skipWord();
    return Number(this.bytes.toString('utf8', start, this.at).replace(',', '.'));
  }

  private isGap(code: number): boolean {
    return code <= SPACE || code === this.separator;
  }
}

/** What is no number gives NaN. */
export function numbersIn(text: string, separator?: string): Float64Array {
  const words = new Words(bytesOf(text), separator);
  const numbers = new Float64Array((text.length + 1) >> 1);
  return numbers.slice(0, words.readNumbers(numbers));
}

/** `Buffer.from` measures the text first, which takes longer than copying it. */
function bytesOf(text: string): Buffer {
  const bytes = Buffer.allocUnsafe(text.length);
  return encoder.encodeInto(text, bytes).read === text.length ? bytes : Buffer.from(text);
}

/** The words of a whole file, where one that should be a number and is not is an error. */
export class FileWords extends Words {
  private readonly file: string;

  constructor(bytes: Uint8Array, file: string) {
    enforceLimit(LIMITS.textBytes, bytes.length);
    super(
      isAscii(bytes)
        ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
        : Buffer.from(decodeText(bytes).replaceAll('\u00a0', ' ')),
    );
    this.file = file;
  }

  error(message: string, offset = this.at): InputError {
    const before = this.bytes.toString('utf8', 0, offset);
    return new InputError(message, new LineCounter(before, this.file).place(before.length));
  }

  /** Placed on the last line. */
  cutShort(how: string): InputError {
    return this.error(`the file is cut short: ${how}`, this.bytes.findLastIndex((code) => code > SPACE) + 1);
  }

  protected override rareNumber(): number {
    const start = this.at;
    const value = super.rareNumber();
    if (!Number.isNaN(value)) return value;
    const word = this.bytes.toString('utf8', start, this.at);
    if (parseNumber(word) !== undefined) return NaN;
    throw this.error(`expected a number, but found "${word.slice(0, 24)}"`, start);
  }
}
