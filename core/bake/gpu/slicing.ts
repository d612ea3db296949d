import type { Feed, Slice } from './feed.ts';
import type { TracedSlice } from './setup.ts';

/** Drivers reset a GPU that is busy for two seconds or so. This leaves room for a slice to cost far more than the last. */
const SLICE_MS = 50;
const FEWEST_TEXELS = 128;
const MOST_GROWTH = 4;
/** One being traced, one waiting behind it, and one on its way there or back. */
const SLICES_IN_FLIGHT = 3;

/** How many texels the next slice should have, given how long one took. */
export function sliceSizeAfter(texels: number, milliseconds: number): number {
  return Math.max(FEWEST_TEXELS, Math.floor(texels * Math.min(MOST_GROWTH, SLICE_MS / milliseconds)));
}

/** Traces every texel, rasterising later slices while the GPU is busy. `trace` must copy the spots at once. */
export async function traceInSlices(
  feed: Feed,
  trace: (spots: Uint8Array) => Promise<TracedSlice>,
  onProgress: (share: number) => void,
): Promise<void> {
  let size = FEWEST_TEXELS;
  async function keepOneInFlight(): Promise<void> {
    for (let slice: Slice | undefined; (slice = feed.nextSlice(size));) {
      const { tallies, milliseconds } = await trace(slice.spots);
      size = sliceSizeAfter(tallies.length, milliseconds);
      slice.store(tallies);
      onProgress(slice.share);
    }
  }
  await Promise.all(Array.from({ length: SLICES_IN_FLIGHT }, keepOneInFlight));
}
