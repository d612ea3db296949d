import type { Image } from '../images/image.ts';
import { getOrInsert } from '../memoize.ts';

/** One of an image's four planes. */
export interface Channel {
  image: Image;
  lane: number;
}

/** A channel, or a constant that needs none. */
export type Source = Channel | '0' | '1';

/** Gives channels that hold the same thing the same object. A letter is one of a swizzle's: `rgba01`. */
export class ChannelIndex {
  private readonly known = new Map<Image, Record<string, Source>>();
  /** By hash. */
  private readonly distinct = new Map<number, Channel[]>();

  /** A GPU decodes these from sRGB, so each stands for itself alone. */
  colourOf(image: Image, letter: string): Source {
    return this.lookUp(image, letter, 'colour', (channel) => channel);
  }

  dataOf(image: Image, letter: string): Source {
    return this.lookUp(image, letter, 'data', (channel) => {
      if (isAll(channel, 0)) return '0';
      if (isAll(channel, 255)) return '1';
      const hash = hashOf(channel);
      const alike = this.distinct.get(hash) ?? [];
      const twin = alike.find((other) => areEqual(channel, other));
      if (!twin) this.distinct.set(hash, [...alike, channel]);
      return twin ?? channel;
    });
  }

  private lookUp(image: Image, letter: string, kind: string, identify: (channel: Channel) => Source): Source {
    if (letter === '0' || letter === '1') return letter;
    const sources = getOrInsert(this.known, image, (): Record<string, Source> => ({}));
    return (sources[`${kind} ${letter}`] ??= identify({ image, lane: 'rgba'.indexOf(letter) }));
  }
}

function isAll({ image: { pixels }, lane }: Channel, value: number): boolean {
  for (let at = lane; at < pixels.length; at += 4) if (pixels[at] !== value) return false;
  return true;
}

function hashOf({ image: { pixels }, lane }: Channel): number {
  let hash = 0;
  for (let at = lane; at < pixels.length; at += 4) hash = Math.imul(hash ^ pixels[at], 0x01000193);
  return hash;
}

function areEqual(first: Channel, second: Channel): boolean {
  const [a, b] = [first.image.pixels, second.image.pixels];
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at += 4) if (a[at + first.lane] !== b[at + second.lane]) return false;
  return true;
}
