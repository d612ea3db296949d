/** The colours that mean something in `entSkin3` of `assets/effects/slot-machine.fx`. */
export interface Swatch {
  name: string;
  colour: number[];
}

export const LAMPS = 12;
const WIDGETS = 4;
const CHANNELS = 16;

/** Each counts from 0. */
export const lampWord = (lamp: number): number => 1 << lamp;
export const widgetWord = (widget: number, channel: number): number => (1 << (LAMPS + widget)) | channel;

/** As bytes whose low bits repeat the top ones, so that a 16-bit export gives the same word whether it cuts or rounds. */
export function colourOfWord(word: number): number[] {
  const [red, green, blue] = [word >> 11, (word >> 5) & 63, word & 31];
  return [(red << 3) | (red >> 2), (green << 2) | (green >> 4), (blue << 3) | (blue >> 2)];
}

export function listSwatches(): Swatch[] {
  const lamps = Array.from({ length: LAMPS }, (_, lamp) => ({ name: `Lamp ${lamp + 1}`, word: lampWord(lamp) }));
  const widgets = Array.from({ length: WIDGETS * CHANNELS }, (_, at) => {
    const [widget, channel] = [Math.floor(at / CHANNELS), at % CHANNELS];
    return { name: `Widget ${widget + 1} channel ${channel}`, word: widgetWord(widget, channel) };
  });
  return [{ name: 'Bump map only', word: 0 }, ...lamps, ...widgets].map(({ name, word }) => ({
    name,
    colour: colourOfWord(word),
  }));
}

export function gimpPalette(title: string, swatches: Swatch[]): string {
  const rows = swatches.map(({ name, colour }) => `${colour.map((byte) => `${byte}`.padStart(3)).join(' ')}\t${name}`);
  return ['GIMP Palette', `Name: ${title}`, 'Columns: 16', '#', ...rows, ''].join('\n');
}

/** An .aco file is big-endian 16-bit words: all the colours as version 1, then again with names as version 2. */
export function photoshopPalette(swatches: Swatch[]): Uint8Array {
  const RGB_SPACE = 0;
  const bare = ({ colour }: Swatch): number[] => [RGB_SPACE, ...colour.map((byte) => 257 * byte), 0];
  const named = (swatch: Swatch): number[] => {
    const letters = [...swatch.name.split('').map((letter) => letter.charCodeAt(0)), 0];
    return [...bare(swatch), 0, letters.length, ...letters];
  };
  const words = [1, swatches.length, ...swatches.flatMap(bare), 2, swatches.length, ...swatches.flatMap(named)];
  return Uint8Array.from(words.flatMap((word) => [word >> 8, word & 255]));
}

export const GRADIENT_SIZE = 256;

/** RGBA, top row first. It shows a whole widget: green runs across, and red down. */
export function widgetGradient(): Uint8Array {
  const pixels = new Uint8Array(4 * GRADIENT_SIZE ** 2);
  for (let at = 0; at < GRADIENT_SIZE ** 2; at++)
    pixels.set([Math.floor(at / GRADIENT_SIZE), at % GRADIENT_SIZE, 0, 255], 4 * at);
  return pixels;
}
