import type { Effort } from './kernel.ts';

const MASK_BITS = 512;

/** Noise falls as rays are added, so the error of sharing far shadows across a cell has to fall with it. */
export function effortFor(rays: number): Effort {
  const passCount = Math.ceil(rays / MASK_BITS);
  const quality = rays / MASK_BITS;
  return {
    directionCount: Math.ceil(rays / passCount),
    passCount,
    cellSide: 10,
    nearReach: 1.5 * quality ** 0.3,
    nearBudget: 6000,
    ...{ t0: 90, t1: 0.35, t2: 10, t3: 0.05, t4: 20, t5: 0.7, t6: 0.8, t7: 20, t8: 64, t9: 0.5, t10: 0.03 },
    ...(globalThis as { TUNE?: object }).TUNE,
  };
}
