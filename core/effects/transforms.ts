import { mat4 } from 'gl-matrix';
import type { Conventions } from '../shaders/conventions.ts';
import { MIRROR_Z, type Source, type Transform } from './effect.ts';

/** As OpenGL and three.js have them: for column vectors, listed column by column. */
export type Matrices = Record<'world' | 'view' | 'projection', number[]>;

const HALVE_DEPTH = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.5, 0, 0, 0, 0.5, 1];

/** A transform in a dialect's conventions, listed row by row. */
export function transformFor(
  source: Extract<Source, { transform: Transform }>,
  matrices: Matrices,
  conventions: Conventions,
): number[] {
  const mirror = conventions.isLeftHanded ? [MIRROR_Z] : [];
  const world = [matrices.world];
  const view = [...mirror, matrices.view];
  const projection = [...(conventions.hasZeroToOneDepth ? [HALVE_DEPTH] : []), matrices.projection, ...mirror];
  const factors: Record<Transform, number[][]> = {
    world,
    view,
    projection,
    worldView: [...view, ...world],
    viewProjection: [...projection, ...view],
    worldViewProjection: [...projection, ...view, ...world],
  };
  const product = mat4.identity([] as unknown as mat4);
  for (const factor of factors[source.transform]) mat4.multiply(product, product, factor as mat4);
  if (source.inverse) mat4.invert(product, product);
  // Listing a matrix row by row is listing its transpose column by column.
  if (!source.transposed) mat4.transpose(product, product);
  return product as number[];
}
