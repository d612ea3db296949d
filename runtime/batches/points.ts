import type { LoosePart } from '../../core/model/model.ts';
import { constantAttribute } from '../constant-attributes.ts';
import type { Cloud } from '../reach.ts';
import type { Attributes } from './batch.ts';

const SAMPLES = 25;
/** Of a larger cloud, this many points are searched. */
const MOST_SEARCHED = 100_000;
/** A point is 1.5 times as wide as the way to its sixth neighbour. That closes a surface, be it a grid or scattered. */
const [NEIGHBOURS, WIDTH] = [6, 1.5];
/** In radii of the model, so that a few points stay dots. */
const WIDEST = 1 / 32;
/** More points than these, all of one colour and unlit, would be a flat outline. */
const MOST_UNSHADED = 1000;

/** How wide to draw the points of a cloud, and the sphere through which they darken with depth, if they do. */
export function pointAttributesOf(part: LoosePart, cloud: Cloud, modelRadius: number, instances: number): Attributes {
  const { center, radius } = cloud.sphere;
  const isShaded = !part.colours && !part.normals && part.positions.length > 3 * MOST_UNSHADED;
  return {
    point_size: constantAttribute([Math.min(WIDTH * usualReachIn(part.positions), WIDEST * modelRadius)], instances),
    point_sphere: constantAttribute([...center, isShaded ? radius : 0], instances),
  };
}

function usualReachIn(positions: Float32Array): number {
  const count = positions.length / 3;
  const step = Math.ceil(count / MOST_SEARCHED);
  const samples = Math.min(SAMPLES, count);
  const reaches = Array.from({ length: samples }, (_, sample) =>
    reachFrom(positions, Math.floor(((sample + 0.5) * count) / samples), step),
  );
  // On a surface, a quarter of the points lie twice as far apart.
  return Float64Array.from(reaches).sort()[samples >> 1] / Math.sqrt(step);
}

/** How far a point is from the last of its nearest neighbours, among every `step`th point. */
function reachFrom(positions: Float32Array, point: number, step: number): number {
  const [x, y, z] = positions.subarray(3 * point, 3 * point + 3);
  const nearest = new Float64Array(NEIGHBOURS).fill(Infinity);
  for (let at = 3 * (point % step); at < positions.length; at += 3 * step) {
    const squared = (positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2 + (positions[at + 2] - z) ** 2;
    if (squared === 0 || squared >= nearest[NEIGHBOURS - 1]) continue;
    nearest[NEIGHBOURS - 1] = squared;
    nearest.sort();
  }
  return Math.sqrt(nearest[NEIGHBOURS - 1]);
}
