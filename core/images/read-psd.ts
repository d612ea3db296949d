import { InputError } from '../diagnostic.ts';
import { checkSize, type Image } from './image.ts';

const COLOUR_CHANNELS: Partial<Record<number, number>> = { 1: 1, 3: 3 };
const MODE_NAMES = ['Bitmap', 'Grayscale', 'Indexed', 'RGB', 'CMYK', '', '', 'Multichannel', 'Duotone', 'Lab'];
const VERSION_INFO = 1057;

/**
 * The composite of a Photoshop document. Alpha is the first alpha channel, where game artists keep a mask, or else the
 * transparency. Libraries leave that channel out. Throws a RangeError when the file is damaged.
 */
export function readPsd(bytes: Uint8Array): Image {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [version, channels, depth, mode] = [4, 12, 22, 24].map((at) => file.getUint16(at));
  const [height, width] = [file.getUint32(14), file.getUint32(18)];
  const colours = COLOUR_CHANNELS[mode];
  if (version !== 1) throw new InputError('this is a large Photoshop document (PSB): save it as a PSD');
  if (!colours || (depth !== 8 && depth !== 16)) {
    const kind = `${depth}-bit ${MODE_NAMES[mode] || 'unknown'}`;
    throw new InputError(`this PSD is in ${kind} mode: in Image > Mode, choose RGB or Grayscale, and 8 or 16 bits`);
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
  const planes = readPlanes(file, composite, { width, height, channels, sampleBytes: depth / 8 }, count);
  if (isTransparent) removeWhiteMatte(planes.slice(0, colours), planes[colours]);

  const pixels = new Uint8Array(4 * width * height).fill(255);
  const sources = [...[0, 1, 2].map((channel) => planes[channel % colours]), ...planes.slice(colours).slice(-1)];
  for (const [channel, plane] of sources.entries()) {
    for (let at = 0; at < plane.length; at++) pixels[4 * at + channel] = plane[at];
  }
  return { width, height, pixels };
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

/** A negative count of layers says so. A 16-bit document keeps that count, or a mark, in a tagged block. */
function hasTransparency(file: DataView, start: number, end: number): boolean {
  if (start + 6 > end) return false;
  if (file.getUint32(start) > 0) return file.getInt16(start + 4) < 0;
  for (let at = after(file, start + 4); at + 12 <= end; at += 12 + 4 * Math.ceil(file.getUint32(at + 8) / 4)) {
    const key = String.fromCharCode(...[4, 5, 6, 7].map((offset) => file.getUint8(at + offset)));
    if (key === 'Mtrn' || key === 'Mt16' || (key === 'Lr16' && file.getInt16(at + 12) < 0)) return true;
  }
  return false;
}

/** The first `count` channels, with a byte for each pixel. */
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
    const plane = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) {
      const end = at + (compression ? file.getUint16(start + 2 + 2 * (channel * height + y)) : row.length);
      if (end > bytes.length) throw new RangeError();
      if (compression) unpackBits(bytes.subarray(at, end), row);
      else row.set(bytes.subarray(at, end));
      at = end;
      if (sampleBytes === 1) plane.set(row, y * width);
      else for (let x = 0; x < width; x++) plane[y * width + x] = (256 * row[2 * x] + row[2 * x + 1] + 128) / 257;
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
function removeWhiteMatte(colours: Uint8Array[], alpha: Uint8Array): void {
  if (colours.some((plane) => plane.some((value, at) => alpha[at] > 0 && value + alpha[at] < 253))) return;
  for (const plane of colours) {
    for (let at = 0; at < plane.length; at++) {
      if (alpha[at] > 0) plane[at] = Math.max(0, 255.5 - (255 * (255 - plane[at])) / alpha[at]);
    }
  }
}
