import type { Surface } from '../../asset/asset.ts';
import { InputError } from '../../diagnostic.ts';
import { firstOutOfRange, spread, type Attribute } from '../../geometry/attribute.ts';
import { mapValues } from '../../map-values.ts';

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
  const { positions, normals, uvSets, colours, alphas, further } = vertices;
  return {
    positions: spread({ size: 3, values: positions, rows }),
    normals: pickRows(normals, 3, rows),
    uvSets: uvSets.map((uvs) => pickRows(uvs, 2, rows)),
    colours: pickRows(colours, 3, rows),
    alphas: pickRows(alphas, 1, rows),
    further: further && mapValues(further, ({ size, values }) => ({ size, values: spread({ size, values, rows }) })),
  };
}
