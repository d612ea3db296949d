import { InputError } from '../diagnostic.ts';
import { HALF_ONE, toHalf } from './half.ts';
import { checkSize, type Bitmap, type Texture } from './image.ts';

const COLOUR_CHANNELS: Partial<Record<number, number>> = { 1: 1, 3: 3 };
const MODE_NAMES = ['Bitmap', 'Grayscale', 'Indexed', 'RGB', 'CMYK', '', '', 'Multichannel', 'Duotone', 'Lab'];
const VERSION_INFO = 1057;

/**
 * The composite of a Photoshop document. Alpha is the first alpha channel, where game artists keep a mask, or else the
 * transparency. Libraries leave that channel out. Throws a RangeError when the file is damaged.
 */
export function readPsd(bytes: Uint8Array): Texture {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [version, channels, depth, mode] = [4, 12, 22, 24].map((at) => file.getUint16(at));
  const [height, width] = [file.getUint32(14), file.getUint32(18)];
  const colours = COLOUR_CHANNELS[mode];
  if (version !== 1) throw new InputError('this is a large Photoshop document (PSB): save it as a PSD');
  if (!colours || ![8, 16, 32].includes(depth)) {
    const kind = `${depth}-bit ${MODE_NAMES[mode] || 'unknown'}`;
    throw new InputError(`this PSD is in ${kind} mode: in Image > Mode, choose RGB or Grayscale`);
  }
  checkSize(width, height);
  if (channels < colours) throw new RangeError();

  const resources = after(file, 26);
  const layers = after(file, resources);
  const composite = after(file, layers);
  if (!hasComposite(file, resources + 4, layers)) {
    throw new InputError('this PSD holds no composite picture: save it again with "Maximize Compatibility" on');
  }
  const isTransparent = channels > colours && hasTransparency(file, layers + 4, composite);
  const count = Math.min(channels, colours + (isTransparent ? 2 : 1));
  const stored = readPlanes(file, composite, { width, height, channels, sampleBytes: depth / 8 }, count);
  const planes = stored.map((plane) => {
    if (depth === 8) return plane;
    const values = valuesOf(plane, depth);
    const narrow = new (depth === 16 ? Uint8Array : Uint16Array)(values.length);
    for (let at = 0; at < values.length; at++) narrow[at] = depth === 16 ? 255 * values[at] + 0.5 : toHalf(values[at]);
    return narrow;
  });
  if (isTransparent && depth < 32) removeWhiteMatte(planes.slice(0, colours), planes[colours]);

  const pixels = new (depth === 32 ? Uint16Array : Uint8Array)(4 * width * height).fill(depth === 32 ? HALF_ONE : 255);
  const sources = [...[0, 1, 2].map((channel) => planes[channel % colours]), ...planes.slice(colours).slice(-1)];
  for (const [channel, plane] of sources.entries()) {
    for (let at = 0; at < plane.length; at++) pixels[4 * at + channel] = plane[at];
  }
  const heights = depth > 8 ? (): Float32Array => valuesOf(stored[0], depth) : undefined;
  return { faces: [{ width, height, pixels } as Bitmap], heights };
}

/** Of a plane of 16 or 32 bits, with 1 for white. */
function valuesOf(plane: Uint8Array, depth: number): Float32Array {
  const view = new DataView(plane.buffer);
  const values = new Float32Array((8 * plane.length) / depth);
  for (let at = 0; at < values.length; at++)
    values[at] = depth === 16 ? view.getUint16(2 * at) / 0xffff : view.getFloat32(4 * at);
  return values;
}

/** The end of a section that starts with its length. */
const after = (file: DataView, at: number): number => at + 4 + file.getUint32(at);
const even = (at: number): number => at + (at % 2);

function hasComposite(file: DataView, start: number, end: number): boolean {
  for (let at = start; at + 12 <= end;) {
    const length = at + 6 + even(1 + file.getUint8(at + 6));
    if (file.getUint16(at + 4) === VERSION_INFO) return file.getUint8(length + 8) !== 0;
    at = length + 4 + even(file.getUint32(length));
  }
  return true;
}

/** A negative count of layers says so. A deeper document keeps that count, or a mark, in a tagged block. */
function hasTransparency(file: DataView, start: number, end: number): boolean {
  if (start + 6 > end) return false;
  if (file.getUint32(start) > 0) return file.getInt16(start + 4) < 0;
  for (let at = after(file, start + 4); at + 12 <= end; at += 12 + 4 * Math.ceil(file.getUint32(at + 8) / 4)) {
    const key = String.fromCharCode(...[4, 5, 6, 7].map((offset) => file.getUint8(at + offset)));
    if (/Mt(rn|16|32)/.test(key) || (/Lr(16|32)/.test(key) && file.getInt16(at + 12) < 0)) return true;
  }
  return false;
}

/** The first `count` channels, unpacked. */
function readPlanes(
  file: DataView,
  start: number,
  { width, height, channels, sampleBytes }: Record<'width' | 'height' | 'channels' | 'sampleBytes', number>,
  count: number,
): Uint8Array[] {
  const bytes = new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  const compression = file.getUint16(start);
  if (compression > 1) throw new InputError('the composite of this PSD is ZIP-compressed: save it again in Photoshop');
  const row = new Uint8Array(width * sampleBytes);
  let at = start + 2 + (compression ? 2 * channels * height : 0);
  // A run takes two bytes for up to 128.
  if (at + (count * height * row.length) / (compression ? 64 : 1) > bytes.length) throw new RangeError();

  return Array.from({ length: count }, (_, channel) => {
    const plane = new Uint8Array(row.length * height);
    for (let y = 0; y < height; y++) {
      const end = at + (compression ? file.getUint16(start + 2 + 2 * (channel * height + y)) : row.length);
      if (end > bytes.length) throw new RangeError();
      if (compression) unpackBits(bytes.subarray(at, end), row);
      else row.set(bytes.subarray(at, end));
      at = end;
      plane.set(row, y * row.length);
    }
    return plane;
  });
}

function unpackBits(packed: Uint8Array, row: Uint8Array): void {
  let [from, to] = [0, 0];
  while (from < packed.length && to < row.length) {
    const code = packed[from++];
    if (code > 128) row.fill(packed[from++], to, (to += 257 - code));
    else if (code < 128) for (const end = to + code + 1; to < end;) row[to++] = packed[from++];
  }
  if (to !== row.length || from > packed.length) throw new RangeError();
}

/** Photoshop blends the composite with white. Other writers do not, which shows as a pixel too dark for its alpha. */
function removeWhiteMatte(colours: Bitmap['pixels'][], alpha: Bitmap['pixels']): void {
  if (colours.some((plane) => plane.some((value, at) => alpha[at] > 0 && value + alpha[at] < 253))) return;
  for (const plane of colours) {
    for (let at = 0; at < plane.length; at++) {
      if (alpha[at] > 0) plane[at] = Math.max(0, 255.5 - (255 * (255 - plane[at])) / alpha[at]);
    }
  }
}
