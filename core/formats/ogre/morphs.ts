import { InputError } from '../../diagnostic.ts';
import type { Track } from '../../model/clip.ts';
import type { Surface } from '../../asset/asset.ts';
import type { Geometry, Shape, ShapeTrack } from './parts.ts';
import { looped } from './rigging.ts';

export function morphOf(
  { vertices, positions, normals }: Shape,
  base: Geometry,
): NonNullable<Surface['morphs']>[number] {
  const { length } = base.positions;
  if (vertices ? vertices.some((vertex) => 3 * vertex >= length) : positions.length !== length) {
    throw new InputError('a pose or a morph key does not fit the vertices that it is for');
  }
  const offsetsOf = (values: number[], from?: ArrayLike<number>): Float32Array =>
    Float32Array.from(
      values,
      (value, at) => value - (from?.[vertices ? 3 * vertices[Math.floor(at / 3)] + (at % 3) : at] ?? 0),
    );
  return {
    vertices: vertices && Uint32Array.from(vertices),
    positions: offsetsOf(positions, vertices ? undefined : base.positions),
    normals: base.normals && normals.length === positions.length ? offsetsOf(normals, base.normals) : undefined,
  };
}

/** `shapes` are the morph targets of the node, in order. */
export function weightsTrackOf(track: ShapeTrack, shapes: Shape[], node: number, length: number): Track {
  const keys = looped(track.keys, length);
  const values = new Float32Array(keys.length * shapes.length);
  for (const [key, { weights }] of keys.entries())
    shapes.forEach((shape, at) => (values[key * shapes.length + at] = weights.get(shape) ?? 0));
  return { node, path: 'weights', interpolation: 'linear', times: Float32Array.from(keys, ({ time }) => time), values };
}
