import { durationOf, type Clip } from '../core/model/clip.ts';

const [COARSE_STEPS, MOST_KEYS] = [8, 96];
/** A prime, so that a clip which repeats itself is met at another phase each time. */
const FINE_STEPS = 31;
/** How many vertices may be posed for the further moments: some hundredths of a second. */
const POSING_BUDGET = 250_000;

const stepsThrough = (clip: Clip, steps: number): number[] =>
  Array.from({ length: steps + 1 }, (_, step) => (step / steps) * durationOf(clip));

/** Moments at which a clip is measured for its sphere. */
export const coarseTimesOf = (clip: Clip): number[] => stepsThrough(clip, COARSE_STEPS);

/**
 * Further moments, for an outline, which has less room to spare: the keys, where a move turns back, and finer steps.
 * `cost` is that of one pose, in vertices. Where they are not all affordable, the moment on show is among them.
 */
export function fineTimesOf(clip: Clip, cost: number, shown: number): number[] {
  const keys = new Set<number>();
  for (const { times } of clip.tracks) for (const time of times) keys.add(time);
  const times = [...spread([...keys], MOST_KEYS), ...stepsThrough(clip, FINE_STEPS).slice(1, -1)];
  const taken = spread(times, Math.floor(POSING_BUDGET / cost));
  return taken.length < times.length || keys.size > MOST_KEYS ? [...taken, shown] : taken;
}

function spread(times: number[], most: number): number[] {
  if (times.length <= most) return times;
  const sorted = Float64Array.from(times).sort();
  return Array.from({ length: most }, (_, at) => sorted[Math.floor(((at + 0.5) * times.length) / most)]);
}
