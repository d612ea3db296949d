import { boundsOf, diagonalOf, type Bounds } from '../model/bounds.ts';
import type { Model } from '../model/model.ts';

/** Between metres and centimetres, millimetres or inches, and between the last two. */
const UNIT_RATIOS = [100, 1000, 1 / 0.0254, 25.4].flatMap((ratio) => [ratio, 1 / ratio]);
/** How far the sides of two boxes of one object may lie apart, as a share of the diagonal. */
const MOST_MISFIT = 0.15;

/**
 * Takes a model into the space of the low one: to its origin, and to its unit where the two boxes show beyond doubt that
 * they differ in that, as a format without a unit leaves open.
 */
export function placeLike(low: Model, model: Model): { model: Model; scale: number } {
  const [target, own] = [low, model].map(({ mesh }) => boundsOf(mesh.positions));
  const [to, from] = [low, model].map(({ origin = [0, 0, 0] }) => origin);
  const place = (value: number, axis: number, scale: number): number => scale * (value + from[axis]) - to[axis];
  const misfitOf = (scale: number): number =>
    Math.max(
      ...(['min', 'max'] satisfies (keyof Bounds)[]).flatMap((side) =>
        own[side].map((value, axis) => Math.abs(place(value, axis, scale) - target[side][axis])),
      ),
    );
  const [best] = UNIT_RATIOS.toSorted((a, b) => misfitOf(a) - misfitOf(b));
  const scale = misfitOf(best) < MOST_MISFIT * diagonalOf(target) ? best : 1;
  if (scale === 1 && String(to) === String(from)) return { model, scale };
  const positions = model.mesh.positions.map((value, at) => place(value, at % 3, scale));
  return { model: { ...model, mesh: { ...model.mesh, positions }, origin: low.origin }, scale };
}
