const SAMPLES = 25;
/** Of a larger cloud, this many points are searched. */
const MOST_SEARCHED = 100_000;
/** In gaps between neighbours: enough to close most of a scanned surface. */
const WIDTH_IN_GAPS = 2;
/** In radii of the model, so that a few points stay dots. */
const WIDEST = 1 / 40;

/** How wide to draw the points of a cloud, in its own units. */
export function pointSizeOf(positions: Float32Array, modelRadius: number): number {
  const count = positions.length / 3;
  const step = Math.ceil(count / MOST_SEARCHED);
  const samples = Math.min(SAMPLES, count);
  const gaps = Array.from({ length: samples }, (_, sample) =>
    gapAt(positions, Math.floor(((sample + 0.5) * count) / samples), step),
  );
  // On a surface, a quarter of the points lie twice as far apart.
  const usualGap = gaps.sort((a, b) => a - b)[samples >> 1] / Math.sqrt(step);
  return Math.min(WIDTH_IN_GAPS * usualGap, WIDEST * modelRadius);
}

/** How far a point is from the nearest other, among every `step`th. */
function gapAt(positions: Float32Array, point: number, step: number): number {
  const [x, y, z] = positions.subarray(3 * point, 3 * point + 3);
  let least = Infinity;
  for (let at = 3 * (point % step); at < positions.length; at += 3 * step) {
    const squared = (positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2 + (positions[at + 2] - z) ** 2;
    if (squared > 0 && squared < least) least = squared;
  }
  return Math.sqrt(least);
}
