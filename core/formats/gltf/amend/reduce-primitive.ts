import type { GLTF } from '@gltf-transform/core';
import { vec3, type mat4 } from 'gl-matrix';
import { cornerAt, surfaceVertexOf, type SurfacePlace } from '../../../asset/surface-places.ts';
import { getOrInsert } from '../../../memoize.ts';
import { mapValues } from '../../../map-values.ts';
import { inverseOf } from '../../../model/frame.ts';
import type { Mesh } from '../../../model/model.ts';
import type { Reduction } from '../../../simplify/reducer.ts';
import { TRIANGLES, type Gltf } from '../gltf.ts';
import { addFresh, fillUvSets, freshNormalsOf, freshUvsOf } from './fresh-attributes.ts';

const SHAPING = /^(POSITION|JOINTS_|WEIGHTS_)/;

export interface ReducedPlace {
  /** Where the primitive lay in the flat model that was reduced, and the mesh of that. */
  place: SurfacePlace;
  source: Mesh;
  reduction: Reduction;
  /** Its number among the runs. */
  run: number;
  /** The reduced flat mesh. */
  mesh: Mesh;
  /** What the primitive takes from that mesh, beside its positions. */
  hasNewNormals?: boolean;
  newUvSet?: number;
}

/** The geometry of a primitive with fewer triangles. Each vertex keeps all that it had, known to Drydock or not. */
export function reducePrimitive(
  gltf: Gltf,
  primitive: GLTF.IMeshPrimitive,
  { place, source, reduction, run, mesh, hasNewNormals, newUvSet }: ReducedPlace,
): Pick<GLTF.IMeshPrimitive, 'attributes' | 'targets' | 'indices' | 'mode'> {
  const { firstTriangle, triangleCount } = reduction.runs[run];
  const numbers = new Map<number, number>();
  // For each new vertex, a corner of the reduction.
  const corners: number[] = [];
  const indices = new Uint32Array(3 * triangleCount).map((_, at) => {
    const corner = 3 * firstTriangle + cornerAt(at, place.isFlipped);
    return getOrInsert(numbers, mesh.indices[corner], () => corners.push(corner) - 1);
  });
  const [shapeRows, lookRows] = [reduction.shapes, reduction.looks].map((sources) =>
    corners.map((corner) => surfaceVertexOf(place, sources[corner] - 3 * place.firstTriangle)),
  );
  const attributes = mapValues(primitive.attributes, (index, name) =>
    gltf.pick(index, SHAPING.test(name) ? shapeRows : lookRows),
  );

  const back = inverseOf(place.matrix as mat4);
  const placeOf = (values: Float32Array, row: number): vec3 => values.subarray(3 * row, 3 * row + 3);
  const positions = gltf.floatsAt(attributes.POSITION).slice();
  const moved = [...corners.entries()].filter(
    ([, corner]) =>
      !vec3.exactEquals(
        placeOf(reduction.positions, corner),
        placeOf(source.positions, source.indices[reduction.shapes[corner]]),
      ),
  );
  for (const [row, corner] of moved)
    vec3.transformMat4(placeOf(positions, row), placeOf(reduction.positions, corner), back);
  if (moved.length > 0) gltf.setFloats(gltf.accessor(attributes.POSITION), positions, { mayRound: false });

  const fresh = hasNewNormals ? [freshNormalsOf(mesh)] : [];
  if (newUvSet !== undefined) fresh.push(freshUvsOf(mesh, newUvSet));
  const rowOf = (corner: number): number[] => fresh.flatMap(({ at }) => at(mesh.indices[corner], place));
  if (fresh.length > 0) addFresh(gltf, attributes, fresh, corners.map(rowOf));
  fillUvSets(attributes, newUvSet);
  const targets = primitive.targets?.map((target) => mapValues(target, (index) => gltf.pick(index, shapeRows)));
  return { attributes, targets, indices: gltf.addIndices(indices), mode: TRIANGLES };
}
