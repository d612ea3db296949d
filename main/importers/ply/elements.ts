import { InputError } from '../../../core/diagnostic.ts';
import { floatList, integerList, type FloatList, type IntegerList } from '../../../core/growing-list.ts';
import { enforceLimit, LIMITS } from '../../../core/limits.ts';
import { LineCounter } from '../../../core/text/line-counter.ts';
import { decodeText, parseNumber } from '../../../core/text/scanner.ts';
import { numbersIn } from '../numbers-in.ts';

interface NumberType {
  size: number;
  /** The value of a full colour channel. */
  full: number;
  read: (view: DataView, at: number, isLittle: boolean) => number;
}

/** One property of every row of an element. */
export interface Column {
  type: NumberType;
  values: FloatList | IntegerList;
  /** For a list: the type of its length, and where each row's list ends in `values`. */
  list?: { type: NumberType; ends: IntegerList };
}

export interface PlyElement {
  count: number;
  columns: Map<string, Column>;
}

const TYPES: [RegExp, NumberType][] = [
  [/^(char|int8)$/, { size: 1, full: 127, read: (view, at) => view.getInt8(at) }],
  [/^(uchar|uint8)$/, { size: 1, full: 255, read: (view, at) => view.getUint8(at) }],
  [/^(short|int16)$/, { size: 2, full: 32767, read: (view, at, isLittle) => view.getInt16(at, isLittle) }],
  [/^(ushort|uint16)$/, { size: 2, full: 65535, read: (view, at, isLittle) => view.getUint16(at, isLittle) }],
  [/^int(32)?$/, { size: 4, full: 255, read: (view, at, isLittle) => view.getInt32(at, isLittle) }],
  [/^uint(32)?$/, { size: 4, full: 255, read: (view, at, isLittle) => view.getUint32(at, isLittle) }],
  [/^float(32)?$/, { size: 4, full: 1, read: (view, at, isLittle) => view.getFloat32(at, isLittle) }],
  [/^(double|float64)$/, { size: 8, full: 1, read: (view, at, isLittle) => view.getFloat64(at, isLittle) }],
];
const TOO_FEW = 'the file is cut short: it has fewer values than its header says';
const MOST_HEADER_BYTES = 1 << 16;

export function readElements(bytes: Uint8Array, file: string): { header: string; elements: Map<string, PlyElement> } {
  const start = decodeText(bytes.subarray(0, MOST_HEADER_BYTES));
  if (!/^\s*ply\s/i.test(start)) throw new InputError('this is not a PLY: it does not start with "ply"');
  const end = /end_header[ \t]*(\r\n|\r|\n|$)/i.exec(start);
  if (!end) throw new InputError('the file is cut short: its header has no "end_header"');
  const header = start.slice(0, end.index);
  const elements = parseHeader(header);
  const format = /^\s*format\s+(ascii|binary_little_endian|binary_big_endian)/im.exec(header)?.[1].toLowerCase();
  if (!format) throw new InputError('its header names no format that PLY has');

  let next: (type: NumberType) => number;
  if (format === 'ascii') {
    enforceLimit(LIMITS.textBytes, bytes.length);
    next = textReader(decodeText(bytes), end.index + end[0].length, file);
  } else {
    const body = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).indexOf(end[0]) + end[0].length;
    next = binaryReader(bytes.subarray(body), format === 'binary_little_endian');
  }
  for (const element of elements.values()) readRows(element, next);
  return { header, elements };
}

function parseHeader(header: string): Map<string, PlyElement> {
  const elements = new Map<string, PlyElement>();
  let element: PlyElement | undefined;
  header.split(/\r\n|\r|\n/).forEach((text, index) => {
    const [keyword, ...words] = text.trim().toLowerCase().split(/\s+/);
    const fault = (): InputError => new InputError(`"${text.trim().slice(0, 60)}" is not valid`, { line: index + 1 });
    const typeOf = (word = ''): NumberType => {
      const type = TYPES.find(([names]) => names.test(word))?.[1];
      if (!type) throw fault();
      return type;
    };
    if (keyword === 'element') {
      if (!/^\d+$/.test(words[1]) || elements.has(words[0])) throw fault();
      element = { count: Number(words[1]), columns: new Map() };
      elements.set(words[0], element);
    } else if (keyword === 'property') {
      const name = words[words.length - 1];
      if (!element || element.columns.has(name)) throw fault();
      const list = words[0] === 'list' ? { type: typeOf(words[1]), ends: integerList() } : undefined;
      const type = typeOf(words[list ? 2 : 0]);
      element.columns.set(name, { type, list, values: list && type.full !== 1 ? integerList() : floatList() });
    }
  });
  return elements;
}

/** The columns grow only as values are read, so a false count costs nothing. */
function readRows({ count, columns }: PlyElement, next: (type: NumberType) => number): void {
  const all = [...columns.values()];
  for (let row = 0; row < count && all.length > 0; row++) {
    for (let column = 0; column < all.length; column++) {
      const { type, values, list } = all[column];
      for (let left = list ? next(list.type) : 1; left > 0; left--) values.push(next(type));
      list?.ends.push(values.length);
    }
  }
}

function binaryReader(body: Uint8Array, isLittle: boolean): (type: NumberType) => number {
  const view = new DataView(body.buffer, body.byteOffset, body.length);
  let at = 0;
  return ({ size, read }) => {
    if (at + size > body.length) throw new InputError(TOO_FEW);
    at += size;
    return read(view, at - size, isLittle);
  };
}

function textReader(text: string, start: number, file: string): () => number {
  // A comma counts as a decimal point.
  const body = text.slice(start).replaceAll(',', '.');
  const numbers = numbersIn(body);
  const fault = (message: string, offset: number): InputError =>
    new InputError(message, new LineCounter(text, file).place(offset));
  if (numbers.some(Number.isNaN)) {
    for (const { 0: word, index } of body.matchAll(/\S+/g)) {
      if (parseNumber(word) === undefined)
        throw fault(`expected a number, but found "${word.slice(0, 24)}"`, start + index);
    }
  }
  let at = 0;
  return () => {
    if (at === numbers.length) throw fault(TOO_FEW, text.trimEnd().length);
    return numbers[at++];
  };
}
