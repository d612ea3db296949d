/** A chart in its smallest box, which is at least as wide as it is high. Its UVs run from 0 to 1 across that. */
export interface Outline {
  triangles: number[];
  width: number;
  height: number;
  /** The share of the box that it covers. */
  fill: number;
  /** It leaves too little of the box to be of use. */
  isBox: boolean;
}

const FULL = 0.97;
/** A turn must save this much, so that rounding does not decide it. */
const WORTHWHILE = 0.99;
/** The corners that lie farthest in these directions, and in their opposites, stand for the convex hull. */
const DIRECTION_COUNT = 8;
const COSINES = Float64Array.from({ length: DIRECTION_COUNT }, (_, at) => Math.cos((Math.PI * at) / DIRECTION_COUNT));
const SINES = Float64Array.from({ length: DIRECTION_COUNT }, (_, at) => Math.sin((Math.PI * at) / DIRECTION_COUNT));

const reaches = new Float64Array(2 * DIRECTION_COUNT);
const farthest = new Int32Array(2 * DIRECTION_COUNT);

/** Turns, moves and scales the chart's `uvs` into the unit square. */
export function outlineOf(triangles: number[], uvs: Float32Array): Outline {
  const [cosine, sine] = bestTurnOf(hullOf(triangles, uvs), uvs);
  let [left, right, bottom, top, area] = [Infinity, -Infinity, Infinity, -Infinity, 0];
  for (const triangle of triangles) {
    const first = 6 * triangle;
    for (let at = first; at < first + 6; at += 2) {
      const u = uvs[at];
      uvs[at] = cosine * u + sine * uvs[at + 1];
      uvs[at + 1] = cosine * uvs[at + 1] - sine * u;
      left = Math.min(left, uvs[at]);
      right = Math.max(right, uvs[at]);
      bottom = Math.min(bottom, uvs[at + 1]);
      top = Math.max(top, uvs[at + 1]);
    }
    area += Math.abs(
      (uvs[first + 2] - uvs[first]) * (uvs[first + 5] - uvs[first + 1]) -
        (uvs[first + 4] - uvs[first]) * (uvs[first + 3] - uvs[first + 1]),
    );
  }
  const [width, height] = [right - left, top - bottom];
  for (const triangle of triangles) {
    for (let at = 6 * triangle; at < 6 * triangle + 6; at += 2) {
      uvs[at] = (uvs[at] - left) / (width || 1);
      uvs[at + 1] = (uvs[at + 1] - bottom) / (height || 1);
    }
  }
  const fill = area / (2 * width * height) || 0;
  return { triangles, width, height, fill, isBox: fill > FULL };
}

/** Places in `uvs`, in order round the chart. */
function hullOf(triangles: number[], uvs: Float32Array): number[] {
  reaches.fill(-Infinity);
  for (const triangle of triangles) {
    for (let at = 6 * triangle; at < 6 * triangle + 6; at += 2) {
      for (let way = 0; way < DIRECTION_COUNT; way++) {
        const reach = COSINES[way] * uvs[at] + SINES[way] * uvs[at + 1];
        if (reach > reaches[way]) {
          reaches[way] = reach;
          farthest[way] = at;
        }
        if (-reach > reaches[way + DIRECTION_COUNT]) {
          reaches[way + DIRECTION_COUNT] = -reach;
          farthest[way + DIRECTION_COUNT] = at;
        }
      }
    }
  }
  const hull: number[] = [];
  for (let way = 0; way < farthest.length; way++) if (farthest[way] !== farthest[way - 1]) hull.push(farthest[way]);
  return hull;
}

/** The smallest box lies along an edge of the hull. This is the direction of its longer side. */
function bestTurnOf(hull: number[], uvs: Float32Array): [cosine: number, sine: number] {
  let best: [number, number] = [1, 0];
  let least = Infinity;
  for (let edge = -1; edge < hull.length; edge++) {
    const next = hull[(edge + 1) % hull.length];
    const x = edge < 0 ? 1 : uvs[next] - uvs[hull[edge]];
    const y = edge < 0 ? 0 : uvs[next + 1] - uvs[hull[edge] + 1];
    let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
    for (const at of hull) {
      const along = x * uvs[at] + y * uvs[at + 1];
      const across = x * uvs[at + 1] - y * uvs[at];
      left = Math.min(left, along);
      right = Math.max(right, along);
      bottom = Math.min(bottom, across);
      top = Math.max(top, across);
    }
    const area = ((right - left) * (top - bottom)) / (x * x + y * y);
    if (!(area < WORTHWHILE * least)) continue;
    least = area;
    const length = Math.sqrt(x * x + y * y);
    best = right - left >= top - bottom ? [x / length, y / length] : [-y / length, x / length];
  }
  return best;
}
