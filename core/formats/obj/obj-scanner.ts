import { LINE_FEED, RETURN } from '../../text/line-counter.ts';
import { Scanner } from '../../text/scanner.ts';
import { END } from '../../text/text-file.ts';

const SPACE = 32;
const HASH = 35;
const BACKSLASH = 92;
const LINE_END = /[\r\n]/g;

export interface Name {
  name: string;
  /** Names in a Windows code page may all show as the same run of U+FFFD. This tells them apart. */
  key: string;
}

const endsLine = (code: number): boolean => code === LINE_FEED || code === RETURN || code === END;

/** The tokens of OBJ and MTL: a statement a line, `#` comments, and a backslash to go on in the next line. */
export class ObjScanner extends Scanner {
  protected readonly wordEnd = /[\0- ]/g;

  skipSpace(): number {
    let at = this.at;
    let code = this.peek(at);
    for (; ; code = this.peek(++at)) {
      if (code === BACKSLASH && endsLine(this.peek(at + 1))) {
        at += this.peek(at + 1) === RETURN && this.peek(at + 2) === LINE_FEED ? 2 : 1;
      } else if (code > SPACE || endsLine(code)) {
        break;
      }
    }
    this.at = at;
    return code;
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

  skipLine(): void {
    this.skipTo(LINE_END);
  }

  /** Names hold spaces, and `#` as well: 3ds Max calls its materials "Material #25". */
  restOfLine(): string {
    return this.readTo(LINE_END).trim();
  }

  name(): Name {
    const start = this.at;
    const name = this.restOfLine();
    if (!name.includes('\uFFFD')) return { name, key: name };
    const bytes = this.text.bytes.subarray(start, this.at).filter((byte) => byte >= 0x80);
    return { name, key: `${name} ${bytes.join()}` };
  }
}

export function unquote(text: string): string {
  return text.replace(/^"(.*)"$/, '$1');
}
