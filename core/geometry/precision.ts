import { boundsOf, diagonalOf } from '../model/bounds.ts';

export const FLOAT_STEP = 2 ** -23;
/** What a few transforms in a modelling program cost, as a share of the diagonal. */
const DRIFT = 1e-6;
/** ASE has four decimals, and most OBJ files six. */
const DECIMAL_STEPS = [1e-4, 1e-5, 1e-6];
/** However coarse its numbers, a gap of more than this share of the diagonal was meant. */
const WIDEST_SHARE = 2e-4;

export interface Precision {
  /** The step between floats at the largest coordinate. */
  grain: number;
  /** How far from a line a point can be that was on it before the numbers were rounded. */
  tolerance: number;
}

export function precisionOf(positions: Float32Array): Precision {
  const bounds = boundsOf(positions);
  const diagonal = diagonalOf(bounds);
  const grain = FLOAT_STEP * Math.max(...[...bounds.min, ...bounds.max].map(Math.abs));
  const isRoundedTo = (step: number): boolean =>
    positions.every((value) => Math.abs(value - step * Math.round(value / step)) <= FLOAT_STEP * Math.abs(value));
  // The point and the line can each be off by half a step along each axis.
  const rounding = Math.sqrt(3) * (DECIMAL_STEPS.find(isRoundedTo) ?? 0);
  return { grain, tolerance: 2 * grain + Math.max(DRIFT * diagonal, Math.min(rounding, WIDEST_SHARE * diagonal)) };
}
