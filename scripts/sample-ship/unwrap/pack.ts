import { Vector2 } from 'three';
import { boundsOf, type Chart, mapCorners, turned } from './charts.ts';
import { rasterise } from './rasterise.ts';

/** Texels that each chart keeps clear around itself. Rounding makes the gap between two charts 3 to 5. */
const MARGIN = 2;

/** The first scale tried, where 1 gives the ship's surface the map's area. Charts at low density allow more. */
const FIRST_TRY = 1.04;

/** A chart in texels, and the rows of texels that it claims. */
interface Footprint {
  chart: Chart;
  width: number;
  height: number;
  runs: { x: number; y: number; length: number }[];
}

function footprintOf(source: Chart, texelsPerMetre: number): Footprint {
  const { min } = boundsOf(source);
  const chart = mapCorners(source, (corner) => corner.sub(min).multiplyScalar(texelsPerMetre).addScalar(MARGIN));
  const [width, height] = boundsOf(chart).max.addScalar(MARGIN).round();
  const claimed = Array.from({ length: height + 1 }, () => new Uint8Array(width + 2));
  for (const corners of chart.values()) rasterise(corners, MARGIN, (x, y) => (claimed[y][x] = 1));
  const runs: Footprint['runs'] = [];
  claimed.forEach((row, y) => {
    for (let x = row.indexOf(1); x >= 0; x = row.indexOf(1, row.indexOf(0, x))) {
      runs.push({ x, y, length: row.indexOf(0, x) - x });
    }
  });
  // The longest runs are the likeliest to collide.
  return { chart, width, height, runs: runs.sort((a, b) => b.length - a.length) };
}

class Atlas {
  /** For each texel, the column after the last claimed run that starts at or before it, or 0. */
  private readonly claimedUntil: Uint16Array;

  constructor(private readonly size: number) {
    this.claimedUntil = new Uint16Array(size * size);
  }

  /** The lowest, then leftmost, free place. */
  find({ width, height, runs }: Footprint): Vector2 | undefined {
    const { size, claimedUntil } = this;
    for (let y = 0; y + height <= size; y++) {
      for (let x = 0, skip = 0; x + width <= size; x += skip) {
        skip = 0;
        for (let index = 0; index < runs.length && skip <= 0; index++) {
          const run = runs[index];
          skip = claimedUntil[(y + run.y) * size + x + run.x + run.length - 1] - (x + run.x);
        }
        if (skip <= 0) return new Vector2(x, y);
      }
    }
    return undefined;
  }

  claim({ runs }: Footprint, at: Vector2): void {
    for (const { x, y, length } of runs) {
      const row = this.claimedUntil.subarray((at.y + y) * this.size, (at.y + y + 1) * this.size);
      const end = at.x + x + length;
      for (let column = at.x + x; column < this.size && row[column] < end; column++) row[column] = end;
    }
  }
}

function tryPacking(charts: Chart[], size: number, texelsPerMetre: number): Chart[] | undefined {
  const atlas = new Atlas(size);
  const packed: Chart[] = [];
  for (const chart of charts) {
    const [best] = [0, 1, 2, 3]
      .map((quarters) => footprintOf(turned(chart, (quarters * Math.PI) / 2), texelsPerMetre))
      .flatMap((footprint) => {
        const at = atlas.find(footprint);
        return at ? [{ footprint, at, top: at.y + footprint.height }] : [];
      })
      .sort((a, b) => a.top - b.top);
    if (!best) return undefined;
    atlas.claim(best.footprint, best.at);
    packed.push(mapCorners(best.footprint.chart, (corner) => corner.add(best.at).divideScalar(size)));
  }
  return packed;
}

/** Packs charts by their true outlines, as densely as fits in a square of `size` texels, and sets the UVs. */
export function packCharts(charts: Chart[], size: number): void {
  const bulk = (chart: Chart): number => {
    const { x, y } = boundsOf(chart).getSize(new Vector2()).addScalar(0.5);
    return Math.round(x * y * 100);
  };
  const largestFirst = charts.toSorted((a, b) => bulk(b) - bulk(a));
  const area = charts.flatMap((chart) => [...chart.keys()]).reduce((sum, triangle) => sum + triangle.area, 0);
  let packed: Chart[] | undefined;
  for (let texelsPerMetre = (FIRST_TRY * size) / Math.sqrt(area); !packed; texelsPerMetre *= 0.992) {
    packed = tryPacking(largestFirst, size, texelsPerMetre);
  }
  for (const chart of packed) for (const [triangle, uvs] of chart) triangle.uvs = uvs;
}
