import { LINE_FEED, RETURN } from '../../text/line-counter.ts';
import { Scanner } from '../../text/scanner.ts';
import { decodeText, END } from '../../text/text-file.ts';

const SPACE = 32;
const HASH = 35;
const BACKSLASH = 92;
const LINE_END = /[\r\n]/g;
const HEADING_BYTES = 1024;

export interface Name {
  name: string;
  /** Names in a Windows code page may all show as the same run of U+FFFD. This tells them apart. */
  key: string;
}

const endsLine = (code: number): boolean => code === LINE_FEED || code === RETURN || code === END;

/** The tokens of OBJ and MTL: a statement a line, `#` comments, and a backslash to go on in the next line. */
export class ObjScanner extends Scanner {
  protected readonly wordEnd = /[\0- ]|\\(?![!-~])/g;

  skipSpace(): number {
    let at = this.at;
    let code = this.peek(at);
    for (; ; code = this.peek(++at)) {
      if (code === BACKSLASH && this.joinAt(at) > at) at = this.joinAt(at);
      else if (code > SPACE || endsLine(code)) break;
    }
    this.at = Math.min(at, this.text.bytes.length);
    return code;
  }

  /** The last character of the line, if only blanks follow the backslash in it. */
  private joinAt(backslash: number): number {
    let at = backslash + 1;
    while (this.peek(at) <= SPACE && !endsLine(this.peek(at))) at++;
    if (!endsLine(this.peek(at))) return -1;
    return this.peek(at) === RETURN && this.peek(at + 1) === LINE_FEED ? at + 1 : at;
  }

  /** The comments at the top of the file. */
  heading(): string {
    const { text } = this;
    const top = decodeText(text.bytes.subarray(0, HEADING_BYTES));
    return /^(\s*#.*)*/.exec(top)?.[0] ?? '';
  }

  hasValue(): boolean {
    const code = this.skipSpace();
    return !endsLine(code) && code !== HASH;
  }

  /** Moves to the start of the next statement. False at the end of the text. */
  nextStatement(): boolean {
    while (!this.hasValue()) {
      if (this.skipTo(LINE_END) === END) return false;
      this.at++;
    }
    return true;
  }

  /** At the start of one. Its keyword, in lower case. */
  statement(): string {
    const [start, keyword] = [this.at, this.word().toLowerCase()];
    if (keyword === '<<<<<<<') throw this.error('a merge conflict starts here', start);
    return keyword;
  }

  /** A backslash in a comment joins nothing. */
  skipStatement(): void {
    while (this.hasValue()) this.word();
  }

  /** A backslash that touches the end of a path is its own. */
  path(): string {
    return this.restOfLine(/\s\\$/);
  }

  /** Names hold spaces, and `#` as well: 3ds Max calls its materials "Material #25". */
  private restOfLine(goesOn: RegExp): string {
    const pieces: string[] = [];
    for (;;) {
      const line = this.readTo(LINE_END).trimEnd();
      if (!goesOn.test(line)) return [...pieces, line.trim()].join(' ').trim();
      pieces.push(line.slice(0, -1).trim());
      if (this.peek() === RETURN) this.at++;
      if (this.peek() === LINE_FEED) this.at++;
    }
  }

  name(): Name {
    const start = this.at;
    const name = this.restOfLine(/\\$/);
    if (!name.includes('\uFFFD')) return { name, key: name };
    const bytes = this.text.bytes.subarray(start, this.at).filter((byte) => byte >= 0x80);
    return { name, key: `${name} ${bytes.join()}` };
  }
}

export function unquote(text: string): string {
  return text.replace(/^"(.*)"$/, '$1');
}
