import { areaOf } from '../geometry/measure.ts';
import type { Image } from '../images/image.ts';
import { pickTexels } from '../images/reduce.ts';
import { wrapped } from '../images/resample.ts';
import type { MapRef } from '../model/material.ts';
import type { Mesh } from '../model/model.ts';

/** A map is judged at about this many texels a side, so that a batch can keep many. */
const SIDE = 256;
/** In steps of a byte: how far a texel must be from the mean of two on either side of it. A gradient is not. */
const CONTRAST = 6;
/** Of the faces' area. Some faces of a palette always reach into the next swatch. */
const LEAST_SHARE = 0.05;
const MOST_FACES = 4096;
/** Lines across a face, by the weights of its corners at each end. They keep off its edges and off round numbers. */
const LINES = [
  [0.81, 0.08, 0.11, 0.13, 0.52, 0.35],
  [0.09, 0.79, 0.12, 0.41, 0.11, 0.48],
  [0.12, 0.1, 0.78, 0.53, 0.38, 0.09],
  [0.62, 0.27, 0.11, 0.17, 0.24, 0.59],
];

/** All of a map that `paintsDetail` needs. Its texels are picked, since mixing them would blur a palette's swatches. */
export function thumbnailOf(image: Image): Image {
  return pickTexels(image, { width: Math.min(image.width, SIDE), height: Math.min(image.height, SIDE) });
}

/** Whether a map puts more on these triangles than flat colours and gradients, which is all that a palette does. */
export function paintsDetail(
  { width, height, pixels }: Image,
  map: MapRef,
  mesh: Mesh,
  triangles: Uint32Array,
): boolean {
  const { indices, uvSets } = mesh;
  const [uvs, to] = [uvSets[map.uv], map.transform];
  if (map.uv >= uvSets.length) return false;
  const texelAt = (x: number, y: number): number =>
    4 * (wrapped(Math.floor(y), height, map.wrap[1]) * width + wrapped(Math.floor(x), width, map.wrap[0]));

  function hasDetail(corners: Uint32Array, line: number[]): boolean {
    const [[x0, y0], [x1, y1]] = [line.slice(0, 3), line.slice(3)].map((weights) => {
      const [u, v] = [0, 1].map((lane) =>
        weights.reduce((sum, each, at) => sum + each * uvs[2 * corners[at] + lane], 0),
      );
      return [width * (to[0] * u + to[1] * v + to[2]), height * (1 - (to[3] * u + to[4] * v + to[5]))];
    });
    // The faces of a dense mesh are smaller than a texel. In a small image, the next texel is another swatch.
    const least = Math.max(width, height) < SIDE ? 0 : 2;
    const reach = Math.max(1, least / Math.hypot(x1 - x0, y1 - y0)) / 2;
    const [x, y, across, down] = [(x0 + x1) / 2, (y0 + y1) / 2, reach * (x1 - x0), reach * (y1 - y0)];
    const [before, middle, after] = [-1, 0, 1].map((step) => texelAt(x + step * across, y + step * down));
    return [0, 1, 2, 3].some(
      (lane) => Math.abs(pixels[middle + lane] - (pixels[before + lane] + pixels[after + lane]) / 2) > CONTRAST,
    );
  }

  let [detailed, total] = [0, 0];
  for (let at = 0; at < triangles.length; at += Math.ceil(triangles.length / MOST_FACES)) {
    const corners = indices.subarray(3 * triangles[at], 3 * triangles[at] + 3);
    const area = areaOf(mesh, triangles[at]);
    total += area;
    if (LINES.some((line) => hasDetail(corners, line))) detailed += area;
  }
  return detailed > LEAST_SHARE * total;
}
