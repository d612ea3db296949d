import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS, overLimit } from '../../limits.ts';
import { countIn } from '../../text/count.ts';
import { LineCounter } from '../../text/line-counter.ts';
import { decodeText } from '../../text/text-file.ts';
import { numbersIn } from '../../text/words.ts';
import { FbxRecord, LOOSE_LISTS, type IsEnough } from './record.ts';

/** A comment, the start of a list, a record's name, a string, a brace, or a plain value. Commas mean nothing. */
const TOKEN = /[\s,]*(?:;.*|\*(\d+)\s*\{|([\w|-]+):|"([^"]*)"|([{}])|([^\s,{}";]+)|$)/y;

/** Up to the next brace, or the colon of the next name. It does not match a counted list, a string or a block. */
const LOOSE_LIST = /(?!\s*[*"{])[^:{};]*(?:;.*[^:{};]*){0,99}/y;

const ESCAPES: Record<string, string> = { '&quot;': '"', '&cr;': '\r', '&lf;': '\n' };

const unescaped = (text: string): string =>
  text.includes('&') ? text.replace(/&(quot|cr|lf);/g, (escape) => ESCAPES[escape]) : text;

function looseListEnd(text: string, start: number): number {
  LOOSE_LIST.lastIndex = start;
  let end = LOOSE_LIST.test(text) ? LOOSE_LIST.lastIndex : start;
  if (text[end] === ':') while (end > start && /[\w|-]/.test(text[end - 1])) end--;
  return end;
}

function readList(body: string, fault: (message: string) => InputError): Float64Array {
  // Looking for one character is far quicker than running the pattern.
  const bare = body.includes(';') ? body.replace(/;.*/g, '') : body;
  return numbersIn(bare.slice(/^\s*a:/.exec(bare)?.[0].length), fault, ',');
}

export function parseText(bytes: Uint8Array, file: string, isEnough?: IsEnough): FbxRecord {
  enforceLimit(LIMITS.textBytes, bytes.length);
  enforceLimit(LIMITS.records, countIn(bytes, ':'));
  const text = decodeText(bytes);
  if (!text.includes('FBXVersion'))
    throw new InputError('this is not an FBX: it has neither the binary header nor an "FBXVersion"');
  const lines = new LineCounter(text, file);
  const cutShort = (): InputError =>
    new InputError('the file is cut short: it ends inside a block', lines.place(text.trimEnd().length));

  const top = new FbxRecord('');
  const open = [top];
  let record = top;
  let at = 0;
  const fault = (message: string): InputError => new InputError(message, lines.place(at - 1));
  while (at < text.length) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(text);
    if (!token) throw cutShort();
    const [, count, name, quoted, brace, plain] = token as (string | undefined)[];
    at = TOKEN.lastIndex;
    if (count !== undefined) {
      const end = text.indexOf('}', at);
      if (end < 0) throw cutShort();
      const list = readList(text.slice(at, end), fault);
      if (list.length < Number(count)) throw fault(`this list has ${list.length} of its ${count} numbers`);
      record.values.push(list);
      at = end + 1;
    } else if (name !== undefined) {
      open[open.length - 1].children.push((record = new FbxRecord(name)));
      const end = LOOSE_LISTS.has(name) ? looseListEnd(text, at) : at;
      if (end > at) record.values.push(readList(text.slice(at, end), fault));
      at = end;
    } else if (brace === '{') {
      if (open.push(record) > LIMITS.nesting.most) throw fault(overLimit(LIMITS.nesting));
    } else if (brace === '}') {
      const closed = open.pop() ?? top;
      if (closed === top) throw fault('this "}" closes no block');
      if (open.length === 1 && isEnough?.(closed)) break;
    } else if (quoted !== undefined || plain !== undefined) {
      record.values.push(plain ?? unescaped(quoted ?? ''));
    }
  }
  if (open.length > 1) throw cutShort();
  return top;
}
