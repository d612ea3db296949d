import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../../diagnostic.ts';
import { allFinite } from '../../../geometry/finite.ts';
import { rangeOf } from '../../../model/bounds.ts';
import { FLOAT, lanesOf, TARGETS, UNSIGNED_INT, UNSIGNED_SHORT } from '../elements.ts';
import { padded } from './container.ts';

type Values = Float32Array | Uint32Array | Uint16Array;
type Use = 'vertices' | 'indices';

const COMPONENT_TYPES = { Uint16Array: UNSIGNED_SHORT, Uint32Array: UNSIGNED_INT, Float32Array: FLOAT };

/** The index that `item` gets. */
export function append<Item>(list: Item[], item: Item): number {
  return list.push(item) - 1;
}

/** The binary chunk of a GLB being made. It adds its views and accessors to the lists that it is given. */
export class GlbBuffer {
  readonly pieces: ArrayBufferView[] = [];
  byteLength = 0;

  constructor(readonly lists: { accessors: GLTF.IAccessor[]; bufferViews: GLTF.IBufferView[] }) {}

  /** Where the piece starts. It is not copied, so it must not change. */
  addPiece(piece: ArrayBufferView): number {
    const byteOffset = this.byteLength;
    this.pieces.push(piece);
    this.byteLength += padded(piece.byteLength);
    return byteOffset;
  }

  addView(piece: ArrayBufferView, use?: Use): number {
    const byteOffset = this.addPiece(piece);
    const view = { buffer: 0, byteOffset, byteLength: piece.byteLength, target: use && TARGETS[use] };
    return append(this.lists.bufferViews, view);
  }

  /** glTF wants the bounds of positions and of times. */
  addAccessor(
    type: GLTF.AccessorType,
    values: Values,
    { use, hasBounds }: { use?: Use; hasBounds?: boolean } = {},
  ): number {
    return append(this.lists.accessors, {
      type,
      componentType: COMPONENT_TYPES[values[Symbol.toStringTag]],
      count: values.length / lanesOf({ type }),
      bufferView: this.addView(finite(values), use),
      ...(hasBounds && rangeOf(values, lanesOf({ type }))),
    });
  }

  /** `count` vectors that are zero but for those at the rising places `at`, of which there are fewer. */
  addSparseVectors(count: number, at: Uint32Array, values: Float32Array, hasBounds: boolean): number {
    const places = count > 2 ** 16 ? at : new Uint16Array(at);
    const { min, max } = rangeOf(finite(values), 3);
    return append(this.lists.accessors, {
      type: 'VEC3',
      componentType: FLOAT,
      count,
      ...(hasBounds && { min: min.map((value) => Math.min(value, 0)), max: max.map((value) => Math.max(value, 0)) }),
      ...(at.length > 0 && {
        sparse: {
          count: at.length,
          indices: { bufferView: this.addView(places), componentType: COMPONENT_TYPES[places[Symbol.toStringTag]] },
          values: { bufferView: this.addView(values) },
        },
      }),
    });
  }
}

function finite(values: Values): Values {
  if (values instanceof Float32Array && !allFinite(values)) throw new InputError('its numbers are too large for a GLB');
  return values;
}
