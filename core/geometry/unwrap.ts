import { InputError } from '../diagnostic.ts';
import { centreOf, diagonalOf, type Bounds } from '../model/bounds.ts';
import { MOST_UV_SETS, type Mesh, type Model, type Part } from '../model/model.ts';
import { cutIntoCharts } from './charts/charts.ts';
import type { Seams } from './charts/joins.ts';
import { outlineOf, type Outline } from './charts/outline.ts';
import { packCharts } from './charts/pack.ts';
import { boundsOfParts, propOnFloor } from './floor.ts';
import { withUvSet } from './rebuild.ts';

/** Of the texels, the most that a huge floor gets. */
const FLOOR_SHARE = 0.25;

/**
 * Adds a UV set that is unique across `parts`, at an even texel density, for a map of `size`. Vertices are split along
 * its seams. The other parts get no texels. The other sets, and the order of the triangles, stay as they are.
 */
export function unwrap(model: Model, size: number, parts: Part[] = model.parts, seams?: Seams): Model {
  const { mesh } = model;
  if (mesh.uvSets.length === MOST_UV_SETS) throw new InputError('the model has no room for another UV set');
  const bounds = boundsOfParts(mesh, parts);
  const prop = propOnFloor({ mesh, parts }, bounds);
  const { charts, uvs } = cutIntoCharts({ ...mesh, positions: scaledPositions(mesh, prop ?? bounds) }, parts, seams);
  const outlines = charts.map((chart) => outlineOf(chart, uvs));
  if (prop) shrinkFloor(outlines, mesh, prop);
  if (outlines.length > 0) packCharts(outlines, uvs, size);
  return withUvSet(model, uvs);
}

/** So that no area is too small or too large for a float. */
function scaledPositions({ positions }: Mesh, bounds: Bounds): Float32Array {
  const [centre, scale] = [centreOf(bounds), 1 / (diagonalOf(bounds) || 1)];
  const scaled = new Float32Array(positions.length);
  for (let at = 0; at < scaled.length; at++) scaled[at] = (positions[at] - centre[at % 3]) * scale;
  return scaled;
}

/** The floor is what reaches well out of the prop's box. */
function shrinkFloor(outlines: Outline[], { positions, indices }: Mesh, prop: Bounds): void {
  const [centre, reach] = [centreOf(prop), diagonalOf(prop)];
  const isFar = (vertex: number): boolean =>
    centre.some((at, axis) => Math.abs(positions[3 * vertex + axis] - at) > reach);
  const floor = outlines.filter(({ triangles }) =>
    triangles.some((at) => indices.subarray(3 * at, 3 * at + 3).some(isFar)),
  );
  const isFloor = new Set(floor);
  const areaOf = (some: Outline[]): number =>
    some.reduce((sum, { width, height, fill }) => sum + width * height * fill, 0);
  const allowed = (areaOf(outlines.filter((one) => !isFloor.has(one))) * FLOOR_SHARE) / (1 - FLOOR_SHARE);
  const scale = Math.min(Math.sqrt(allowed / areaOf(floor)) || 1, 1);
  for (const outline of floor) {
    outline.width *= scale;
    outline.height *= scale;
  }
}
