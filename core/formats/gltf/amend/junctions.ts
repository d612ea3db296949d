import { mat4, vec3 } from 'gl-matrix';
import { saturate } from '../../../arithmetic.ts';
import type { Asset } from '../../../asset/asset.ts';
import { surfaceVertexOf, type SurfacePlace } from '../../../asset/surface-places.ts';
import { memoize } from '../../../memoize.ts';
import { identity, matrixOf } from '../../../model/frame.ts';
import type { Model } from '../../../model/model.ts';

/** A point within this share of an edge's length is on that edge. */
const ON_EDGE = 0.01;

const pointAt = (positions: Float32Array, vertex: number): vec3 =>
  [...positions.subarray(3 * vertex, 3 * vertex + 3)] as vec3;

const keyOf = (point: vec3): string => `${point[0]} ${point[1]} ${point[2]}`;

/** How much of each corner of a triangle a vertex in it has. One on an edge has none of the third. */
export function sharesOf(vertex: number, triangle: Uint32Array, positions: Float32Array): number[] {
  const point = pointAt(positions, vertex);
  const corners = [...triangle].map((corner) => vec3.subtract([0, 0, 0], pointAt(positions, corner), point));
  const edges = corners.map((_, opposite) => {
    const [from, to] = [corners[(opposite + 1) % 3], corners[(opposite + 2) % 3]];
    const way = vec3.subtract([0, 0, 0], to, from);
    const share = saturate(-vec3.dot(from, way) / vec3.squaredLength(way) || 0);
    const distance = vec3.length(vec3.lerp([0, 0, 0], from, to, share));
    return { opposite, share, distance, length: vec3.length(way), area: vec3.length(vec3.cross([0, 0, 0], from, to)) };
  });
  const { opposite, share, distance, length } = edges.reduce((a, b) => (b.distance < a.distance ? b : a));
  const total = edges.reduce((sum, { area }) => sum + area, 0);
  if (distance > ON_EDGE * length && total > 0) return edges.map(({ area }) => area / total);
  return corners.map((_, at) => [0, 1 - share, share][(at + 3 - opposite) % 3]);
}

/** Finds where a vertex that splits an edge lies in its mesh's own space. Only the very same numbers close a crack. */
export class JunctionPlacer {
  /** By space and by place in the model: the numbers that a mesh in that space has for it. */
  private readonly originals = memoize((_space: unknown) => new Map<string, vec3>());
  private readonly inverseOf = memoize((node: number) =>
    mat4.invert(identity(), matrixOf(this.model.nodes[node].frame)),
  );

  constructor(
    private readonly asset: Asset,
    places: SurfacePlace[],
    private readonly model: Model,
    private readonly split: Model,
  ) {
    const { indices, positions } = model.mesh;
    const wantedXs = new Set(split.mesh.positions.subarray(positions.length).filter((_, at) => at % 3 === 0));
    for (const place of places) {
      const { surface, firstTriangle, triangleCount } = place;
      const originals = this.originals(this.spaceOf(place));
      for (let corner = 0; corner < 3 * triangleCount; corner++) {
        const vertex = indices[3 * firstTriangle + corner];
        if (!wantedXs.has(positions[3 * vertex])) continue;
        originals.set(keyOf(pointAt(positions, vertex)), pointAt(surface.positions, surfaceVertexOf(place, corner)));
      }
    }
  }

  /** Undefined where only its edge tells. */
  positionOf(vertex: number, place: SurfacePlace): vec3 | undefined {
    const point = pointAt(this.split.mesh.positions, vertex);
    const space = this.spaceOf(place);
    const inverse = typeof space === 'string' ? this.inverseOf(place.node) : undefined;
    return this.originals(space).get(keyOf(point)) ?? (inverse ? vec3.transformMat4(point, point, inverse) : undefined);
  }

  private spaceOf({ surface, node }: SurfacePlace): unknown {
    return (surface.skin && this.asset.nodes[node].joints) ?? this.model.nodes[node].frame.join();
  }
}
