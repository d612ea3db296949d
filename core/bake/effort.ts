import type { Job } from './kernel.ts';

/** What a number of rays buys. */
type Effort = Pick<Job, 'directionCount' | 'roundCount' | 'cellSide' | 'nearReach' | 'nearBudget' | 'noise'>;

const MASK_BITS = 512;

/** Noise falls as rays are added, so the error of sharing far shadows across a cell has to fall with it. */
export function effortFor(rays: number): Effort {
  const roundCount = Math.ceil(rays / MASK_BITS);
  const quality = rays / MASK_BITS;
  return {
    directionCount: Math.ceil(rays / roundCount),
    roundCount,
    cellSide: 10,
    nearReach: 1.5 * quality ** 0.3,
    nearBudget: 4000,
    noise: 0.004 * quality ** -0.7,
  };
}
