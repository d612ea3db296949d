import { LIMITS, overLimit } from '../../limits.ts';
import { RowKernel } from '../../text/row-kernel.ts';
import { END, isBlank, Scanner } from '../../text/scanner.ts';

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

/** Up to a blank, a star, a brace or a quote. */
const KEYWORD = /[!#-)+-z|~-\x9f\xa1-\uffff]*/y;

/** The tokens of ASE: `*KEYWORD`, values, strings without escapes, and braces. Line ends mean nothing. */
export class AseScanner extends Scanner {
  /** Reads the rows of meshes. Each ends before the next star. */
  readonly kernel: RowKernel = new RowKernel(this, /[^](?=\*)/g);

  skipSpace(): number {
    let at = this.at;
    let code = this.peek(at);
    while (isBlank(code)) code = this.peek(++at);
    this.at = at;
    return code;
  }

  protected endsWord(code: number): boolean {
    return isBlank(code) || code === STAR || code === OPEN || code === CLOSE || code === END;
  }

  /** At a star. The result is upper case and has no star. */
  keyword(): string {
    const start = this.at + 1;
    KEYWORD.lastIndex = start;
    KEYWORD.test(this.text);
    this.at = KEYWORD.lastIndex;
    return this.text.slice(start, this.at).toUpperCase();
  }

  /** At a quote. */
  string(): string {
    const start = this.at;
    const end = this.text.indexOf('"', start + 1);
    if (end < 0) throw this.cutShort('inside a quoted name');
    const value = this.text.slice(start + 1, end);
    if (/[\r\n]\s*\*/.test(value)) throw this.error('this name has no closing quote', start);
    this.at = end + 1;
    return value;
  }

  /** Moves to the next keyword or brace, and returns its first character. */
  skipValues(): number {
    for (let at = this.at; ; at++) {
      const code = this.peek(at);
      if (code !== STAR && code !== OPEN && code !== CLOSE && code !== END && code !== QUOTE) continue;
      this.at = at;
      if (code !== QUOTE) return code;
      this.string();
      at = this.at - 1;
    }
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
