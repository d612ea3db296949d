import { InputError } from '../diagnostic.ts';
import { HALF_ONE, toHalf } from './half.ts';
import { checkSize, type HalfImage } from './image.ts';

const MOST_HEADER_BYTES = 16_384;
/** A run takes two bytes for up to 127 values, and a pixel has four. */
const LEAST_BYTES_A_PIXEL = 8 / 127;
const SCALES = Float64Array.from({ length: 256 }, (_, exponent) => (exponent === 0 ? 0 : 2 ** (exponent - 136)));

/** Radiance RGBE, flat or run-length coded. Throws a RangeError when it is damaged. */
export function readHdr(bytes: Uint8Array): HalfImage {
  const header = String.fromCharCode(...bytes.subarray(0, MOST_HEADER_BYTES));
  const size = /\n([-+])([XY]) +(\d+) +([-+])[XY] +(\d+) *\r?\n/.exec(header);
  if (!size) throw new RangeError();
  if (header.slice(0, size.index).includes('rle_xyze')) throw new InputError('this HDR holds XYZ colours, not RGB');
  if (size[2] === 'X') throw new InputError('this HDR is stored in columns, which Drydock does not read');
  const [height, width] = [Number(size[3]), Number(size[5])];
  checkSize(width, height);
  let at = size.index + size[0].length;
  if (bytes.length - at < width * height * LEAST_BYTES_A_PIXEL) throw new RangeError();

  const [isBottomUp, isMirrored] = [size[1] === '+', size[4] === '-'];
  const pixels = new Uint16Array(4 * width * height).fill(HALF_ONE);
  const row = new Uint8Array(4 * width);
  for (let y = 0; y < height; y++) {
    at = readRow(bytes, at, row);
    if (at > bytes.length) throw new RangeError();
    for (let x = 0; x < width; x++) {
      const to = 4 * (width * (isBottomUp ? height - 1 - y : y) + (isMirrored ? width - 1 - x : x));
      const scale = SCALES[row[4 * x + 3]];
      for (let channel = 0; channel < 3; channel++) pixels[to + channel] = toHalf(row[4 * x + channel] * scale);
    }
  }
  return { width, height, pixels };
}

/** Returns where the next row starts. */
function readRow(bytes: Uint8Array, start: number, row: Uint8Array): number {
  const isCoded = bytes[start] === 2 && bytes[start + 1] === 2 && bytes[start + 2] < 128 && row.length >= 32;
  if (!isCoded) {
    row.set(bytes.subarray(start, start + row.length));
    return start + row.length;
  }
  if (4 * (256 * bytes[start + 2] + bytes[start + 3]) !== row.length) throw new RangeError();
  let at = start + 4;
  for (let channel = 0; channel < 4; channel++) {
    for (let to = channel; to < row.length;) {
      const code = bytes[at++];
      const end = to + 4 * (code > 128 ? code - 128 : code);
      if (!code || end > row.length + channel) throw new RangeError();
      if (code > 128) for (const value = bytes[at++]; to < end; to += 4) row[to] = value;
      else for (; to < end; to += 4) row[to] = bytes[at++];
    }
  }
  return at;
}
