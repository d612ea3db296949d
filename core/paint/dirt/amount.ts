import { saturate, smoothstep } from '../../arithmetic.ts';
import type { DirtSettings } from '../../recipe/paint-settings.ts';
import type { DirtMap } from './dirt-bake.ts';

/** Less than this is the grain of the bake. */
const FLOOR = 0.02;

/** From 0 to 1. `openness` runs from 0 to 1, and `curvature` and `noise` from -1 to 1. */
export function dirtAt(openness: number, curvature: number, noise: number, settings: DirtSettings): number {
  const { dirtSpread, dirtSharpness, dirtPatchiness } = settings;
  // At the foot of a wall half the sky is hidden, and that is as deep as a recess gets.
  const shade = 2 * (1 - openness) - FLOOR;
  if (shade <= 0) return 0;
  // Bent normals can make an open face concave, so curvature only deepens what is in some shade.
  const hidden = saturate(shade + Math.min(0.5, 3 * shade) * Math.max(-curvature, 0));
  const patch = dirtPatchiness * noise;
  const depth = Math.sqrt(hidden) * (1 - 0.75 * smoothstep(1.3 * curvature)) * (1 + 0.9 * patch);
  const edge = 0.8 - 0.7 * dirtSpread;
  const width = edge * (2 - 1.9 * dirtSharpness);
  const cover =
    smoothstep(0.5 + (depth - edge) / width) * saturate(0.6 + 0.4 * hidden - 0.25 * dirtPatchiness + 0.7 * patch);
  // Dirt is mixed in linear light, where a half looks much fainter than a half.
  return 1 - (1 - cover) * Math.sqrt(1 - cover);
}

/** A byte for each texel of an image of any size. The maps are filtered first, so a sharp edge shows none of their texels. */
export function dirtOf(map: DirtMap, settings: DirtSettings, width: number, height: number): Uint8Array {
  const { size, openness, curvature, noise } = map;
  const dirt = new Uint8Array(width * height);
  const placeOf = (at: number, side: number): number =>
    Math.min(Math.max(((at + 0.5) * size) / side - 0.5, 0), size - 1);
  for (let row = 0, texel = 0; row < height; row++) {
    const y = placeOf(row, height);
    for (let column = 0; column < width; column++) {
      const x = placeOf(column, width);
      const open = filtered(openness, size, x, y) / 255;
      const bend = filtered(curvature, size, x, y) / 127.5 - 1;
      dirt[texel++] = 255 * dirtAt(open, bend, filtered(noise, size, x, y) / 127.5 - 1, settings) + 0.5;
    }
  }
  return dirt;
}

function filtered(texels: Uint8Array, size: number, x: number, y: number): number {
  const left = x | 0;
  const top = y | 0;
  const at = top * size + left;
  const right = x > left ? 1 : 0;
  const below = y > top ? at + size : at;
  const upper = texels[at] + (x - left) * (texels[at + right] - texels[at]);
  const lower = texels[below] + (x - left) * (texels[below + right] - texels[below]);
  return upper + (y - top) * (lower - upper);
}
