import { InputError } from '../../../core/diagnostic.ts';
import { enforceLimit, LIMITS } from '../../../core/limits.ts';
import { decodeText } from '../../../core/text/scanner.ts';

/** A checked file, in the form that three's loader reads rightly, and what the loader does not pass on. */
export interface PreparedFbx {
  bytes: Uint8Array;
  /** The whole numbers among the properties whose names end in Axis or AxisSign. */
  axes: Map<string, number>;
}

const MAGIC = 'Kaydara FBX Binary';
const FIRST_RECORD = 27;
const FIRST_VERSION = 7000;
const FIRST_WIDE_VERSION = 7500;
const VALUE_SIZES: Record<string, number | undefined> = { C: 1, B: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 };
const ITEM_SIZES: Record<string, number | undefined> = { b: 1, c: 1, i: 4, f: 4, d: 8, l: 8 };
/** The most that zlib can shrink anything. */
const BEST_COMPRESSION = 1032;
const AXIS_PROPERTY = /^(Up|Front|Coord)Axis(Sign)?$/;

export function prepareFbx(source: Uint8Array): PreparedFbx {
  const isBinary = String.fromCharCode(...source.subarray(0, MAGIC.length)) === MAGIC;
  return isBinary ? prepareBinary(Buffer.from(source)) : prepareText(source);
}

function checkVersion(version: number): void {
  if (version < FIRST_VERSION)
    throw new InputError(
      `its FBX version is ${version / 1000}, and Drydock reads 7 or later: export it as FBX 2011 or newer`,
    );
}

/** The loader trusts every size, stops quietly where a file is cut, and drops the folders before a backslash. */
function prepareBinary(bytes: Buffer): PreparedFbx {
  const version = bytes.readUInt32LE(FIRST_RECORD - 4);
  checkVersion(version);
  const width = version >= FIRST_WIDE_VERSION ? 8 : 4;
  const axes = new Map<string, number>();
  let [at, unpacked] = [FIRST_RECORD, 0];
  const take = (size: number): Buffer => {
    if (at + size > bytes.length) throw new InputError('the file is damaged or cut short: a record ends too soon');
    at += size;
    return bytes.subarray(at - size, at);
  };
  const readValue = (): Buffer => {
    const type = take(1).toString('latin1');
    if (type === 'S' || type === 'R') return take(take(4).readUInt32LE());
    const itemSize = ITEM_SIZES[type];
    if (!itemSize) return take(VALUE_SIZES[type] ?? Infinity);
    const [count, isPacked, size] = [take(4), take(4), take(4)].map((word) => word.readUInt32LE());
    if (count * itemSize > size * (isPacked ? BEST_COMPRESSION : 1))
      throw new InputError('the file is damaged: a list is longer than its bytes allow');
    enforceLimit(LIMITS.binaryBytes, (unpacked += 8 * count));
    return take(size);
  };
  const readRecord = (depth: number): boolean => {
    enforceLimit(LIMITS.nesting, depth);
    const [end, count] = [take(width), take(width), take(width)].map((word) => word.readUInt32LE());
    const name = take(take(1)[0]).toString('latin1');
    if (end === 0) return false;
    const values: Buffer[] = [];
    while (values.length < count) values.push(readValue());
    if (name === 'RelativeFilename') values[0]?.set(values[0].map((code) => (code === 0x5c ? 0x2f : code)));
    if (name === 'P' && values[4]?.length === 4 && AXIS_PROPERTY.test(values[0].toString()))
      axes.set(values[0].toString(), axes.get(values[0].toString()) ?? values[4].readInt32LE());
    while (at < end) readRecord(depth + 1);
    return true;
  };
  while (readRecord(1));
  return { bytes, axes };
}

/** The loader goes by tabs and not by braces, and reads only the first line of an embedded image. */
function prepareText(source: Uint8Array): PreparedFbx {
  enforceLimit(LIMITS.textBytes, source.length);
  const text = decodeText(source).replace(
    /(Content:\s*,)\s*("[^"]*"(?:,\s*"[^"]*")*)/g,
    (_, key: string, pieces: string) => `${key}\n"${pieces.replace(/[",\s]/g, '')}"`,
  );
  const version = /FBXVersion:\s*(\d+)/.exec(text);
  if (!version) throw new InputError('this is not an FBX: it has neither the binary header nor an "FBXVersion"');
  checkVersion(Number(version[1]));

  let depth = 0;
  const lines: string[] = [];
  for (const whole of text.split(/[\r\n]+/)) {
    const line = whole.trim();
    if (line === '' || line.startsWith(';')) continue;
    if (line === '}' && --depth < 0) throw new InputError('the file is damaged: it closes a block that is not open');
    const tabs = '\t'.repeat(depth);
    if (line.startsWith('RelativeFilename:')) lines.push(tabs + line.replaceAll('\\', '/'));
    else if (line === '}' || /^\w+:/.test(line)) lines.push(tabs + line);
    else if (line.startsWith('"')) lines.push(` ${line}`);
    // The rest of a list of numbers.
    else lines[lines.length - 1] += line;
    if (line.endsWith('{')) enforceLimit(LIMITS.nesting, ++depth);
  }
  if (depth > 0 || !text.includes('Connections:'))
    throw new InputError('the file is cut short: it ends before its connections do');

  const axes = [...text.matchAll(/P:\s*"(\w+Axis(?:Sign)?)",\s*"int",[^,]*,[^,]*,\s*(-?\d+)/g)];
  return {
    // The loader refuses a text with certain letters in its first 200 places.
    bytes: new TextEncoder().encode(`;${' '.repeat(200)}\n${lines.join('\n')}\n`),
    axes: new Map(axes.toReversed().map(([, name, value]) => [name, Number(value)])),
  };
}
