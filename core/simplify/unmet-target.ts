import { countOf, InputError } from '../diagnostic.ts';
import type { Reduction } from './reducer.ts';
import { drawnBy } from './runs.ts';

/** The error for a target that `reduce` misses. It names a count that has been tried, and is met. */
export function unmetTarget(what: string, target: number, reduce: (target: number) => Reduction): InputError {
  let least = target;
  for (let drawn; (drawn = drawnBy(reduce(least).runs)) > least;) least = drawn;
  return new InputError(
    `${what} cannot have as few as ${countOf(target, 'triangle')}: the least that keeps its objects, materials and borders is ${least}`,
  );
}
