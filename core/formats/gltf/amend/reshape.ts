// Takes what unwrapping, a bake's tangents, paint and the splitting of edges did to the flat model back to the primitives that it was made from.
import type { GLTF } from '@gltf-transform/core';
import { cornerAt, surfaceVertexOf, type SurfacePlace } from '../../../asset/surface-places.ts';
import { lowerBound } from '../../../geometry/attribute.ts';
import { groupBy } from '../../../group-by.ts';
import { getOrInsert } from '../../../memoize.ts';
import type { Model } from '../../../model/model.ts';
import { TRIANGLES } from '../gltf.ts';
import type { GltfAsset } from '../read-gltf.ts';
import { appendVertices, type Blend } from './blend-vertices.ts';
import { addFresh, fillUvSets, freshAttributesOf, freshColoursOf, type FreshAttribute } from './fresh-attributes.ts';
import { JunctionPlacer, sharesOf } from './junctions.ts';

export interface ReshapedPlace extends SurfacePlace {
  /** It has only some of its surface's triangles. */
  isCut?: boolean;
  /** Paint has changed its vertex colours, and perhaps not for all the triangles at a vertex. */
  isRecoloured?: boolean;
}

export interface Reshaping {
  places: ReshapedPlace[];
  /** With the triangles of the asset, and any new UV sets. */
  model: Model;
  /** The first of those. */
  newUvSet?: number;
  /** Whether the model's tangents there are those of a baked normal map. */
  hasNewTangents: (place: SurfacePlace) => boolean;
  /** That model with its edges split, and the triangle that each of its own is a piece of. */
  split?: { model: Model; sourceTriangles: Uint32Array };
}

/** Every vertex keeps its number, for the extensions that count on it. New ones go at the end. */
export function reshape(asset: GltfAsset, reshaping: Reshaping): void {
  const { places, model, newUvSet, split, hasNewTangents } = reshaping;
  const primitiveOf = ({ surface }: SurfacePlace): GLTF.IMeshPrimitive =>
    asset.primitives.get(surface) as GLTF.IMeshPrimitive;
  const changed = places.filter((place) => {
    const [first, end] = piecesOf(place, split);
    const isRepainted = place.isCut === true || place.isRecoloured === true;
    return newUvSet !== undefined || hasNewTangents(place) || isRepainted || end - first > place.triangleCount;
  });
  const placer = split && new JunctionPlacer(asset, places, model, split.model);
  // Primitives may share their vertices, and go on doing so.
  const sharing = groupBy(changed, (place) => {
    const { attributes, targets } = primitiveOf(place);
    return JSON.stringify([attributes, targets, hasNewTangents(place), place.isRecoloured]);
  });
  const { mesh } = split?.model ?? model;
  for (const group of sharing.values()) {
    const primitive = primitiveOf(group[0]);
    const fresh = freshAttributesOf(mesh, primitive, newUvSet, hasNewTangents(group[0]));
    if (group[0].isRecoloured) fresh.push(freshColoursOf(asset.gltf, mesh, primitive));
    const vertices = new NewVertices(group[0].surface.positions.length / 3, reshaping, fresh, placer);
    const indices = group.map((place) => asset.gltf.addIndices(vertices.cornersOf(place)));
    const { attributes, targets } = appendVertices(asset.gltf, primitive, vertices.added);
    addFresh(asset.gltf, attributes, fresh, vertices.rows);
    fillUvSets(attributes, newUvSet);
    group.forEach((place, at) =>
      Object.assign(primitiveOf(place), structuredClone({ attributes, targets }), {
        indices: indices[at],
        mode: TRIANGLES,
      }),
    );
  }
}

/** The first of the split model's triangles that come from this place, and the one after the last. */
function piecesOf({ firstTriangle, triangleCount }: SurfacePlace, split: Reshaping['split']): number[] {
  const ends = [firstTriangle, firstTriangle + triangleCount];
  return split ? ends.map((triangle) => lowerBound(split.sourceTriangles, triangle)) : ends;
}

class NewVertices {
  readonly added: Blend[] = [];
  /** The values of the fresh attributes, for the old vertices and then the added ones. An unused vertex has none. */
  readonly rows: (number[] | undefined)[];
  private readonly known = new Map<string, number>();

  constructor(
    private readonly oldCount: number,
    private readonly reshaping: Reshaping,
    private readonly fresh: FreshAttribute[],
    private readonly placer?: JunctionPlacer,
  ) {
    this.rows = Array.from({ length: oldCount }, () => undefined);
  }

  cornersOf(place: SurfacePlace): Uint32Array {
    const { model, split } = this.reshaping;
    const { indices, positions } = (split?.model ?? model).mesh;
    const [first, end] = piecesOf(place, split);
    const corners = new Uint32Array(3 * (end - first));
    for (let piece = first; piece < end; piece++) {
      const triangle = split?.sourceTriangles[piece] ?? piece;
      const whole = model.mesh.indices.subarray(3 * triangle, 3 * triangle + 3);
      const sources = [0, 1, 2].map((side) => surfaceVertexOf(place, 3 * (triangle - place.firstTriangle) + side));
      for (let corner = 0; corner < 3; corner++) {
        const vertex = indices[3 * piece + corner];
        const old = whole[corner] === vertex ? corner : whole.indexOf(vertex);
        corners[3 * (piece - first) + cornerAt(corner, place.isFlipped)] =
          old >= 0
            ? this.oldVertex(place, sources[old], vertex)
            : this.newVertex(place, sources, sharesOf(vertex, whole, positions), vertex);
      }
    }
    return corners;
  }

  /** It is doubled where a fresh attribute has a seam. */
  private oldVertex(place: SurfacePlace, source: number, vertex: number): number {
    const row = this.rowAt(vertex, place);
    if ((this.rows[source] ??= row).every((value, at) => value === row[at])) return source;
    return this.add(`${source} at ${row.join()}`, row, () => ({ sources: [source], shares: [1] }));
  }

  private newVertex(place: SurfacePlace, corners: number[], all: number[], vertex: number): number {
    const [sources, shares] = [corners, all].map((list) => list.filter((_, at) => all[at] > 0));
    const key = `${vertex} of ${place.node} between ${sources.toSorted((a, b) => a - b).join()}`;
    return this.add(key, this.rowAt(vertex, place), () => ({
      sources,
      shares,
      position: this.placer?.positionOf(vertex, place),
    }));
  }

  private add(key: string, row: number[], make: () => Blend): number {
    return getOrInsert(this.known, key, () => {
      this.rows.push(row);
      return this.oldCount + this.added.push(make()) - 1;
    });
  }

  private rowAt(vertex: number, place: SurfacePlace): number[] {
    const row: number[] = [];
    for (const { at } of this.fresh) row.push(...at(vertex, place));
    return row;
  }
}
