import { utf8toStringLoose } from '@exodus/bytes/utf8.js';
import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS, tally } from '../../limits.ts';
import { orUndefined } from '../../or-undefined.ts';
import type { ReadContext } from '../reader.ts';
import { FbxRecord, LOOSE_LISTS, PackedList, type IsEnough, type NumberList, type Value } from './record.ts';

export const BINARY_MAGIC = 'Kaydara FBX Binary';

const ENDIAN_FLAG = 22;
const FIRST_WIDE_VERSION = 7500;
const SHORT_TEXT = 12;

type ListType = [itemSize: number, view: (buffer: ArrayBuffer) => NumberList];
const BYTES: ListType = [1, (buffer) => Int32Array.from(new Uint8Array(buffer))];
const LISTS: Record<string, ListType | undefined> = {
  b: BYTES,
  c: BYTES,
  i: [4, (buffer) => new Int32Array(buffer)],
  f: [4, (buffer) => new Float32Array(buffer)],
  d: [8, (buffer) => new Float64Array(buffer)],
  l: [8, (buffer) => Float64Array.from(new BigInt64Array(buffer), Number)],
};

/** The top record's value is the version in the header. */
export function parseBinary(bytes: Uint8Array, inflate: ReadContext['inflate'], isEnough?: IsEnough): FbxRecord {
  const numbers = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes[ENDIAN_FLAG] === 1) throw new InputError('this FBX is big-endian, which Drydock does not read');
  let at = ENDIAN_FLAG + 1;
  /** Steps over some bytes, and says where they start. */
  const take = (size: number): number => {
    if (at + size > bytes.length) throw new InputError('the file is damaged or cut short: a record ends too soon');
    at += size;
    return at - size;
  };
  const count = (size = 4): number => numbers.getUint32(take(size), true);
  const run = (size: number): Uint8Array => bytes.subarray(take(size), at);

  const allocate = tally(LIMITS.binaryBytes);
  const readList = ([itemSize, view]: ListType): PackedList => {
    const [start, length, isDeflated, stored] = [at, count(), count(), run(count())];
    allocate(itemSize * length);
    return new PackedList(length, () => {
      const plain = isDeflated ? orUndefined(() => inflate(stored, itemSize * length)) : stored;
      if (plain?.length !== itemSize * length)
        throw new InputError(`the file is damaged: the list at byte ${start} is not as long as it says`);
      return view(new Uint8Array(plain).buffer);
    });
  };
  const scalars: Record<string, (() => Value) | undefined> = {
    B: () => bytes[take(1)],
    C: () => String.fromCharCode(bytes[take(1)]),
    Z: () => bytes[take(1)],
    Y: () => numbers.getInt16(take(2), true),
    I: () => numbers.getInt32(take(4), true),
    F: () => numbers.getFloat32(take(4), true),
    D: () => numbers.getFloat64(take(8), true),
    L: () => String(numbers.getBigInt64(take(8), true)),
    S: () => textOf(bytes, take(count()), at, version),
    R: () => run(count()),
  };
  const readValue = (): Value => {
    const type = String.fromCharCode(bytes[take(1)]);
    const list = LISTS[type];
    const value = list ? readList(list) : scalars[type]?.();
    if (value === undefined)
      throw new InputError(`the file is damaged: the value at byte ${at - 1} is of no known type`);
    return value;
  };

  const readLooseList = (length: number, end: number): Float64Array => {
    // A value takes two bytes or more.
    const list = new Float64Array(Math.min(length, (Math.min(end, bytes.length) - at) >> 1));
    allocate(list.byteLength);
    let filled = 0;
    while (filled < list.length && at < end) list[filled++] = Number(readValue());
    return list.subarray(0, filled);
  };

  const version = count();
  const width = version >= FIRST_WIDE_VERSION ? 8 : 4;
  const first = at;
  let records = 0;
  /** Without a parent, it only counts them. */
  const readChildren = (parent: FbxRecord | undefined, end: number, depth: number): void => {
    enforceLimit(LIMITS.nesting, depth);
    while (at < end) {
      const [ownEnd, valueCount, valueBytes] = [count(width), count(width), count(width)];
      const nameStart = take(bytes[take(1)]);
      if (ownEnd === 0 && at === nameStart) return;
      enforceLimit(LIMITS.records, ++records);
      const record = parent && new FbxRecord(textOf(bytes, nameStart, at, version));
      const valuesEnd = at + valueBytes;
      if (record) {
        if (LOOSE_LISTS.has(record.name) && !LISTS[String.fromCharCode(bytes[at])])
          record.values.push(readLooseList(valueCount, valuesEnd));
        while (record.values.length < valueCount && at < valuesEnd) record.values.push(readValue());
        parent.children.push(record);
      } else take(valueBytes);
      readChildren(record, ownEnd, depth + 1);
      take(Math.max(0, ownEnd - at));
      if (record && depth === 1 && isEnough?.(record)) return;
    }
  };
  // Too many would fill the heap before the limit was reached.
  if (bytes.length > 3 * width * LIMITS.records.most) readChildren(undefined, Infinity, 1);
  [at, records] = [first, 0];
  const top = new FbxRecord('', [version]);
  readChildren(top, Infinity, 1);
  return top;
}

/**
 * Version 6 connects objects by name, so names in an unknown code page must stay different. A path keeps its U+FFFD,
 * which the search for maps lets stand for any letters.
 */
function textOf(bytes: Uint8Array, start: number, end: number, version: number): string {
  // Nearly all are a few plain letters, for which a call to a decoder costs more than the work.
  let text = '';
  let at = start;
  while (end - start <= SHORT_TEXT && at < end && bytes[at] < 0x80) text += String.fromCharCode(bytes[at++]);
  if (at === end) return text;
  const stored = bytes.subarray(start, end);
  text = utf8toStringLoose(stored);
  const isOldName = version < 7000 && text.includes('\0\x01') && text.includes('\uFFFD');
  return isOldName ? Array.from(stored, (code) => String.fromCharCode(code)).join('') : text;
}
