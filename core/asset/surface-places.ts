import { mirrors, type Piece } from '../geometry/join-pieces.ts';
import type { AssetMesh, Surface } from './asset.ts';
import type { CompactSurface } from './compact-surface.ts';
import type { Instance } from './instances.ts';

/** A surface of an instance that gets vertices, with its material's number in the model. */
export interface PlacedSurface extends Piece {
  mesh: CompactSurface;
  instance: Instance;
  material: number;
}

/** Where a surface's triangles lie in a model. They are in the surface's own order. */
export interface SurfacePlace {
  surface: Surface;
  node: number;
  firstTriangle: number;
  triangleCount: number;
  /** Takes the surface into model space. */
  matrix: Piece['matrix'];
  /** The second and third corner of each have changed places. */
  isFlipped: boolean;
  /** Only if some were left out, for a position that is not a number: which of the surface's triangles each one is. */
  sourceTriangles?: Uint32Array;
}

export interface SurfacePlaces {
  /** For each mesh, where its surfaces lie in the one of its places that has the vertices. */
  places: Map<AssetMesh, SurfacePlace[]>;
  /** Those of the instances that can be no copy of that one, and so have vertices too. */
  otherPlaces?: SurfacePlace[];
}

/** A surface that has no triangles is not listed. */
export function locateSurfaces(placed: PlacedSurface[], holders: Instance[]): SurfacePlaces {
  const otherPlaces: SurfacePlace[] = [];
  const places = new Map(holders.map(({ mesh }): [AssetMesh, SurfacePlace[]] => [mesh.source, []]));
  const isHolder = new Set(holders);
  let firstTriangle = 0;
  // The order of a model's parts.
  for (const { mesh, matrix, instance } of placed.toSorted((a, b) => a.material - b.material)) {
    const { source: surface, sourceTriangles, indices } = mesh;
    const place = { surface, node: instance.node, firstTriangle, triangleCount: indices.length / 3, sourceTriangles };
    const list = isHolder.has(instance) ? places.get(instance.mesh.source) : otherPlaces;
    list?.push({ ...place, matrix, isFlipped: mirrors(matrix) });
    firstTriangle += place.triangleCount;
  }
  return { places, otherPlaces };
}

const FLIP = [0, 1, -1];

/** Where a corner goes when the second and third of each triangle change places. */
export const cornerAt = (corner: number, isFlipped: boolean): number =>
  isFlipped ? corner + FLIP[corner % 3] : corner;

/** The surface's own vertex at a corner of the model, which counts from the place's first. */
export function surfaceVertexOf({ surface, sourceTriangles, isFlipped }: SurfacePlace, corner: number): number {
  const triangle = Math.floor(corner / 3);
  return surface.indices[3 * (sourceTriangles?.[triangle] ?? triangle) + cornerAt(corner % 3, isFlipped)];
}
