import { SaxesParser } from 'saxes';
import { InputError } from '../diagnostic.ts';
import { LIMITS, overLimit } from '../limits.ts';
import { decodeText } from './text-file.ts';

export type Attributes = Partial<Record<string, string>>;

interface XmlHandlers {
  open: (name: string, attributes: Attributes) => void;
  text?: (text: string) => void;
  close?: () => void;
}

/** Exporters write XML by hand. What loses its structure is an error, and stray characters in names are let by. */
const BROKEN_STRUCTURE = /tag|unexpected end|root element|one root|attribute name/;
/** A CDATA section, which stays as it is, or a `&` or `<` that starts no entity or tag. */
const STRAY_MARK = /<!\[CDATA\[[^]*?(?:]]>|$)|&(?!#?\w+;)|<(?![!?/]|[\w\xc0-\uffff][\w:.\xc0-\uffff-]*(?:[\s/>]|$))/g;
const ESCAPES: Partial<Record<string, string>> = { '&': '&amp;', '<': '&lt;' };
const DECLARED_ENCODING =
  /^<\?xml[^>]*encoding=["'](iso-8859-(?:15|[1-9])|windows-125[0-8]|latin-?1|shift[-_]jis|gb2312|gbk|big5|euc-kr)["']/i;

/** Reads XML an element at a time. It expands no entities of the file's own, and opens nothing. */
export class XmlReader {
  /** The names of the elements that are open, outermost first. */
  readonly open: string[] = [];
  private readonly parser = new SaxesParser();

  constructor(private readonly file: string) {}

  get line(): number {
    return this.parser.line;
  }

  /** `kind` is what messages call a file that starts with `root`. */
  read(bytes: Uint8Array, { root, kind }: { root: string; kind: string }, handlers: XmlHandlers): void {
    const { parser, open } = this;
    const text = decodeXml(bytes);
    if (!/^\s*</.test(text)) throw this.error(`this is not ${kind}: it is not XML`);
    parser.on('opentag', ({ name, attributes }) => {
      if (open.length === 0 && name !== root) throw this.error(`this is not ${kind}: it starts with <${name}>`);
      if (open.push(name) > LIMITS.nesting.most) throw this.error(overLimit(LIMITS.nesting));
      handlers.open(name, attributes);
    });
    parser.on('closetag', () => {
      open.pop();
      handlers.close?.();
    });
    if (handlers.text) for (const event of ['text', 'cdata'] as const) parser.on(event, handlers.text);
    parser.on('error', ({ message }) => {
      const reason = message.replace(/^[\d:]+ |\.$/g, '').slice(0, 80);
      if (BROKEN_STRUCTURE.test(reason)) throw this.error(`its XML is damaged or cut short: ${reason}`);
    });
    parser.write(text.replace(STRAY_MARK, (mark) => ESCAPES[mark] ?? mark)).close();
  }

  error(message: string): InputError {
    return new InputError(message, { file: this.file, line: this.line });
  }
}

function decodeXml(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  const [, encoding] = (text.includes('\ufffd') && DECLARED_ENCODING.exec(text)) || [];
  return encoding ? new TextDecoder(encoding.replace(/latin-/i, 'latin')).decode(bytes) : text;
}
