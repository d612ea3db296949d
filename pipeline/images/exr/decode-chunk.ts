// three.js undoes the compression. It knows only the channels R, G, B, A and Y, all of one type, and trusts what it is
// given, so it gets one chunk at a time, checked and described in those terms.

import { inflateSync } from 'node:zlib';
import { FloatType, RedFormat, RGBAFormat } from 'three';
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js';
import { InputError } from '../../../core/diagnostic.ts';
import { checkHuffman } from './check-huffman.ts';
import { bytesOfType, fileOf, FLOAT, HALF, UINT, type Channel, type Chunk } from './container.ts';

/** The sizes and counts that start a DWA chunk, and the places of some among them. */
const DWA = {
  fields: 11,
  version: 0,
  otherBytes: 1,
  otherStored: 2,
  acStored: 3,
  rleStored: 5,
  acCount: 8,
  acMethod: 10,
};
const [LOSSY, RUN_LENGTH] = [1, 2];
const DEFLATE = 1;

const loader = new EXRLoader().setDataType(FloatType);

/** `wanted` is one channel, or red, green, blue and perhaps alpha, of one type. Gives 1 or 4 floats a pixel, bottom row first. */
export function decodeChunk(chunk: Chunk, wanted: Channel[]): Float32Array {
  const { width, height, channels, data } = chunk;
  const rawBytes = width * height * channels.reduce((sum, { type }) => sum + bytesOfType(type), 0);
  if (data.length > rawBytes || (chunk.compression === 'none' && data.length < rawBytes)) throw new RangeError();
  // What compression would not shrink is stored as it is.
  const compression = data.length === rawBytes ? 'none' : chunk.compression;
  if (compression === 'PIZ') checkHuffman(huffmanOfPiz(data), rawBytes / 2);
  const file = compression.startsWith('DWA')
    ? dwaFileOf(chunk, wanted)
    : plainFileOf({ ...chunk, compression }, wanted);
  return loader.setOutputFormat(wanted.length === 1 ? RedFormat : RGBAFormat).parse(file).data as Float32Array;
}

/** It follows a bitmap of the values in use, and its own length. */
function huffmanOfPiz(data: Buffer): Buffer {
  const start = 8 + Math.max(0, data.readUInt16LE(2) - data.readUInt16LE(0) + 1);
  return data.subarray(start, start + data.readUInt32LE(start - 4));
}

const nameOf = (channel: Channel, wanted: Channel[]): string =>
  wanted.includes(channel) ? (wanted.length === 1 ? 'Y' : 'RGBA'[wanted.indexOf(channel)]) : 'other';

function tooMixed(compression: string): InputError {
  return new InputError(
    `this OpenEXR has channels that Drydock cannot take apart under ${compression}: save it with ZIP, or as one layer`,
  );
}

function plainFileOf(chunk: Chunk, wanted: Channel[]): ArrayBuffer {
  const { compression } = chunk;
  const channels = chunk.channels.flatMap((channel): Channel[] => {
    const { type } = channel;
    const renamed = { ...channel, name: nameOf(channel, wanted), type: type === UINT ? FLOAT : type };
    if (compression === 'PXR24' && type === UINT) throw tooMixed(compression);
    if (compression !== 'PIZ' || renamed.type === wanted[0].type) return [renamed];
    if (type === HALF) throw tooMixed(compression);
    // It takes the room of two halves.
    return Array<Channel>(2).fill({ ...renamed, type: HALF });
  });
  return fileOf({ ...chunk, channels });
}

/** DWA sorts channels by their names into three streams. Only the first channels of each stream can be reached. */
function dwaFileOf(chunk: Chunk, wanted: Channel[]): ArrayBuffer {
  const { width, height, channels, data, compression } = chunk;
  const fields = Array.from({ length: DWA.fields }, (_, at) => Number(data.readBigUInt64LE(8 * at)));
  if (fields[DWA.version] < 2) throw tooMixed('an early DWA');
  const start = 8 * DWA.fields + data.readUInt16LE(8 * DWA.fields);
  const streams = start + fields[DWA.otherStored];
  const end = fields.slice(DWA.acStored, DWA.rleStored + 1).reduce((sum, bytes) => sum + bytes, streams);
  if (end > data.length || fields[DWA.acCount] > (width + 7) * (height + 7) * channels.length) throw new RangeError();

  const [colours, greys, alphas] = [/(^|\.)[RGB]$/, /(^|\.)[RB]?Y$/, /(^|\.)A$/].map((pattern) =>
    channels.filter(({ name, type }) => pattern.test(name) && (type !== UINT || name.endsWith('A'))),
  );
  const [first] = wanted;
  const others = channels.filter((channel) => ![...colours, ...greys, ...alphas].includes(channel));
  if (wanted.every((channel) => others.includes(channel))) {
    const planeBytes = others.map(({ type }) => width * height * bytesOfType(type));
    const sum = (count: number): number => planeBytes.slice(0, count).reduce((total, bytes) => total + bytes, 0);
    const planes = inflateSync(data.subarray(start, streams), { maxOutputLength: sum(others.length) });
    const rowBytes = width * bytesOfType(first.type);
    const rows = Array.from({ length: height }, (_, row) =>
      wanted.map((channel) => planes.subarray(sum(others.indexOf(channel)) + row * rowBytes).subarray(0, rowBytes)),
    );
    return plainFileOf({ ...chunk, compression: 'none', channels: wanted, data: Buffer.concat(rows.flat()) }, wanted);
  }

  const isFirst = (channel: Channel): boolean =>
    channel === alphas[0] ||
    (wanted.length === 1
      ? [...colours, ...greys].every((other) => other === channel)
      : colours.slice(0, 3).includes(channel));
  if (!wanted.every(isFirst)) throw tooMixed(compression);
  // A lossy channel holds halves, whatever its type is.
  const type = wanted.length === 1 && first !== alphas[0] ? HALF : first.type;
  const renamed = wanted.map((channel) => ({ ...channel, name: nameOf(channel, wanted), type }));
  const rules = renamed.flatMap(({ name }, at) => {
    const scheme = wanted[at] === alphas[0] ? RUN_LENGTH : LOSSY;
    return [name.charCodeAt(0), 0, (('RGB'.indexOf(name) + 1) << 4) | (scheme << 2), type];
  });
  const head = Buffer.from(data.subarray(0, 8 * DWA.fields)).fill(0, 8 * DWA.otherBytes, 8 * DWA.acStored);
  // Of a deflated stream, it takes the count of values for the count of bytes.
  if (fields[DWA.acMethod] === DEFLATE) head.writeBigUInt64LE(BigInt(fields[DWA.acStored]), 8 * DWA.acCount);
  else if (fields[DWA.acStored] > 0)
    checkHuffman(data.subarray(streams, streams + fields[DWA.acStored]), fields[DWA.acCount]);
  const own = Buffer.concat([head, Buffer.of(rules.length + 2, 0, ...rules), data.subarray(streams)]);
  // With the other layers' streams it may be as large as these channels are raw, and would be taken to be raw.
  return fileOf({ ...chunk, channels: renamed, data: own }, 0);
}
