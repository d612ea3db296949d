import { groupBy } from '../group-by.ts';
import { matrixOf } from '../model/frame.ts';
import type { Model } from '../model/model.ts';
import { joinIndices } from '../model/parts.ts';
import { nextCorner } from './attribute.ts';
import { withoutCopies } from './copies.ts';
import { mirrors } from './join-pieces.ts';
import { JunctionFinder, type Visitors } from './junction-finder.ts';

/** Where each corner of a triangle goes in a copy that mirrors it. */
const MIRRORED = [0, 1, -1];

/**
 * Finds the junctions in every place, and tells where each lies on the stored triangles: one on a copy's edge is taken
 * to the same share of the original's.
 */
export function junctionsOfAllPlaces(model: Model): Visitors & { hasAny: boolean } {
  const flat = withoutCopies(model);
  const finder = new JunctionFinder(flat);
  const { pointOfCorner } = finder;
  const { positions, indices } = model.mesh;
  const originals = new Map(model.copies?.map((copy) => [copy.node, copy]));
  const storedParts = groupBy(model.parts, ({ node }) => node);
  const seenIn = new Int32Array(finder.points.length / 3).fill(-1);
  const found: Visitors & { hasAny: boolean } = {
    points: [],
    triangles: [],
    precision: finder.precision,
    hasAny: false,
  };

  for (const [node, parts] of groupBy(flat.parts, (part) => part.node)) {
    for (const point of joinIndices(pointOfCorner, parts)) seenIn[point] = node;
    const copy = originals.get(node);
    const isMirrored = copy !== undefined && mirrors(matrixOf(copy.frame));

    storedParts.get(copy?.of ?? node)?.forEach((stored, part) => {
      const shift = 3 * (parts[part].firstTriangle - stored.firstTriangle);
      const pointAt = (corner: number): number =>
        pointOfCorner[shift + corner + (isMirrored ? MIRRORED[corner % 3] : 0)];
      for (let a = 3 * stored.firstTriangle; a < 3 * (stored.firstTriangle + stored.triangleCount); a++) {
        const b = nextCorner(a);
        for (const { point, share } of finder.onEdge(pointAt(a), pointAt(b), pointAt(nextCorner(b)))) {
          found.hasAny = true;
          // The original has this one itself, and exactly.
          if (seenIn[point] === node) continue;
          found.triangles.push(Math.floor(a / 3));
          for (let axis = 0; axis < 3; axis++) {
            const [from, to] = [positions[3 * indices[a] + axis], positions[3 * indices[b] + axis]];
            found.points.push(copy ? from + share * (to - from) : finder.points[3 * point + axis]);
          }
        }
      }
    });
  }
  return found;
}
