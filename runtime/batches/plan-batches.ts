import type { BufferAttribute } from 'three';
import type { LoosePart, Model, Part } from '../../core/model/model.ts';
import { isSeeThrough } from '../materials/glass.ts';
import type { Attributes, Batch } from './batch.ts';
import { InstanceBatch, matrixAt, type Place, type Shape } from './instance-batch.ts';
import { PartBatch } from './part-batch.ts';

/** Up to this many see-through parts, and instances, are drawn one by one, so that three.js can sort them. */
const [MOST_SORTED_PARTS, MOST_SORTED_INSTANCES] = [1024, 256];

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
  const isGlass = ({ material }: Part | Shape): boolean => isSeeThrough(materials[material]);
  const sortsParts = single.parts.filter(isGlass).length <= MOST_SORTED_PARTS;
  const sortsInstances =
    repeats.flatMap(({ shape, places }) => (isGlass(shape) ? places : [])).length <= MOST_SORTED_INSTANCES;

  const lists: Part[][] = [];
  for (const part of single.parts) {
    const last = lists.at(-1);
    if (last?.[0].material === part.material && !(sortsParts && isGlass(part))) last.push(part);
    else lists.push([part]);
  }
  const mayFlip = clips?.some(({ tracks }) => tracks.some(({ path }) => path === 'scale'));
  const batchesOf = (shape: Shape, places: Place[]): Batch[] => {
    const sides = mayFlip ? [1, -1] : new Set(places.map((place) => (matrixAt(place, []).determinant() < 0 ? -1 : 1)));
    return [...sides].map((side) => new InstanceBatch(shape, places, side));
  };
  return [
    ...lists.map((parts) => new PartBatch(parts, single.index, single.attributes)),
    ...repeats.flatMap(({ shape, places }) =>
      sortsInstances && isGlass(shape)
        ? places.flatMap((place) => batchesOf(shape, [place]))
        : batchesOf(shape, places),
    ),
  ];
}
