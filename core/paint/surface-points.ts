import { areaOf } from '../geometry/measure.ts';
import type { Layout } from '../images/align.ts';
import type { Image } from '../images/image.ts';
import { wrapped } from '../images/resample.ts';
import { placeOnMap } from '../model/corner-uvs.ts';
import type { Mesh } from '../model/model.ts';

/** Points that are spread evenly over some triangles. They tell what a map shows, without its gutters and unused parts. */
export interface SurfacePoints {
  /** Where each lies on the map: a u and a v. */
  places: number[];
  /** The area that each stands for. */
  areas: number[];
}

const POINTS = 4096;
/** The steps of a sequence that fills a square evenly. */
const [STEP_U, STEP_V] = [0.7548776662466927, 0.5698402909980532];

/** With `isThorough`, every triangle gets one, however small it is. */
export function pointsOn(mesh: Mesh, triangles: Uint32Array, layout: Layout, isThorough = false): SurfacePoints {
  const areas = Float64Array.from(triangles, (triangle) => areaOf(mesh, triangle));
  const step = areas.reduce((sum, area) => sum + area, 0) / POINTS;
  const points: SurfacePoints = { places: [], areas: [] };
  const corners = new Float64Array(6);
  for (let at = 0, due = 0.5; at < triangles.length; at++) {
    due += step > 0 ? areas[at] / step : POINTS / triangles.length;
    const count = Math.max(Math.floor(due), Number(isThorough));
    due %= 1;
    if (count > 0) placeOnMap(mesh, triangles[at], layout, corners);
    for (let each = 0; each < count; each++) {
      let [s, t] = [(1 / 3 + each * STEP_U) % 1, (1 / 3 + each * STEP_V) % 1];
      if (s + t > 1) [s, t] = [1 - s, 1 - t];
      for (const axis of [0, 1])
        points.places.push((1 - s - t) * corners[axis] + s * corners[2 + axis] + t * corners[4 + axis]);
      points.areas.push(isThorough ? areas[at] / count : step || 1);
    }
  }
  return points;
}

/** The number of the texel under each point. */
export function texelsUnder(
  { places }: SurfacePoints,
  { width, height }: Omit<Image, 'pixels'>,
  { wrap }: Layout,
): Uint32Array {
  return new Uint32Array(places.length / 2).map((_, at) => {
    const column = wrapped(Math.floor(places[2 * at] * width), width, wrap[0]);
    return wrapped(Math.floor((1 - places[2 * at + 1]) * height), height, wrap[1]) * width + column;
  });
}

/** The RGBA of these texels, in a row. */
export function pixelsAt({ pixels }: Image, texels: Uint32Array): Uint8Array {
  return new Uint8Array(4 * texels.length).map((_, at) => pixels[4 * texels[at >> 2] + (at & 3)]);
}
