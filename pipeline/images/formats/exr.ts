import { InputError } from '../../../core/diagnostic.ts';
import { groupBy } from '../../../core/group-by.ts';
import { HALF_ONE, toHalf } from '../../../core/images/half.ts';
import type { Texture } from '../../../core/images/image.ts';
import { readChunks, readParts, UINT, type Channel, type Chunk, type Part } from '../exr/container.ts';
import { decodeChunk } from '../exr/decode-chunk.ts';

interface Layer {
  part: Part;
  name: string;
  /** One of grey, or red, green and blue. */
  colours: Channel[];
  alpha?: Channel;
}

/** What renderers call the finished picture. */
const MAIN_LAYER = /(^|\.)(combined|beauty|rgba?|colou?r|image)$/i;

export function decode(bytes: Buffer): Texture {
  const { part, colours, alpha } = mainLayerOf(readParts(bytes));
  const { width, height, chunks } = readChunks(bytes, part);
  const channels = [...colours, ...(alpha ? [alpha] : [])];
  const lanes = [...(colours.length === 1 ? [[0, 1, 2]] : [[0], [1], [2]]), [3]];
  const pixels = new Uint16Array(4 * width * height);
  if (!alpha) pixels.fill(HALF_ONE);
  forEachRow(chunks, channels, (channel, values, from, step, { left, top, width: length }) => {
    for (const lane of lanes[channel]) {
      const start = 4 * (top * width + left) + lane;
      for (let x = 0; x < length; x++) pixels[start + 4 * x] = toHalf(values[from + step * x]);
    }
  });

  const heights = (): Float32Array => {
    const plane = new Float32Array(width * height);
    forEachRow(chunks, colours, (channel, values, from, step, { left, top, width: length }) => {
      for (let x = 0; channel === 0 && x < length; x++) plane[top * width + left + x] = values[from + step * x];
    });
    return plane;
  };
  return { faces: [{ width, height, pixels, isPremultiplied: alpha !== undefined }], heights };
}

type Row = Pick<Chunk, 'left' | 'top' | 'width'>;

/** Gives `take` each row of each channel, which starts at `from` in `values` and goes on by `step`. */
function forEachRow(
  chunks: Chunk[],
  channels: Channel[],
  take: (channel: number, values: Float32Array, from: number, step: number, row: Row) => void,
): void {
  // As many as can be decoded at once, and then the rest one by one.
  const count =
    [4, 3].find((most) => channels.filter(({ type }, at) => at < most && type === channels[0].type).length === most) ??
    1;
  const groups = [channels.slice(0, count), ...channels.slice(count).map((channel) => [channel])];
  for (const chunk of chunks) {
    const { left, top, width, height } = chunk;
    for (const group of groups) {
      const [values, step] = [decodeChunk(chunk, group), group.length === 1 ? 1 : 4];
      for (let y = 0; y < height; y++) {
        for (const [lane, channel] of group.entries())
          take(channels.indexOf(channel), values, step * width * (height - 1 - y) + lane, step, {
            left,
            top: top + y,
            width,
          });
      }
    }
  }
}

/** The layer with no name, else the one named as a finished picture is, else the first. Colour goes before grey. */
function mainLayerOf(parts: Part[]): Layer {
  const layers = parts.filter(({ isDeep }) => !isDeep).flatMap(layersOf);
  const rankOf = ({ part, name, colours }: Layer): number => {
    const isMain = MAIN_LAYER.test(name || String(part.attributes.get('name')));
    // Beside layers of colour, a lone Z is the depth of their picture.
    const isPlain = name === '' && colours[0].name !== 'Z';
    return 4 * Number(isMain || isPlain) + 2 * Number(colours.length > 1) + Number(isPlain);
  };
  const best = layers.toSorted((a, b) => rankOf(b) - rankOf(a)).at(0);
  if (!best) throw new InputError('this OpenEXR holds only deep samples or other data, and no picture');
  if (best.part.channels.some(({ name, isSubsampled }) => isSubsampled || (name === 'RY' && !best.name)))
    throw new InputError('this OpenEXR holds luminance and chroma: save it as RGB');
  return best;
}

function layersOf(part: Part): Layer[] {
  const numbers = part.channels.filter(({ type }) => type !== UINT);
  const layers = groupBy(numbers, ({ name }) => name.slice(0, Math.max(0, name.lastIndexOf('.'))));
  return [...layers].flatMap(([name, channels]): Layer[] => {
    const named = (...spellings: string[]): Channel[] =>
      spellings.flatMap((each) => channels.find((own) => new RegExp(`(^|\\.)(${each})$`, 'i').test(own.name)) ?? []);
    const alpha = named('a|alpha').at(0);
    const rest = channels.filter((channel) => channel !== alpha);
    const colours = [named('r|red', 'g|green', 'b|blue'), named('x', 'y', 'z')].find(({ length }) => length === 3);
    const grey = rest.length === 1 ? rest[0] : named('y|v').at(0);
    if (colours) return [{ part, name, colours, alpha }];
    if (grey) return [{ part, name, colours: [grey], alpha }];
    return alpha && rest.length === 0 ? [{ part, name, colours: [alpha] }] : [];
  });
}
