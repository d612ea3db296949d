// The curvature of a smooth mesh has one value on each triangle, and dirt would show those facets. A blur of the map would
// stop at its seams, so this one works on a grid in model space.

import { diagonalOf, type Bounds } from '../../model/bounds.ts';
import type { Mesh } from '../../model/model.ts';
import { fillGutters, visitPoints, type Raster } from './raster.ts';

/** Along the diagonal. */
const CELLS = 100;

/** Each texel becomes the mean of those that lie near it on the model. What lies outside `bounds` stays as it is. */
export function smoothInSpace(texels: Uint8Array, mesh: Mesh, raster: Raster, bounds: Bounds): void {
  const scale = CELLS / diagonalOf(bounds);
  if (!Number.isFinite(scale)) return;
  const [left, bottom, back] = bounds.min.map((least) => least - 1 / scale);
  const [width, height, depth] = bounds.max.map((most, axis) => Math.ceil(scale * (most - bounds.min[axis])) + 3);
  // A sum and a weight at each corner of the grid.
  const grid = new Float32Array(2 * width * height * depth);
  for (const isGathering of [false, true]) {
    visitPoints(mesh, raster, (texel, x, y, z) => {
      x = scale * (x - left);
      y = scale * (y - bottom);
      z = scale * (z - back);
      if (!(x >= 0 && y >= 0 && z >= 0 && x < width - 1 && y < height - 1 && z < depth - 1)) return;
      const first = ((z | 0) * height + (y | 0)) * width + (x | 0);
      x -= x | 0;
      y -= y | 0;
      z -= z | 0;
      let sum = 0;
      let total = 0;
      for (let corner = 0; corner < 8; corner++) {
        const at = 2 * (first + (corner & 1) + (corner & 2 ? width : 0) + (corner & 4 ? width * height : 0));
        const weight = (corner & 1 ? x : 1 - x) * (corner & 2 ? y : 1 - y) * (corner & 4 ? z : 1 - z);
        if (isGathering) {
          sum += weight * grid[at];
          total += weight * grid[at + 1];
        } else {
          grid[at] += weight * texels[texel];
          grid[at + 1] += weight;
        }
      }
      if (isGathering) texels[texel] = sum / total + 0.5;
    });
  }
  fillGutters(texels, raster);
}
