/** Colours from 0 to 1: three floats a vertex, and one. */
export interface VertexColours {
  colours?: Float32Array;
  alphas?: Float32Array;
}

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
