import type { SurfacePlace, SurfacePlaces } from '../asset/surface-places.ts';
import { placesOf } from '../geometry/copies.ts';
import { boundsOfParts } from '../geometry/floor.ts';
import { groupBy } from '../group-by.ts';
import { getOrInsert, memoize } from '../memoize.ts';
import { diagonalOf, placeBounds, unionOf } from '../model/bounds.ts';
import { matrixOf } from '../model/frame.ts';
import type { Model, Part } from '../model/model.ts';

/** Triangles that stay together when a model is simplified: a part of it, or a primitive of a glTF. */
export interface Run extends Part {
  /** How many times it is drawn. */
  instances: number;
}

export const drawnBy = (runs: Pick<Run, 'instances' | 'triangleCount'>[]): number =>
  runs.reduce((sum, { instances, triangleCount }) => sum + instances * triangleCount, 0);

export function runsOf(model: Model): Run[] {
  const places = placesOf(model);
  return model.parts.map((part) => ({ ...part, instances: places.get(part.node)?.length ?? 1 }));
}

/** A run for each surface of the asset that the model was built from, in the one of its places that has the vertices. */
export function surfaceRunsOf({ model, ...mapped }: SurfacePlaces & { model: Model }): (Run & SurfacePlace)[] {
  const shown = placesOf(model);
  const others = groupBy(mapped.otherPlaces ?? [], ({ surface }) => surface);
  const places = [...mapped.places.values()].flat().sort((a, b) => a.firstTriangle - b.firstTriangle);
  let part = 0;
  return places.map((place) => {
    while (model.parts[part + 1]?.firstTriangle <= place.firstTriangle) part++;
    const all = [place, ...(others.get(place.surface) ?? [])];
    const instances = all.reduce((sum, { node }) => sum + (shown.get(node)?.length ?? 1), 0);
    return { ...model.parts[part], ...place, instances };
  });
}

/** Of the box around all that is drawn. */
export function drawnDiagonalOf({ mesh, parts, copies = [] }: Model): number {
  const partsOf = groupBy(parts, ({ node }) => node);
  const boxOf = memoize((node: number) => boundsOfParts(mesh, partsOf.get(node) ?? []));
  const placed = copies.flatMap(({ of, frame }) => (partsOf.has(of) ? placeBounds(boxOf(of), matrixOf(frame)) : []));
  return diagonalOf(unionOf([boundsOfParts(mesh, parts), ...placed]));
}

/**
 * A number for each run, the same for those that look alike and that `apart` does not tell apart. A scan comes in chunks,
 * and has a material for each of its images, but there is nothing to see where those meet. Undefined if none are alike.
 */
export function regionsOf(
  { materials }: Model,
  runs: Run[],
  apart: (run: Run, at: number) => string = () => '',
): number[] | undefined {
  const looks = materials.map(({ maps, ...factors }, at) =>
    JSON.stringify(maps.diffuse ? [{ ...factors, name: '', tile: 0 }, Object.keys(maps)] : at),
  );
  const numbers = new Map<string, number>();
  const regions = runs.map((run, at) => getOrInsert(numbers, looks[run.material] + apart(run, at), () => at));
  return numbers.size < runs.length ? regions : undefined;
}
