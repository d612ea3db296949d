import type { AssetMesh, Surface, Warn } from '../../asset/asset.ts';
import { InputError } from '../../diagnostic.ts';
import { asSigned, countingUp, firstOutOfRange } from '../../geometry/attribute.ts';
import { findOrigin, relativeTo } from '../../geometry/origin.ts';
import { pickLoosePart } from '../../geometry/rebuild.ts';
import { unrollStrip } from '../../geometry/triangulate.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import type { LoosePart } from '../../model/model.ts';
import { coloursOf } from '../vertex-colours.ts';
import { morphOf } from './morphs.ts';
import type { Geometry, Shape, Submesh } from './parts.ts';
import { skinOf } from './rigging.ts';
import { signedTangents } from './tangents.ts';

export type Vertices = Omit<Surface, 'material' | 'indices'> & Pick<AssetMesh, 'origin'>;

export function verticesOf(geometry: Geometry, shapes: Shape[], hasBones: boolean): Vertices {
  const { positions, normals, tangents, colourSets, uvSets } = geometry;
  const sets = colourSets.flatMap((set) => (set ? [new Float32Array(set)] : []));
  // Only XML has more digits than a float.
  const origin = positions instanceof Float32Array ? undefined : findOrigin(positions);
  return {
    origin,
    positions: relativeTo(origin, positions),
    normals: normals && new Float32Array(normals),
    smoothing: 'creased',
    tangents: tangents && new Float32Array(tangents),
    ...coloursOf(sets, false),
    uvSets: uvSets.map((uvs) => new Float32Array(uvs)),
    skin: hasBones ? skinOf(geometry) : undefined,
    morphs: shapes.length > 0 ? shapes.map((shape) => morphOf(shape, geometry)) : undefined,
  };
}

export function partsOf(
  { operation, indices, geometry }: Submesh,
  { origin, ...vertices }: Vertices,
  material: number,
  warn: Warn,
): AssetMesh {
  const isLoose = /^(point_list|line_list|line_strip)$/.test(operation);
  const isListed = indices.length > 0 || !(geometry || isLoose);
  const corners = isListed ? new Uint32Array(indices) : countingUp(vertices.positions.length / 3);
  if (isLoose) {
    if (vertices.skin || vertices.morphs) warn('points and lines do not follow their skin or morphs');
    return { origin, surfaces: [], loose: [looseOf(operation, corners, vertices, material)] };
  }
  if (!/^triangle_(list|strip|fan)$/.test(operation)) {
    warn('a submesh is left out: it is not made of triangles, lines or points');
    return { surfaces: [] };
  }
  const triangles = operation === 'triangle_list' ? corners : unrollStrip(corners, operation === 'triangle_fan');
  const surface = { ...vertices, material, indices: triangles };
  return { origin, surfaces: [{ ...surface, tangents: signedTangents(surface) }] };
}

function looseOf(
  operation: string,
  corners: Uint32Array,
  { positions, normals, colours, alphas, further }: Vertices,
  material: number,
): LoosePart {
  enforceLimit(LIMITS.triangles, corners.length);
  const stray = firstOutOfRange(asSigned(corners), positions.length / 3);
  if (stray >= 0) throw new InputError(`vertex ${corners[stray]} of a point or a line is out of range`);
  if (operation === 'line_list' && corners.length % 2 === 1)
    throw new InputError('the last line of a submesh is cut short');
  const rows =
    operation === 'line_strip'
      ? new Uint32Array(Math.max(0, 2 * corners.length - 2)).map((_, at) => corners[(at + 1) >> 1])
      : corners;
  const kind = operation === 'point_list' ? 'points' : 'lines';
  return pickLoosePart({ kind, material, positions, normals, colours, alphas, further }, rows);
}
