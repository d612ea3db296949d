// A flat mirror turns its whole reflection when its normals are off by one step of a byte, which no lossy WebP avoids.
// On a curved one that only moves the edges of reflections a little, and a rough one blurs it away.
import type { Image } from './image.ts';
import { pickTexels } from './reduce.ts';

/** A number of a material, which one channel of a map may multiply. */
export interface Factor<Map> {
  value: number;
  map?: Map;
  channel?: number;
  isInverted?: boolean;
}

/** What a normal map lies on. */
export interface Surface<Map> {
  /** See `flatnessOf`. */
  flatness: number;
  roughness: Factor<Map>;
  metalness: Factor<Map>;
}

/** At this roughness a reflection is blurred by about as much as one step turns it. */
const SHARP = 0.1;
/** Of what is not metal, averaged over all angles. */
const LEAST_REFLECTANCE = 0.1;
/** A picture that is all flat mirror can be off by about 20/255, so this share of one keeps it near 1/255. */
const MOST_MIRROR = 0.06;
/** It is prime, so that it does not keep in step with a pattern. */
const PROBE_SIDE = 61;

/** All that `isFlatMirror` needs of a map. */
export const probeOf = (image: Image): Image => pickTexels(image, { width: PROBE_SIDE, height: PROBE_SIDE });

export function withMaps<From, To>(surface: Surface<From>, to: (map: From) => To | undefined): Surface<To> {
  const [roughness, metalness] = [surface.roughness, surface.metalness].map((factor) => ({
    ...factor,
    map: factor.map === undefined ? undefined : to(factor.map),
  }));
  return { ...surface, roughness, metalness };
}

const mirrorShareOf = (roughness: number, metalness: number): number =>
  Math.max(LEAST_REFLECTANCE, metalness) * (SHARP / Math.max(SHARP, roughness)) ** 2;

/** False where that shows without looking at its maps. */
export const mayBeFlatMirror = ({ flatness, roughness, metalness }: Surface<unknown>): boolean =>
  flatness * mirrorShareOf(roughness.map === undefined ? roughness.value : 0, metalness.value) > MOST_MIRROR;

/** `normals` and the surface's maps are probes. */
export function isFlatMirror({ flatness, roughness, metalness }: Surface<Image>, normals: Image): boolean {
  const valueAt = ({ value, map, channel = 0, isInverted }: Factor<Image>, texel: number): number =>
    map ? (value * (map.pixels[4 * texel + channel] ^ (isInverted ? 255 : 0))) / 255 : value;
  let sum = 0;
  for (let texel = 0; texel < PROBE_SIDE ** 2; texel++)
    sum += mirrorShareOf(valueAt(roughness, texel), valueAt(metalness, texel));
  return (flatness * plainShareOf(normals) * sum) / PROBE_SIDE ** 2 > MOST_MIRROR;
}

/** The share of normals that point the commonest way, to about two degrees. Dents and waves curve a mirror too. */
function plainShareOf({ pixels }: Image): number {
  const counts = new Uint16Array(1 << 14);
  let most = 0;
  // Straight up lies between 127 and 128, so both are in one bin.
  for (let at = 0; at < pixels.length; at += 4)
    most = Math.max(most, ++counts[(((pixels[at] + 2) >> 2) << 7) | ((pixels[at + 1] + 2) >> 2)]);
  return most / PROBE_SIDE ** 2;
}
