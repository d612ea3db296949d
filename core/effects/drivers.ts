import type { Driver, WAVES } from './tuning.ts';

/** Each starts its period at 0, and reaches 1. */
const SHAPES: Record<(typeof WAVES)[number], (phase: number) => number> = {
  sine: (phase) => 0.5 - 0.5 * Math.cos(2 * Math.PI * phase),
  triangle: (phase) => 1 - Math.abs(1 - 2 * phase),
  square: (phase) => (phase < 0.5 ? 0 : 1),
  saw: (phase) => phase,
};

const mix = (from: number[], to: number[], share: number): number[] =>
  from.map((value, at) => value + share * ((to[at] ?? 0) - value));

/** Timed values blend from one to the next, and hold at both ends. Two at one time make a step. */
export function valueAt(driver: Driver, time: number): number[] {
  if (Array.isArray(driver)) return driver;
  if ('wave' in driver) return mix(driver.from, driver.to, SHAPES[driver.wave]((time / driver.period) % 1));
  const keys = driver.keys.toSorted((a, b) => a.time - b.time);
  const [before, after] = [keys.findLast((key) => key.time <= time), keys.find((key) => key.time > time)];
  if (!before || !after) return (before ?? keys[0]).value;
  return mix(before.value, after.value, (time - before.time) / (after.time - before.time));
}
