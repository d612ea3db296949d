import type { BufferAttribute } from 'three';
import { groupInstances, groupParts } from '../../core/geometry/draw-calls.ts';
import type { LoosePart, Model, Part } from '../../core/model/model.ts';
import type { Attributes, Batch } from './batch.ts';
import { InstanceBatch, matrixAt, type Place, type Shape } from './instance-batch.ts';
import { PartBatch } from './part-batch.ts';

/** A shape, and all the places in which it is shown. */
export interface Repeat {
  shape: Shape;
  places: Place[];
  loose?: LoosePart;
}

/** The fewest draw calls for the parts that are drawn where they are, and for what is drawn as instances. */
export function planBatches(
  { materials, clips }: Model,
  single: { parts: Part[]; index: BufferAttribute; attributes: Attributes },
  repeats: Repeat[],
): Batch[] {
  const mayFlip = clips?.some(({ tracks }) => tracks.some(({ path }) => path === 'scale'));
  const batchesOf = (shape: Shape, places: Place[]): Batch[] => {
    const sides = mayFlip ? [1, -1] : new Set(places.map((place) => (matrixAt(place, []).determinant() < 0 ? -1 : 1)));
    return [...sides].map((side) => new InstanceBatch(shape, places, side));
  };
  return [
    ...groupParts(materials, single.parts).map((parts) => new PartBatch(parts, single.index, single.attributes)),
    ...groupInstances(materials, repeats).flatMap(({ shape, places }) => batchesOf(shape, places)),
  ];
}
