import { LINE_FEED, RETURN } from '../../text/line-counter.ts';
import { END, isBlank, Scanner } from '../../text/scanner.ts';

const HASH = 35;
const BACKSLASH = 92;

const endsLine = (code: number): boolean => code === LINE_FEED || code === RETURN || code === END;

/** The tokens of OBJ and MTL: a statement a line, `#` comments, and a backslash to go on in the next line. */
export class ObjScanner extends Scanner {
  skipSpace(): number {
    let at = this.at;
    let code = this.peek(at);
    for (; ; code = this.peek(++at)) {
      if (code === BACKSLASH && endsLine(this.peek(at + 1))) {
        at += this.peek(at + 1) === RETURN && this.peek(at + 2) === LINE_FEED ? 2 : 1;
      } else if (!isBlank(code) || endsLine(code)) {
        break;
      }
    }
    this.at = at;
    return code;
  }

  protected endsWord(code: number): boolean {
    return isBlank(code) || code === END;
  }

  hasValue(): boolean {
    const code = this.skipSpace();
    return !endsLine(code) && code !== HASH;
  }

  /** Moves to the start of the next statement. False at the end of the text. */
  nextStatement(): boolean {
    while (!this.hasValue()) {
      this.skipLine();
      if (this.at++ >= this.text.length) return false;
    }
    return true;
  }

  skipLine(): void {
    while (!endsLine(this.peek())) this.at++;
  }

  /** Names hold spaces, and `#` as well: 3ds Max calls its materials "Material #25". */
  restOfLine(): string {
    const start = this.at;
    this.skipLine();
    return this.text.slice(start, this.at).trim();
  }
}

export function unquote(text: string): string {
  return text.replace(/^"(.*)"$/, '$1');
}
