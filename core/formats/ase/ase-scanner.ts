import { LIMITS, overLimit } from '../../limits.ts';
import { RowKernel } from '../../text/row-kernel.ts';
import { Scanner } from '../../text/scanner.ts';
import { END } from '../../text/text-file.ts';

export const STAR = 42;
export const QUOTE = 34;
export const OPEN = 123;
export const CLOSE = 125;

export const OBJECT_KEYWORDS: ReadonlySet<string> = new Set([
  'GEOMOBJECT',
  'HELPEROBJECT',
  'CAMERAOBJECT',
  'LIGHTOBJECT',
  'SHAPEOBJECT',
  'GROUP',
]);

/** Without an offset in the text, it points at its subject. */
export type WarnAt = (message: string, offset?: number) => void;

const NOT_BLANK = /[^\0- ]/g;
const KEYWORD_END = /[\0- *{}"]/g;
const MARK = /[*{}"]/g;
const STRING_END = /"/g;

/** The tokens of ASE: `*KEYWORD`, values, strings without escapes, and braces. Line ends mean nothing. */
export class AseScanner extends Scanner {
  /** Reads the rows of meshes. Each ends before the next star. */
  readonly kernel: RowKernel = new RowKernel(this, /[^](?=\*)/g);

  protected readonly wordEnd = /[\0- *{}]/g;

  skipSpace(): number {
    return this.skipTo(NOT_BLANK);
  }

  /** At a star. The result is upper case and has no star. */
  keyword(): string {
    this.at++;
    return this.readTo(KEYWORD_END).toUpperCase();
  }

  /** At a quote. */
  string(): string {
    const start = this.at++;
    const value = this.readTo(STRING_END);
    if (this.peek() === END) throw this.cutShort('inside a quoted name');
    if (/[\r\n]\s*\*/.test(value)) throw this.error('this name has no closing quote', start);
    this.at++;
    return value;
  }

  /** The values up to the next keyword or brace. Most are never asked for, so plain words are left as one text. */
  values(): string | string[] {
    const start = this.at;
    const words = this.readTo(MARK);
    if (this.peek() !== QUOTE) return words;
    this.at = start;
    const values: string[] = [];
    for (let code; (code = this.skipSpace()) !== STAR && code !== OPEN && code !== CLOSE && code !== END;) {
      values.push(code === QUOTE ? this.string() : this.word());
    }
    return values;
  }

  /** Moves to the next keyword or brace, and returns its first character. */
  private skipValues(): number {
    while (this.skipTo(MARK) === QUOTE) this.string();
    return this.peek();
  }

  /** At an opening brace, `depth` blocks deep. */
  skipBlock(keyword: string, depth: number): void {
    const start = this.at;
    let open = 0;
    do {
      const code = this.skipValues();
      if (code === END) throw this.unclosed(keyword, start);
      if (code === OPEN) this.checkDepth(depth + ++open);
      if (code === CLOSE) open--;
      this.at++;
    } while (open > 0);
  }

  checkDepth(depth: number): void {
    if (depth > LIMITS.nesting.most) throw this.error(overLimit(LIMITS.nesting));
  }

  unclosed(keyword: string, offset: number): Error {
    return this.cutShort(`inside the *${keyword} of line ${this.place(offset).line}`);
  }
}
