import { OverlapGrid } from '../bake/overlap-grid.ts';
import { boundsOfAll, surveyPart } from '../bake/uv-survey.ts';
import { countOf, listOf, withCommas } from '../diagnostic.ts';
import { findDegenerateFaces, findFlippedFaces } from '../geometry/bad-faces.ts';
import { placesOf } from '../geometry/copies.ts';
import { areaOf } from '../geometry/measure.ts';
import { findStrayNormals, STRAY_DEGREES } from '../geometry/stray-normals.ts';
import { surveyTJunctions } from '../geometry/t-junctions.ts';
import { groupBy } from '../group-by.ts';
import type { Image } from '../images/image.ts';
import { mapsOf, type MapRef } from '../model/material.ts';
import type { Mesh, Model, Part } from '../model/model.ts';
import { trianglesOf } from '../model/parts.ts';
import type { Finding, Rule } from '../rules.ts';
import { paintsDetail } from './map-detail.ts';

/** Of a part's area. That is a few pixels when the part fills the screen. */
const LEAST_SEEN_AREA = 1e-5;
/** With this share of its faces degenerate, something that was meant to be seen has collapsed. */
const COLLAPSED_SHARE = 0.25;

export interface Circumstances {
  /** From `thumbnailOf`. Undefined for a map that is missing, which may hold anything. */
  thumbnailFor?: (map: MapRef) => Image | undefined;
  fixTJunctions?: boolean;
}

interface Tally {
  count: number;
  parts: Part[];
}

type Fault = Tally & { visible: Tally };

const NOTHING: Tally = { count: 0, parts: [] };

/** What is wrong with a model's geometry and UVs: a finding for each kind of fault. */
export function findFaults(model: Model, { thumbnailFor, fixTJunctions }: Circumstances = {}): Finding[] {
  const { mesh, materials } = model;
  const isDegenerate = findDegenerateFaces(mesh);
  const isFlipped = findFlippedFaces(model, isDegenerate);
  const isStray = findStrayNormals(model, (triangle) => isDegenerate[triangle] + isFlipped[triangle] > 0);
  const places = placesOf(model);

  const isCollapsed: Shows = (faces, { triangleCount }) => faces.length >= COLLAPSED_SHARE * triangleCount;
  const isLarge: Shows = (faces, part) =>
    totalAreaOf(mesh, faces) >= LEAST_SEEN_AREA * totalAreaOf(mesh, trianglesOf([part]));
  const sharesDetail: Shows = (faces, part) =>
    isLarge(faces, part) &&
    mapsOf(materials[part.material]).some(([slot, map]) => {
      const thumbnail = thumbnailFor?.(map);
      // Occlusion belongs to one place, however smooth it is.
      return slot === 'ao' || !thumbnail || paintsDetail(thumbnail, map, mesh, faces);
    });
  const junctions = surveyTJunctions(model);
  const stray = `with normals over ${STRAY_DEGREES} degrees off the surface`;

  const nameOf = ({ node }: Part): string => model.nodes[node].name;
  const where = ({ parts }: Tally): string => `in ${listOf('object', parts.map(nameOf))}`;
  function describe(rule: Rule, fault: Fault, noun: [one: string, many?: string], whyUnseen?: string): Finding[] {
    const { count, visible } = fault;
    if (count === 0) return [];
    const message = `${countOf(count, ...noun)}, ${where(fault)}`;
    if (visible.count === 0) return [{ rule, severity: 'note', message: `${message}: ${whyUnseen}` }];
    const some = visible.count < count ? `: ${withCommas(visible.count)} can be seen, ${where(visible)}` : '';
    return [{ rule, severity: 'warning', message: message + some }];
  }
  return [
    // The places of a mesh share its UVs, as they do in a bake.
    ...describe(
      'overlapping-uvs',
      faultOf(model, findOverlaps(model), sharesDetail),
      ['face with overlapping UVs', 'faces with overlapping UVs'],
      'no map has detail there',
    ),
    ...describe(
      'degenerate-face',
      faultOf(model, isDegenerate, isCollapsed, places),
      ['degenerate face'],
      'nothing is drawn there',
    ),
    ...describe('flipped-face', faultOf(model, isFlipped, isLarge, places), ['flipped face'], 'too small to see'),
    // Those that are too few to see have not been flagged.
    ...describe(
      'stray-normals',
      faultOf(model, isStray, () => true, places),
      [`face ${stray}`, `faces ${stray}`],
    ),
    ...(fixTJunctions
      ? describe('t-junction', { ...junctions, visible: NOTHING }, ['T-junction'], 'the export repairs them')
      : describe('t-junction', junctions, ['T-junction'], 'no crack can be seen')),
  ];
}

/** Whether the faulty triangles of a part can be seen. */
type Shows = (faces: Uint32Array, part: Part) => boolean;

const totalAreaOf = (mesh: Mesh, triangles: Uint32Array): number =>
  triangles.reduce((sum, triangle) => sum + areaOf(mesh, triangle), 0);

/** A flagged triangle counts once for each of the `places` of its node. */
function faultOf({ parts }: Model, flags: Uint8Array, shows: Shows, places?: Map<number, number[]>): Fault {
  const fault: Fault = { count: 0, parts: [], visible: { count: 0, parts: [] } };
  for (const part of parts) {
    if (!flags.subarray(part.firstTriangle, part.firstTriangle + part.triangleCount).includes(1)) continue;
    const faces = trianglesOf([part]).filter((triangle) => flags[triangle]);
    for (const tally of shows(faces, part) ? [fault, fault.visible] : [fault]) {
      for (const node of places?.get(part.node) ?? [part.node]) {
        tally.count += faces.length;
        tally.parts.push({ ...part, node });
      }
    }
  }
  return fault;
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
      [...trianglesOf([part])].filter((firstTriangle) => grid.overlaps({ ...part, firstTriangle, triangleCount: 1 })),
    );
}
