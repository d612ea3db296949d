import { numberKind } from './kinds.ts';

export const TURNTABLE_FRAMES = numberKind(2, 720, true);

const TURN_MILLISECONDS = 4000;
/** Browsers slow down an animation whose frames are much shorter. */
const SHORTEST_FRAME_MILLISECONDS = 20;

export function frameMillisecondsOf(frames: number): number {
  return Math.max(SHORTEST_FRAME_MILLISECONDS, Math.round(TURN_MILLISECONDS / frames));
}
