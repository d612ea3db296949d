import type { Vector3 } from 'three';
import { hash } from '../../noise.ts';
import { areaVector, fencesOf } from '../modelling/polygon.ts';

/** A place on a sheet of plating, in metres from the sheet's middle. */
export interface Panel {
  id: number;
  across: number;
  along: number;
  halfWidth: number;
  halfLength: number;
}

/** Sheets are split until their area is about this, in square metres. */
const SHEET_AREA = 2.6;

/**
 * Divides a quad into sheets along its own edges, and returns a function that finds the sheet under a point.
 * Mirror images get the same sheets.
 */
export function panelling(facet: Vector3[], divided: boolean): (point: Vector3) => Panel {
  const [start, right, end, left] = fencesOf(facet);
  const area = areaVector(facet).length();
  const size = [(facet[0].distanceTo(facet[1]) + facet[2].distanceTo(facet[3])) / 2, 0];
  size[1] = area / size[0];
  return (point) => {
    const offset = [left.distanceToPoint(point), start.distanceToPoint(point)];
    const extent = [offset[0] + right.distanceToPoint(point), offset[1] + end.distanceToPoint(point)];
    const share = [1, 1];
    let id = Math.round(area * 100);
    while (divided && area * share[0] * share[1] > SHEET_AREA * (0.5 + hash(id))) {
      const axis = size[0] * share[0] * 1.5 > size[1] * share[1] ? 0 : 1;
      const ratio = 0.32 + 0.36 * hash(id, 1);
      const beyond = offset[axis] > extent[axis] * ratio;
      if (beyond) offset[axis] -= extent[axis] * ratio;
      extent[axis] *= beyond ? 1 - ratio : ratio;
      share[axis] *= beyond ? 1 - ratio : ratio;
      id = Math.floor(hash(id, beyond ? 2 : 3) * 2 ** 30);
    }
    const [halfWidth, halfLength] = [extent[0] / 2, extent[1] / 2];
    return { id, across: offset[0] - halfWidth, along: offset[1] - halfLength, halfWidth, halfLength };
  };
}
