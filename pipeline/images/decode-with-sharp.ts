import type { Sharp } from 'sharp';
import { toHalf } from '../../core/images/half.ts';
import { checkSize, type Bitmap, type Texture } from '../../core/images/image.ts';
import { enforceLimit, LIMITS } from '../../core/limits.ts';
import { loadSharp } from './load-sharp.ts';

/** Black and white, in each type of sample. */
const RANGES = {
  uchar: [0, 2 ** 8 - 1],
  char: [-(2 ** 7), 2 ** 7 - 1],
  ushort: [0, 2 ** 16 - 1],
  short: [-(2 ** 15), 2 ** 15 - 1],
  uint: [0, 2 ** 32 - 1],
  int: [-(2 ** 31), 2 ** 31 - 1],
} as Partial<Record<string, number[]>>;
/** Photoshop may save a score of masks after the colours. */
const MOST_CHANNELS = 64;

interface Options {
  mostPixelsInAByte?: number;
  /** The file says in which order its rows are stored. */
  autoOrient?: boolean;
}

export async function decodeWithSharp(
  bytes: Buffer,
  { mostPixelsInAByte = Infinity, autoOrient = false }: Options = {},
): Promise<Texture> {
  const sharp = await loadSharp();
  // Its cache would keep every save of a map in memory.
  sharp.cache(false);
  const limits = { limitInputPixels: false, limitInputChannels: MOST_CHANNELS };
  const open = (): Sharp => sharp(bytes, { ignoreIcc: true, failOn: 'error', autoOrient, ...limits });
  const stored = await open().metadata();
  const { space, depth, channels } = stored;
  const { width, height } = autoOrient ? stored.autoOrient : stored;
  checkSize(width, height);
  enforceLimit(LIMITS.binaryBytes, width * height * channels);
  if (width * height > mostPixelsInAByte * bytes.length) throw new RangeError();

  const [black, white] = RANGES[depth] ?? [0, 1];
  /** From 0 to 1, with no curve or profile applied. */
  const plane = async (channel: number): Promise<Float32Array> => {
    const source = open().pipelineColourspace(space).toColourspace(space);
    // In these spaces the library cuts any sample to an unsigned short, so it is brought to that range first.
    const [least, most] = space.endsWith('16') ? [0, 0xffff] : [black, white];
    const scale = (most - least) / (white - black);
    if (least !== black || most !== white)
      source.linear(Array<number>(channels).fill(scale), Array<number>(channels).fill(least - black * scale));
    const data = await source
      .extractChannel(channel as 0)
      .raw({ depth: 'float' })
      .toBuffer();
    const values = new Float32Array(new Uint8Array(data).buffer);
    if (most !== 1) for (let at = 0; at < values.length; at++) values[at] = (values[at] - least) / (most - least);
    return values;
  };
  const isPlain = ['srgb', 'rgb', 'rgb16', 'scrgb', 'b-w', 'grey16'].includes(space);
  const heights = isPlain && depth !== 'uchar' ? (): Promise<Float32Array> => plane(channels > 2 ? 1 : 0) : undefined;
  // The library's own way to eight bits is right only for these.
  if (!isPlain || (channels <= 4 && (depth === 'uchar' || depth === 'ushort'))) {
    const rgba = open().toColourspace('srgb').ensureAlpha().raw();
    const { data, info } = await rgba.toBuffer({ resolveWithObject: true });
    if (info.channels !== 4) throw new Error(`Unsupported mix of ${channels} channels in ${space}`);
    // Not as a Buffer, whose `slice` makes no copy.
    return { faces: [{ width, height, pixels: new Uint8Array(data.buffer, data.byteOffset, data.length) }], heights };
  }

  const isGrey = space === 'b-w' || space === 'grey16';
  const convert = white === 1 ? toHalf : (value: number): number => Math.round(255 * value);
  const pixels = new (white === 1 ? Uint16Array : Uint8Array)(4 * width * height).fill(convert(1));
  for (const [channel, lanes] of [...(isGrey ? [[0, 1, 2]] : [[0], [1], [2]]), [3]].slice(0, channels).entries()) {
    const values = await plane(channel);
    for (const lane of lanes) for (let at = 0; at < values.length; at++) pixels[4 * at + lane] = convert(values[at]);
  }
  return { faces: [{ width, height, pixels } as Bitmap], heights };
}
