import { OverlapGrid } from '../bake/overlap-grid.ts';
import { boundsOfAll, surveyPart } from '../bake/uv-survey.ts';
import { countOf, listOf } from '../diagnostic.ts';
import { findDegenerateFaces, findFlippedFaces } from '../geometry/bad-faces.ts';
import { placesOf } from '../geometry/copies.ts';
import { findStrayNormals, STRAY_DEGREES } from '../geometry/stray-normals.ts';
import { surveyTJunctions } from '../geometry/t-junctions.ts';
import { groupBy } from '../group-by.ts';
import type { Model, Part } from '../model/model.ts';

interface Fault {
  count: number;
  parts: Part[];
}

/** What is wrong with a model's geometry and UVs: a message for each kind of fault. */
export function describeFaults(model: Model): string[] {
  const isDegenerate = findDegenerateFaces(model.mesh);
  const isFlipped = findFlippedFaces(model, isDegenerate);
  const isStray = findStrayNormals(model, (triangle) => isDegenerate[triangle] + isFlipped[triangle] > 0);
  const stray = `with normals over ${STRAY_DEGREES} degrees off the surface`;
  const places = placesOf(model);
  const describe = ({ count, parts }: Fault, ...noun: [one: string, many?: string]): string[] => {
    const names = parts.map(({ node }) => model.nodes[node].name);
    return count > 0 ? [`${countOf(count, ...noun)}, in ${listOf('object', names)}`] : [];
  };
  return [
    // The places of a mesh share its UVs, as they do in a bake.
    ...describe(tally(model, findOverlaps(model)), 'face with overlapping UVs', 'faces with overlapping UVs'),
    ...describe(tally(model, isDegenerate, places), 'degenerate face'),
    ...describe(tally(model, isFlipped, places), 'flipped face'),
    ...describe(tally(model, isStray, places), `face ${stray}`, `faces ${stray}`),
    ...describe(surveyTJunctions(model), 'T-junction'),
  ];
}

/** A flagged triangle counts once for each of the `places` of its node. */
function tally({ parts }: Model, flags: Uint8Array, places?: Map<number, number[]>): Fault {
  let count = 0;
  const faulty = parts.flatMap((part) => {
    const own = flags.subarray(part.firstTriangle, part.firstTriangle + part.triangleCount);
    const flagged = own.reduce((sum, flag) => sum + flag, 0);
    const nodes = flagged > 0 ? (places?.get(part.node) ?? [part.node]) : [];
    count += flagged * nodes.length;
    return nodes.map((node) => ({ ...part, node }));
  });
  return { count, parts: faulty };
}

/**
 * A byte for each triangle. Materials with different diffuse maps may use the same UVs, and one set without overlap is
 * enough: it can carry a bake while another is mirrored on purpose.
 */
function findOverlaps({ mesh, parts, materials }: Model): Uint8Array {
  const groups = groupBy(parts, ({ material }) => materials[material].maps.diffuse?.asked ?? material);
  const overlaps = new Uint8Array(mesh.indices.length / 3);
  const isMapped = mesh.uvSets.map(() => new Uint8Array(overlaps.length));
  for (const group of groups.values()) {
    const bySet = mesh.uvSets.flatMap((uvs, set): number[][] => {
      const bounds = boundsOfAll(group.map((part) => surveyPart(mesh, uvs, part, isMapped[set])));
      return bounds.uMin < bounds.uMax
        ? [overlappingIn(group, new OverlapGrid(mesh.indices, uvs, isMapped[set], bounds))]
        : [];
    });
    if (bySet.every(({ length }) => length > 0)) for (const triangle of bySet[0] ?? []) overlaps[triangle] = 1;
  }
  return overlaps;
}

function overlappingIn(parts: Part[], grid: OverlapGrid): number[] {
  for (const part of parts) grid.cover(part);
  return parts
    .filter((part) => grid.overlaps(part))
    .flatMap((part) =>
      Array.from({ length: part.triangleCount }, (_, at) => part.firstTriangle + at).filter((firstTriangle) =>
        grid.overlaps({ ...part, firstTriangle, triangleCount: 1 }),
      ),
    );
}
