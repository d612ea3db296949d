// Framed here over Node's zlib: an encoder in JavaScript took a tenth of a whole bake, and sharp as long to load.

import { promisify } from 'node:util';
import { constants, crc32, deflate } from 'node:zlib';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
/** By the number of channels. */
const COLOUR_TYPES: Record<number, number> = { 1: 0, 3: 2, 4: 6 };
/** The filter that stores each byte as its difference from the same byte of the pixel on its left. */
const LEFT_DIFFERENCES = 1;

function bigEndian(value: number): Buffer {
  return Buffer.of(value >>> 24, value >>> 16, value >>> 8, value);
}

function chunk(type: string, ...contents: Buffer[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...contents]);
  return Buffer.concat([bigEndian(body.length - type.length), body, bigEndian(crc32(body))]);
}

function filterBytes(row: Uint8Array, channels: number, target: Uint8Array): void {
  target.set(row.subarray(0, channels));
  for (let at = channels; at < row.length; at++) target[at] = row[at] - row[at - channels];
}

function filterWords(row: Uint16Array, channels: number, target: Uint8Array): void {
  for (let at = 0; at < row.length; at++) {
    const left = at < channels ? 0 : row[at - channels];
    target[2 * at] = (row[at] >> 8) - (left >> 8);
    target[2 * at + 1] = row[at] - left;
  }
}

/** A square PNG of grey, RGB or RGBA, as the number of values tells, and of their depth. The top row comes first. */
export async function framePng(values: Uint8Array | Uint16Array, size: number): Promise<Uint8Array> {
  const rowLength = values.length / size;
  const [channels, stride] = [rowLength / size, 1 + values.byteLength / size];
  const rows = new Uint8Array(size * stride);
  for (let at = 0; at < size; at++) {
    const [row, target] = [values.subarray(at * rowLength, (at + 1) * rowLength), rows.subarray(at * stride + 1)];
    rows[at * stride] = LEFT_DIFFERENCES;
    if (row instanceof Uint16Array) filterWords(row, channels, target);
    else filterBytes(row, channels, target);
  }
  const packed = await promisify(deflate)(rows, { strategy: constants.Z_RLE, chunkSize: 1 << 20 });
  const format = Buffer.of(8 * values.BYTES_PER_ELEMENT, COLOUR_TYPES[channels], 0, 0, 0);
  const side = bigEndian(size);
  return Buffer.concat([SIGNATURE, chunk('IHDR', side, side, format), chunk('IDAT', packed), chunk('IEND')]);
}
