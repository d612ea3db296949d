import { isUtf8 } from 'node:buffer';
import { inflateSync } from 'node:zlib';
import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS, tally } from '../../limits.ts';
import { orUndefined } from '../../or-undefined.ts';
import { asBuffer } from '../../../pipeline/as-buffer.ts';
import { FbxRecord, LOOSE_LISTS, PackedList, type NumberList, type Value } from './record.ts';

export const BINARY_MAGIC = 'Kaydara FBX Binary';

const ENDIAN_FLAG = 22;
const FIRST_WIDE_VERSION = 7500;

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
export function parseBinary(source: Uint8Array): FbxRecord {
  const bytes = asBuffer(source);
  if (bytes[ENDIAN_FLAG] === 1) throw new InputError('this FBX is big-endian, which Drydock does not read');
  let at = ENDIAN_FLAG + 1;
  /** Steps over some bytes, and says where they start. */
  const take = (size: number): number => {
    if (at + size > bytes.length) throw new InputError('the file is damaged or cut short: a record ends too soon');
    at += size;
    return at - size;
  };
  const count = (size = 4): number => bytes.readUInt32LE(take(size));
  const run = (size: number): Buffer => bytes.subarray(take(size), at);

  const allocate = tally(LIMITS.binaryBytes);
  const readList = ([itemSize, view]: ListType): PackedList => {
    const [start, length, isDeflated, stored] = [at, count(), count(), run(count())];
    allocate(itemSize * length);
    return new PackedList(length, () => {
      const options = { maxOutputLength: itemSize * length + 1, chunkSize: 1 << 16 };
      const plain = isDeflated ? orUndefined(() => inflateSync(stored, options)) : stored;
      if (plain?.length !== itemSize * length)
        throw new InputError(`the file is damaged: the list at byte ${start} is not as long as it says`);
      return view(new Uint8Array(plain).buffer);
    });
  };
  const scalars: Record<string, (() => Value) | undefined> = {
    B: () => bytes[take(1)],
    C: () => String.fromCharCode(bytes[take(1)]),
    Z: () => bytes[take(1)],
    Y: () => bytes.readInt16LE(take(2)),
    I: () => bytes.readInt32LE(take(4)),
    F: () => bytes.readFloatLE(take(4)),
    D: () => bytes.readDoubleLE(take(8)),
    L: () => String(bytes.readBigInt64LE(take(8))),
    S: () => textOf(run(count()), version),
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
    const numbers = new Float64Array(Math.min(length, (Math.min(end, bytes.length) - at) >> 1));
    allocate(numbers.byteLength);
    let filled = 0;
    while (filled < numbers.length && at < end) numbers[filled++] = Number(readValue());
    return numbers.subarray(0, filled);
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
      const record = parent && new FbxRecord(bytes.toString('utf8', nameStart, at));
      const valuesEnd = at + valueBytes;
      if (record) {
        if (LOOSE_LISTS.has(record.name) && !LISTS[String.fromCharCode(bytes[at])])
          record.values.push(readLooseList(valueCount, valuesEnd));
        while (record.values.length < valueCount && at < valuesEnd) record.values.push(readValue());
        parent.children.push(record);
      } else take(valueBytes);
      readChildren(record, ownEnd, depth + 1);
      take(Math.max(0, ownEnd - at));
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
function textOf(bytes: Buffer, version: number): string {
  const isOldName = version < 7000 && bytes.includes('\0\x01');
  return bytes.toString(isOldName && !isUtf8(bytes) ? 'latin1' : 'utf8');
}
