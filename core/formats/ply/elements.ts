import { countOf, InputError } from '../../diagnostic.ts';
import { floatList, integerList, type FloatList, type IntegerList } from '../../growing-list.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import type { Warn } from '../../asset/asset.ts';
import { decodeText } from '../../text/text-file.ts';
import { offsetAfter, wordsOfFile } from '../../text/words.ts';

interface NumberType {
  size: number;
  isFloat?: true;
  read: (view: DataView, at: number, isLittle: boolean) => number;
}

/** A property with one value in each row of an element. */
export interface Column {
  type: NumberType;
  values: Float32Array | Float64Array;
}

/** A property with a list in each row. */
export interface ListColumn {
  type: NumberType;
  lengthType: NumberType;
  values: FloatList | IntegerList;
  /** Where each row's list ends in `values`. */
  ends: IntegerList;
}

export interface PlyElement {
  count: number;
  columns: Map<string, Column>;
  lists: Map<string, ListColumn>;
  /** Both kinds, in the order of the file. */
  properties: (Column | ListColumn)[];
}

/** What follows the header, as text or in binary. */
interface Body {
  next: (type: NumberType) => number;
  /** In binary, rows with no list are all as long, so each column can be read in one quick run. */
  readColumns?: (columns: Column[], count: number) => void;
  cutShort: () => InputError;
  /** Looks at what follows the last row, which is the only sign of a count that is too low. */
  finish: (warn: Warn) => void;
}

const TYPES: [RegExp, NumberType][] = [
  [/^(char|int8)$/, { size: 1, read: (view, at) => view.getInt8(at) }],
  [/^(uchar|uint8)$/, { size: 1, read: (view, at) => view.getUint8(at) }],
  [/^(short|int16)$/, { size: 2, read: (view, at, isLittle) => view.getInt16(at, isLittle) }],
  [/^(ushort|uint16)$/, { size: 2, read: (view, at, isLittle) => view.getUint16(at, isLittle) }],
  [/^int(32)?$/, { size: 4, read: (view, at, isLittle) => view.getInt32(at, isLittle) }],
  [/^uint(32)?$/, { size: 4, read: (view, at, isLittle) => view.getUint32(at, isLittle) }],
  [/^float(32)?$/, { size: 4, isFloat: true, read: (view, at, isLittle) => view.getFloat32(at, isLittle) }],
  [/^(double|float64)$/, { size: 8, isFloat: true, read: (view, at, isLittle) => view.getFloat64(at, isLittle) }],
];
const TOO_FEW = 'it has fewer values than its header says';
const SPACE = 32;
const MOST_HEADER_BYTES = 1 << 16;

export function readElements(
  bytes: Uint8Array,
  file: string,
  warn: Warn,
): { header: string; elements: Map<string, PlyElement> } {
  const start = decodeText(bytes.subarray(0, MOST_HEADER_BYTES));
  if (!/^\s*ply\s/i.test(start)) throw new InputError('this is not a PLY: it does not start with "ply"');
  const end = /end_header[ \t]*(\r\n|\r|\n|$)/i.exec(start);
  if (!end) throw new InputError('the file is cut short: its header has no "end_header"');
  const header = start.slice(0, end.index);
  const elements = parseHeader(header);
  const format = /^[ \t]*format\s+(ascii|binary_little_endian|binary_big_endian)/im.exec(header)?.[1].toLowerCase();
  if (!format) throw new InputError('its header names no format that PLY has');

  const body =
    format === 'ascii' ? textBody(bytes, end[0], file) : binaryBody(bytes, end[0], format === 'binary_little_endian');
  enforceLimit(LIMITS.triangles, elements.get('face')?.count ?? 0);
  for (const element of elements.values()) {
    // Each value takes a byte at least, so a false count is caught before it costs memory.
    if (element.count * element.properties.length > bytes.length) throw body.cutShort();
    readRows(element, body);
  }
  body.finish(warn);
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
      element = { count: Number(words[1]), columns: new Map(), lists: new Map(), properties: [] };
      elements.set(words[0], element);
    } else if (keyword === 'property') {
      const name = words[words.length - 1];
      if (!element || element.columns.has(name) || element.lists.has(name)) throw fault();
      if (words[0] === 'list') {
        const [lengthType, type] = [typeOf(words[1]), typeOf(words[2])];
        const list = { type, lengthType, values: type.isFloat ? floatList() : integerList(), ends: integerList() };
        element.lists.set(name, list);
        element.properties.push(list);
      } else {
        const column = { type: typeOf(words[0]), values: new Float32Array(0) };
        element.columns.set(name, column);
        element.properties.push(column);
      }
    }
  });
  return elements;
}

function readRows({ count, columns, lists, properties }: PlyElement, { next, readColumns }: Body): void {
  for (const [name, column] of columns) {
    // A far position needs a double, even if a text calls it a float, and so do four bytes packed in an integer.
    const { size, isFloat } = column.type;
    const isWide = (/^[xyz]$/.test(name) && (size === 8 || !readColumns)) || (size === 4 && !isFloat);
    column.values = isWide ? new Float64Array(count) : new Float32Array(count);
  }
  if (readColumns && lists.size === 0) return readColumns([...columns.values()], count);
  for (let row = 0; row < count && properties.length > 0; row++) readRow(properties, row, next);
}

function readRow(properties: PlyElement['properties'], row: number, next: Body['next']): void {
  for (const property of properties) {
    if ('ends' in property) {
      for (let left = next(property.lengthType); left > 0; left--) property.values.push(next(property.type));
      property.ends.push(property.values.length);
    } else {
      property.values[row] = next(property.type);
    }
  }
}

function binaryBody(bytes: Uint8Array, headerEnd: string, isLittle: boolean): Body {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const cutShort = (): InputError => new InputError(`the file is cut short: ${TOO_FEW}`);
  let at = offsetAfter(bytes, headerEnd);
  const next: Body['next'] = ({ size, read }) => {
    if (at + size > bytes.length) throw cutShort();
    at += size;
    return read(view, at - size, isLittle);
  };
  const readColumns: Body['readColumns'] = (columns, count) => {
    const stride = columns.reduce((sum, { type }) => sum + type.size, 0);
    const end = at + stride * count;
    if (end > bytes.length) throw cutShort();
    for (const column of columns) {
      readColumn(column, view, at, stride, isLittle);
      at += column.type.size;
    }
    at = end;
  };
  const finish = (warn: Warn): void => {
    if (bytes.subarray(at).some((code) => code > SPACE))
      warn(`${countOf(bytes.length - at, 'byte')} after its last row are left out: check the counts in its header`);
  };
  return { next, readColumns, cutShort, finish };
}

function readColumn(
  { type: { read }, values }: Column,
  view: DataView,
  at: number,
  stride: number,
  isLittle: boolean,
): void {
  for (let row = 0; row < values.length; row++) values[row] = read(view, at + stride * row, isLittle);
}

function textBody(bytes: Uint8Array, headerEnd: string, file: string): Body {
  const words = wordsOfFile(bytes, file);
  const cutShort = (): InputError => words.cutShort(TOO_FEW);
  words.at = offsetAfter(words.bytes, headerEnd);
  const next = (): number => {
    if (!words.hasMore()) throw cutShort();
    return words.number();
  };
  const finish = (warn: Warn): void => {
    if (!words.hasMore()) return;
    if (/[\d.+-]/.test(String.fromCharCode(words.bytes[words.at])))
      throw words.error('it has more values than its header says: check the counts there');
    warn('the text after its last row is left out');
  };
  return { next, cutShort, finish };
}
