// Framed here over Node's zlib: an encoder in JavaScript took a tenth of a whole bake, and sharp as long to load.

import { promisify } from 'node:util';
import { constants, crc32, deflate } from 'node:zlib';
import type { ExportRequest } from '../export/export-request.ts';
import { withMark } from '../files/marks.ts';
import type { BakedMap } from './bake-model.ts';
import type { BakeResult } from './baker.ts';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
/** 8 bits, grey, deflated, filtered by row, not interlaced. */
const FORMAT = Buffer.of(8, 0, 0, 0, 0);
/** The filter that stores each byte as its difference from the one on its left. */
const LEFT_DIFFERENCES = 1;

function bigEndian(value: number): Buffer {
  return Buffer.of(value >>> 24, value >>> 16, value >>> 8, value);
}

function chunk(type: string, ...contents: Buffer[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...contents]);
  return Buffer.concat([bigEndian(body.length - type.length), body, bigEndian(crc32(body))]);
}

function filteredRows({ size, maps }: BakeResult, shades: Uint8ClampedArray): Uint8Array {
  const openness = maps.ao as Uint8Array;
  const rows = new Uint8Array(size * (size + 1));
  for (let from = 0, to = 0; from < openness.length;) {
    rows[to++] = LEFT_DIFFERENCES;
    for (let column = 0, left = 0; column < size; column++) {
      const shade = shades[openness[from++]];
      rows[to++] = shade - left;
      left = shade;
    }
  }
  return rows;
}

/** For each byte of openness, `1 - strength * (1 - open)`. */
export function shadesOf(strength: number): Uint8ClampedArray {
  return Uint8ClampedArray.from({ length: 256 }, (_, open) => 255 - strength * (255 - open));
}

/** An 8-bit grey PNG of the map's shades. */
export async function encodeOcclusionPng(map: BakeResult, strength: number): Promise<Uint8Array> {
  const packed = await promisify(deflate)(filteredRows(map, shadesOf(strength)), {
    strategy: constants.Z_RLE,
    chunkSize: 1 << 20,
  });
  const side = bigEndian(map.size);
  return Buffer.concat([SIGNATURE, chunk('IHDR', side, side, FORMAT), chunk('IDAT', packed), chunk('IEND')]);
}

/** Only a pure bake is marked as one, since the next bake may then take its place. */
export function encodeMaps(maps: BakedMap[], strength: number): Promise<ExportRequest['occlusion']> {
  return Promise.all(
    maps.map(async (map) => ({
      png: withMark(map.hasAuthored ? 'image' : 'bake', await encodeOcclusionPng(map, map.hasAuthored ? 1 : strength)),
      uvSet: map.uvSet,
      material: map.material,
    })),
  );
}
