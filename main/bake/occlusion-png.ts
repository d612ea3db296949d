import { encode } from 'fast-png';
import type { OcclusionMap } from './baker.ts';

/** An 8-bit grey PNG of `1 - strength * (1 - open)`. */
export async function encodeOcclusionPng({ size, openness }: OcclusionMap, strength: number): Promise<Uint8Array> {
  const shades = Uint8ClampedArray.from({ length: 256 }, (_, open) => 255 - strength * (255 - open));
  const data = openness.map((open) => shades[open]);
  return encode({ width: size, height: size, data, channels: 1, depth: 8 }, { zlib: { level: 1 } });
}
