// Packs charts into a square, each at the lowest spot where its texels are free, so small ones fill the holes in large ones.

import { footprintsOf } from './footprint.ts';
import { FreeSpace, type Spot } from './free-space.ts';
import type { Outline } from './outline.ts';

/** Texels between two charts: each needs one of its own for filtering, and one more for the first mipmap. */
const GUTTER = 4;
/** The packer's time grows with its resolution, and a larger map loses little by a layout made for this one. */
const USUAL_RESOLUTION = 1024;
/** The share of the map that charts and their gutters take when all goes well. */
const HOPED_FILL = 0.9;
/** Charts of one texel may take this share of the map with their gutters. Beyond it, the layout is made for a larger one. */
const MOST_CROWDING = 0.6;
/** A layout that leaves no more than this of the map's height is stretched to fill it. */
const MOST_STRETCH = 1.04;
const MOST_TRIES = 4;
/** The largest charts are tried at every spot. The others go on from the last of about their size. */
const THOROUGH_COUNT = 64;
const SIZES_PER_DOUBLING = 3;

interface Placement extends Spot {
  /** Before it is turned. */
  width: number;
  height: number;
  /** Quarter turns to the left. */
  turns: number;
}

interface Layout {
  placements: Placement[];
  height: number;
  /** In texels. */
  covered: number;
}

/** Moves each chart's `uvs` to its place on a map of `size`. */
export function packCharts(outlines: Outline[], uvs: Float32Array, size: number): void {
  const longest = outlines.reduce((most, { width, height }) => Math.max(most, width, height), 0);
  const bulkOf = ({ width, height }: Outline): number => (width + longest / 50) * (height + longest / 50);
  const charts = outlines.toSorted((a, b) => bulkOf(b) - bulkOf(a));
  const crowded = Math.ceil((GUTTER + 1) * Math.sqrt(charts.length / MOST_CROWDING));
  // Where even the whole map is too small for them all, the gutters shrink.
  const resolution = Math.max(Math.min(size, Math.max(USUAL_RESOLUTION, 2 * crowded)), crowded, 2 * GUTTER);
  const side = resolution - GUTTER;
  const { placements, height } = bestLayoutOf(charts, uvs, side, side / longest);
  const rows = (height * MOST_STRETCH >= side ? height : side) + GUTTER;
  charts.forEach((chart, at) => place(chart, placements[at], uvs, resolution, rows));
}

/** Looks for the largest scale at which the layout is no higher than it is wide. */
function bestLayoutOf(charts: Outline[], uvs: Float32Array, side: number, mostScale: number): Layout {
  let [fits, fails] = [0, Infinity];
  let best: Layout | undefined;
  let scale = scaleFor(charts, HOPED_FILL * (side + GUTTER) ** 2, mostScale);
  for (let tries = 1; ; tries++) {
    const layout = layOut(charts, uvs, side, scale);
    if (layout.height > side) fails = scale;
    else [fits, best] = [scale, best && best.covered > layout.covered ? best : layout];
    const isFull = layout === best && layout.height * MOST_STRETCH >= side;
    if (best && (isFull || fits === mostScale || tries >= MOST_TRIES)) return best;
    if (tries > 5 * MOST_TRIES) return layout;
    const aim = (roomAt(charts, scale) * side) / layout.height / MOST_STRETCH ** (best ? 0.3 : 0.3 * tries);
    scale = scaleFor(charts, aim, mostScale);
    if (best && fails < Infinity && !(scale > fits && scale < fails)) scale = (fits + fails) / 2;
    else if (scale <= fits) scale = Math.min(1.02 * fits, mostScale);
  }
}

/** A box is stretched to whole texels, which costs no room and gives the thinnest chart a texel's centre. */
const texelsOf = (length: number): number => Math.max(Math.ceil(length - 1e-6), 1);

/** About how many texels the charts need, with their gutters. */
function roomAt(charts: Outline[], scale: number): number {
  let room = 0;
  for (const { width, height, fill } of charts) {
    const [across, up] = [texelsOf(scale * width), texelsOf(scale * height)];
    room += ((1 + 2 * fill) / 3) * across * up + GUTTER * (across + up + GUTTER);
  }
  return room;
}

function scaleFor(charts: Outline[], room: number, mostScale: number): number {
  if (roomAt(charts, mostScale) <= room) return mostScale;
  let [low, high] = [0, mostScale];
  for (let step = 0; step < 24 && high > 1.002 * low; step++) {
    const middle = (low + high) / 2;
    if (roomAt(charts, middle) > room) high = middle;
    else low = middle;
  }
  return low;
}

const sizeClassOf = (texels: number): number => Math.round(SIZES_PER_DOUBLING * Math.log2(texels));

function layOut(charts: Outline[], uvs: Float32Array, side: number, scale: number): Layout {
  const space = new FreeSpace(side, GUTTER);
  const lastRows = new Map<number, number>();
  let [top, covered] = [0, 0];
  const placements = charts.map((chart, rank): Placement => {
    const [width, height] = [texelsOf(scale * chart.width), texelsOf(scale * chart.height)];
    const footprints = footprintsOf(chart, uvs, width, height);
    const kind = 256 * sizeClassOf(width) + 2 * sizeClassOf(height) + Number(footprints.length > 2);
    const first = rank < THOROUGH_COUNT ? 0 : (lastRows.get(kind) ?? 0);
    let best = { x: 0, y: top + GUTTER, width, height, turns: 0 };
    // Twice the height of the box's middle.
    let lowest = Infinity;
    footprints.forEach((footprint, turns) => {
      const last = Math.min(Math.floor((lowest - 1 - footprint.height) / 2), top + GUTTER);
      const spot = space.find(footprint, first, last);
      if (!spot) return;
      best = { x: spot.x, y: spot.y, width, height, turns };
      lowest = 2 * spot.y + footprint.height;
    });
    space.take(footprints[best.turns], best);
    lastRows.set(kind, best.y);
    top = Math.max(top, best.y + footprints[best.turns].height);
    covered += chart.fill * width * height;
    return best;
  });
  return { placements, height: top, covered };
}

function place({ triangles }: Outline, spot: Placement, uvs: Float32Array, columns: number, rows: number): void {
  const { x, y, width, height, turns } = spot;
  for (const triangle of triangles) {
    for (let at = 6 * triangle; at < 6 * triangle + 6; at += 2) {
      const u = width * (turns < 2 ? uvs[at] : 1 - uvs[at]);
      const v = height * (turns < 2 ? uvs[at + 1] : 1 - uvs[at + 1]);
      uvs[at] = (GUTTER / 2 + x + (turns % 2 ? height - v : u)) / columns;
      uvs[at + 1] = (GUTTER / 2 + y + (turns % 2 ? u : v)) / rows;
    }
  }
}
