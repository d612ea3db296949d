import { linearToSrgb, srgbToLinear } from '../model/colour.ts';
import type { FurtherSets } from '../model/model.ts';

/** Colours from 0 to 1: three floats a vertex, and one. */
export interface VertexColours {
  colours?: Float32Array;
  alphas?: Float32Array;
}

export type ColourSets = VertexColours & { further?: FurtherSets };

/**
 * Brings channels to 0 to 1, in place, where the file does not say whether they run to 1, 255 or 65535. Light that was
 * baked in goes a little over 1. One that is not a number is full.
 */
export function toUnitRange(channels: Float32Array): Float32Array {
  let most = 0;
  for (let at = 0; at < channels.length; at++) if (channels[at] > most && channels[at] <= 65535) most = channels[at];
  const full = most < 2 ? 1 : most <= 256 ? 255 : 65535;
  for (let at = 0; at < channels.length; at++)
    channels[at] = Number.isFinite(channels[at]) ? Math.max(0, channels[at] / full) : 1;
  return channels;
}

/** Undefined where all are opaque, or all are 0, as programs write them that have no alpha. */
export function alphasInUse(alphas: Float32Array | undefined): Float32Array | undefined {
  return alphas?.some((alpha) => alpha < 1) && alphas.some((alpha) => alpha > 0) ? alphas : undefined;
}

/** Each set has four floats a corner, and is changed in place. */
export function coloursOf([first, ...others]: Float32Array[], areLinear: boolean): ColourSets {
  if (!first) return {};
  const [colours, alphas] = [new Float32Array((3 * first.length) / 4), new Float32Array(first.length / 4)];
  if (areLinear) convert(first, linearToSrgb);
  for (let corner = 0; corner < alphas.length; corner++) {
    for (let lane = 0; lane < 3; lane++) colours[3 * corner + lane] = first[4 * corner + lane];
    alphas[corner] = first[4 * corner + 3];
  }
  const further = others.map((values, at) => {
    if (!areLinear) convert(values, srgbToLinear);
    return [`COLOR_${at + 1}`, { size: 4, values }] as const;
  });
  return { colours, alphas: alphasInUse(alphas), further: others.length > 0 ? Object.fromEntries(further) : undefined };
}

function convert(values: Float32Array, curve: (value: number) => number): void {
  for (let at = 0; at < values.length; at++) if ((at & 3) !== 3) values[at] = curve(values[at]);
}
