import type { Surface } from '../../asset/asset.ts';
import { InputError } from '../../diagnostic.ts';
import { firstOutOfRange, spread, type Attribute } from '../../geometry/attribute.ts';
import { mapLooseArrays } from '../../model/model.ts';

export type Vertices = Pick<Surface, 'positions' | 'normals' | 'uvSets' | 'colours' | 'alphas' | 'further'>;

export function checkRows(rows: Int32Array, { positions }: Vertices): void {
  const stray = firstOutOfRange(rows, positions.length / 3);
  if (stray >= 0) throw new InputError(`vertex ${rows[stray]} is out of range: the file has ${positions.length / 3}`);
}

export function pickRows(
  values: Float32Array | undefined,
  size: number,
  rows: Attribute['rows'],
): Float32Array | undefined {
  return values && spread({ size, values, rows });
}

export function pickVertices(vertices: Vertices, rows: Attribute['rows']): Vertices {
  const picked = mapLooseArrays(vertices, (values, size) => spread({ size, values, rows }));
  return { ...picked, uvSets: vertices.uvSets.map((uvs) => pickRows(uvs, 2, rows)) };
}
