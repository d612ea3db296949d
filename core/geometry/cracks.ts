import { vec3 } from 'gl-matrix';
import { getOrInsert } from '../memoize.ts';
import { boundsOf, diagonalOf } from '../model/bounds.ts';
import { isSeeThrough } from '../model/glass.ts';
import type { Model } from '../model/model.ts';
import { nextCorner } from './attribute.ts';
import type { JunctionFinder } from './junction-finder.ts';
import { distanceBetween, doubleAreaOf } from './measure.ts';

/** Of the model's diagonal. Exact T-junctions stay below a fiftieth of it, and rounded coordinates pass it. */
const WIDE = 1e-5;
/** Where along a crack to look through it. Its middle too often lies over another edge. */
const LOOK_AT = 0.382;
/** Looking through a crack tests every triangle. Once this many tests are spent, the other cracks count as seen. */
const MOST_TESTS = 2e7;

/** A point on the edge that starts at a corner. */
export interface Touch {
  point: number;
  corner: number;
}

/**
 * The T-junctions that can be seen. Most are only a vertex that touches a closed surface. A crack is where two open
 * edges run along each other, and it shows if it is wide, or if the background shines through its pinholes.
 */
export function visibleCracks<Some extends Touch>(model: Model, finder: JunctionFinder, touches: Some[]): Some[] {
  if (touches.length === 0) return [];
  const diagonal = diagonalOf(boundsOf(finder.points));
  const { points, pointOfCorner, precision } = finder;
  const endsOf = (corner: number): [number, number] => [pointOfCorner[corner], pointOfCorner[nextCorner(corner)]];
  const edgesAt = new Map(touches.flatMap(({ point, corner }) => [point, pointOfCorner[corner]]).map(withNoEdges));
  pointOfCorner.forEach((_, corner) => {
    for (const end of endsOf(corner)) edgesAt.get(end)?.push(corner);
  });
  const isOpen = (corner: number, end: number): boolean => {
    const [from, to] = endsOf(corner);
    return !edgesAt.get(end)?.some((other) => endsOf(other)[0] === to && endsOf(other)[1] === from);
  };
  const pointAt = (point: number): vec3 => points.subarray(3 * point, 3 * point + 3);
  const wayOf = (corner: number): vec3 => vec3.sub([0, 0, 0], pointAt(endsOf(corner)[1]), pointAt(endsOf(corner)[0]));
  const normalOf = (corner: number): vec3 =>
    vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], wayOf(corner), wayOf(nextCorner(corner))));

  let testsLeft = MOST_TESTS;
  const looked = new Map<number, boolean>();
  /** `across` is the short edge on the other side of the crack. */
  function showsBackground(corner: number, across: number): boolean {
    if ((testsLeft -= pointOfCorner.length / 3) < 0) return true;
    const origin = vec3.scaleAndAdd([0, 0, 0], pointAt(pointOfCorner[across]), wayOf(across), LOOK_AT);
    const inwards = vec3.sub([0, 0, 0], vec3.negate([0, 0, 0], normalOf(corner)), normalOf(across));
    return !hitsSurface(model, origin, vec3.normalize(inwards, inwards), precision.tolerance);
  }

  return touches.filter(({ point, corner }) => {
    const [a, b] = endsOf(corner);
    const offsetOf = (other: number): number => doubleAreaOf(points, a, b, other) / distanceBetween(points, a, b);
    const runsAlong = (edge: number): boolean =>
      endsOf(edge).every((end) => offsetOf(end) <= precision.tolerance) && vec3.dot(wayOf(edge), wayOf(corner)) < 0;
    const across = isOpen(corner, a)
      ? edgesAt.get(point)?.find((edge) => runsAlong(edge) && isOpen(edge, point))
      : undefined;
    if (across === undefined) return false;
    return offsetOf(point) > WIDE * diagonal || getOrInsert(looked, across, () => showsBackground(corner, across));
  });
}

const withNoEdges = (point: number): [number, number[]] => [point, []];

/** Whether a ray meets a solid face on a side that is drawn, beyond `near`. */
function hitsSurface(
  { mesh: { positions, indices }, parts, materials }: Model,
  origin: vec3,
  way: vec3,
  near: number,
): boolean {
  const [toB, toC, toOrigin, p, q] = Array.from({ length: 5 }, (): vec3 => [0, 0, 0]);
  for (const { material, firstTriangle, triangleCount } of parts) {
    if (isSeeThrough(materials[material])) continue;
    for (let corner = 3 * firstTriangle; corner < 3 * (firstTriangle + triangleCount); corner += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const start = positions[3 * indices[corner] + axis];
        toB[axis] = positions[3 * indices[corner + 1] + axis] - start;
        toC[axis] = positions[3 * indices[corner + 2] + axis] - start;
        toOrigin[axis] = origin[axis] - start;
      }
      const facing = vec3.dot(toB, vec3.cross(p, way, toC));
      if (facing === 0 || (facing < 0 && !materials[material].twoSided)) continue;
      const [u, v] = [vec3.dot(toOrigin, p) / facing, vec3.dot(way, vec3.cross(q, toOrigin, toB)) / facing];
      if (u >= 0 && v >= 0 && u + v <= 1 && vec3.dot(toC, q) / facing > 2 * near) return true;
    }
  }
  return false;
}
