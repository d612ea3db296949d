// The headers and chunks of an OpenEXR file. What is damaged or cut short throws a RangeError.

import { InputError } from '../../../core/diagnostic.ts';
import { checkSize } from '../../../core/images/image.ts';

export const [UINT, HALF, FLOAT] = [0, 1, 2];
/** In the order of their numbers, with the rows in a chunk of scanlines. */
const COMPRESSIONS = { none: 1, RLE: 1, ZIPS: 1, ZIP: 16, PIZ: 32, PXR24: 16, B44: 32, B44A: 32, DWAA: 32, DWAB: 256 };
const [MAGIC, VERSION, TILED, DEEP, MULTIPART] = [20000630, 2, 0x200, 0x800, 0x1000];
const MOST_CHANNELS = 1024;

export type Compression = keyof typeof COMPRESSIONS;

export interface Channel {
  name: string;
  type: number;
  /** A hint that some compressions act on. */
  isLinear: boolean;
  isSubsampled?: boolean;
}

export interface Part {
  channels: Channel[];
  attributes: Map<string, Buffer>;
  isTiled: boolean;
  isDeep: boolean;
  /** Where the offsets of its chunks start. */
  table: number;
}

/** A rectangle of pixels that is compressed by itself. */
export interface Chunk {
  left: number;
  top: number;
  width: number;
  height: number;
  compression: Compression;
  channels: Channel[];
  data: Buffer;
}

export const bytesOfType = (type: number): number => (type === HALF ? 2 : 4);

function textAt(bytes: Buffer, at: number): [text: string, next: number] {
  const end = bytes.indexOf(0, at);
  if (end < 0 || end - at > 255) throw new RangeError();
  return [bytes.toString('latin1', at, end), end + 1];
}

function attributeOf({ attributes }: Pick<Part, 'attributes'>, name: string): Buffer {
  const value = attributes.get(name);
  if (!value) throw new RangeError();
  return value;
}

export function readParts(bytes: Buffer): Part[] {
  const flags = bytes.readUInt32LE(4);
  const headers: Part['attributes'][] = [];
  let at = 8;
  do {
    const attributes = new Map<string, Buffer>();
    while (bytes.readUInt8(at) !== 0) {
      const [name, type] = textAt(bytes, at);
      const start = textAt(bytes, type)[1] + 4;
      at = start + bytes.readUInt32LE(start - 4);
      attributes.set(name, bytes.subarray(start, at));
    }
    headers.push(attributes);
    at++;
  } while (flags & MULTIPART && bytes.readUInt8(at) !== 0);

  if (flags & MULTIPART) at++;
  return headers.map((attributes): Part => {
    const [kind, table] = [String(attributes.get('type')), at];
    if (flags & MULTIPART) at += 8 * attributeOf({ attributes }, 'chunkCount').readUInt32LE();
    return {
      channels: readChannels(attributeOf({ attributes }, 'channels')),
      isTiled: flags & MULTIPART ? kind === 'tiledimage' : (flags & TILED) !== 0,
      isDeep: flags & MULTIPART ? kind.startsWith('deep') : (flags & DEEP) !== 0,
      attributes,
      table,
    };
  });
}

function readChannels(list: Buffer): Channel[] {
  const channels: Channel[] = [];
  for (let at = 0; list.readUInt8(at) !== 0;) {
    const [name, start] = textAt(list, at);
    const [type, hint, across, down] = [0, 4, 8, 12].map((offset) => list.readUInt32LE(start + offset));
    if (type > FLOAT || channels.length === MOST_CHANNELS) throw new RangeError();
    channels.push({ name, type, isLinear: (hint & 255) !== 0, isSubsampled: across !== 1 || down !== 1 });
    at = start + 16;
  }
  return channels;
}

/** The top level of a part's data window. Every chunk is in the file, and together they cover it once. */
export function readChunks(bytes: Buffer, part: Part): { width: number; height: number; chunks: Chunk[] } {
  const [minX, minY, maxX, maxY] = [0, 4, 8, 12].map((at) => attributeOf(part, 'dataWindow').readInt32LE(at));
  const [width, height] = [maxX - minX + 1, maxY - minY + 1];
  checkSize(width, height);
  const compression = (Object.keys(COMPRESSIONS) as Compression[]).at(attributeOf(part, 'compression').readUInt8());
  if (!compression) throw new InputError('this OpenEXR has a compression that Drydock does not read: save it with ZIP');
  const [across, down] = part.isTiled
    ? [0, 4].map((at) => attributeOf(part, 'tiles').readUInt32LE(at))
    : [width, COMPRESSIONS[compression]];
  if (across === 0 || down === 0) throw new RangeError();

  const chunks: Chunk[] = [];
  for (let top = 0; top < height; top += down) {
    for (let left = 0; left < width; left += across) {
      const offset = Number(bytes.readBigUInt64LE(part.table + 8 * chunks.length));
      const start = offset + (bytes.readUInt32LE(4) & MULTIPART ? 4 : 0);
      const place = part.isTiled ? [left / across, top / down, 0, 0] : [minY + top];
      const from = start + 4 * place.length + 4;
      const to = from + bytes.readUInt32LE(from - 4);
      if (to > bytes.length || place.some((value, at) => bytes.readInt32LE(start + 4 * at) !== value))
        throw new RangeError();
      const size = { width: Math.min(across, width - left), height: Math.min(down, height - top) };
      chunks.push({ left, top, ...size, compression, channels: part.channels, data: bytes.subarray(from, to) });
    }
  }
  return { width, height, chunks };
}

const longs = (...values: number[]): Buffer => Buffer.from(Int32Array.from(values).buffer);
const text = (letters: string): Buffer => Buffer.from(`${letters}\0`, 'latin1');

/** A file that has this chunk as its one tile. `statedBytes` is the size that it gives for the data. */
export function fileOf({ width, height, compression, channels, data }: Chunk, statedBytes = data.length): ArrayBuffer {
  const attribute = (name: string, type: string, ...value: Buffer[]): Buffer[] => {
    const whole = Buffer.concat(value);
    return [text(name), text(type), longs(whole.length), whole];
  };
  const list = channels.flatMap(({ name, type, isLinear }) => [text(name), longs(type, Number(isLinear), 1, 1)]);
  const header = Buffer.concat([
    longs(MAGIC, VERSION | TILED),
    ...attribute('channels', 'chlist', ...list, text('')),
    ...attribute('compression', 'compression', Buffer.of(Object.keys(COMPRESSIONS).indexOf(compression))),
    ...attribute('dataWindow', 'box2i', longs(0, 0, width - 1, height - 1)),
    ...attribute('tiles', 'tiledesc', longs(width, height), Buffer.of(0)),
    text(''),
  ]);
  return new Uint8Array(Buffer.concat([header, longs(header.length + 8, 0, 0, 0, 0, 0, statedBytes), data])).buffer;
}
