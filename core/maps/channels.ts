import type { Image } from '../images/image.ts';
import { holdsPlane, type Channel, type Plane } from '../images/merge.ts';
import { planeOf } from '../images/swizzle.ts';
import { getOrInsert } from '../memoize.ts';

/** Gives channels that hold the same thing the same object. A letter is one of a swizzle's: `rgba01`. */
export class ChannelIndex {
  private readonly known = new Map<Image, Record<string, Plane>>();
  /** By hash. */
  private readonly distinct = new Map<number, Channel[]>();

  /** A GPU decodes these from sRGB, so each stands for itself alone. */
  colourOf(image: Image, letter: string): Plane {
    return this.lookUp(image, letter, 'colour', (channel) => channel);
  }

  dataOf(image: Image, letter: string): Plane {
    return this.lookUp(image, letter, 'data', (channel) => {
      const holds = (plane: Plane): boolean => holdsPlane(image, channel.lane, plane);
      const constant = [0, 255].find(holds);
      if (constant !== undefined) return constant;
      const hash = hashOf(channel);
      const alike = this.distinct.get(hash) ?? [];
      const twin = alike.find(holds);
      if (!twin) this.distinct.set(hash, [...alike, channel]);
      return twin ?? channel;
    });
  }

  private lookUp(image: Image, letter: string, kind: string, identify: (channel: Channel) => Plane): Plane {
    const plane = planeOf(image, letter);
    if (typeof plane === 'number') return plane;
    const sources = getOrInsert(this.known, image, (): Record<string, Plane> => ({}));
    return (sources[`${kind} ${letter}`] ??= identify(plane));
  }
}

function hashOf({ image: { pixels }, lane }: Channel): number {
  let hash = 0;
  for (let at = lane; at < pixels.length; at += 4) hash = Math.imul(hash ^ pixels[at], 0x01000193);
  return hash;
}
