import type { Warn } from '../../asset/asset.ts';

/** A key, and the four numbers that the file gives it. */
export interface Key {
  time: number;
  value: number;
  flags: number;
  data: Float32Array;
}

export const FLAG = {
  step: 0x2,
  cubic: 0x8,
  stepsEarly: 0x100,
  tcb: 0x200,
  user: 0x400,
  flatBesideTwin: 0x1000,
  timeIndependent: 0x2000,
  neverOvershoots: 0x4000,
  weightedOut: 0x1000000,
  weightedIn: 0x2000000,
  velocities: 0x30000000,
};

export const has = (key: Key, flag: number): boolean => (key.flags & flag) !== 0;

export const FULL_WEIGHT = 9999;

/** Past this percentage, MotionBuilder's bias also steepens the slope. */
const GREATEST_BIAS = 500;

/** For a key whose four numbers start at `first`. */
export function warnOfTangents(flags: number, data: Float32Array, first: number, warn: Warn): void {
  if (!(flags & FLAG.cubic)) return;
  if (flags & FLAG.velocities && data[first + 3] !== 0) warn('the velocities of tangents are left out');
  if (!(flags & (FLAG.user | FLAG.tcb | FLAG.timeIndependent)) && Math.abs(data[first]) > GREATEST_BIAS)
    warn('the biases of automatic tangents over 500% are left out');
}

/** How far a handle reaches, as a share of the span after `key`: its own handle, or the next key's. */
export function reachOf(key: Key, side: 'leaving' | 'arriving'): number {
  const [flag, half] = side === 'leaving' ? [FLAG.weightedOut, 0] : [FLAG.weightedIn, 1];
  if (!has(key, flag) || key.data.length < 4) return 1 / 3;
  return new Uint16Array(key.data.buffer, key.data.byteOffset)[4 + half] / FULL_WEIGHT;
}

/** Only a key whose tangents were set by hand stores slopes. The others store what to work them out from. */
export function slopesAt(
  before: Key | undefined,
  key: Key,
  after: Key | undefined,
): { arriving: number; leaving: number } {
  const [arriving, leaving] = [before?.data[1] ?? 0, key.data.at(0) ?? 0];
  if (!has(key, FLAG.cubic) || (has(key, FLAG.user) && !has(key, FLAG.tcb))) return { arriving, leaving };
  if (has(key, FLAG.tcb)) return tcbSlopes(before, key, after);
  const bias = before && has(before, FLAG.cubic) && !has(before, FLAG.tcb) ? -arriving : leaving;
  return { arriving: autoSlope(before, key, after, bias), leaving: autoSlope(before, key, after, leaving) };
}

function chord(from: Key | undefined, to: Key | undefined): number {
  return from && to && to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
}

function tcbSlopes(before: Key | undefined, key: Key, after: Key | undefined): { arriving: number; leaving: number } {
  const [tension = 0, continuity = 0, bias = 0] = key.data;
  const [arriving, leaving] = [-continuity, continuity].map((bend) => {
    const sum = (1 + bias) * (1 + bend) * chord(before, key) + (1 - bias) * (1 - bend) * chord(key, after);
    return (1 - tension) * (before && after ? sum / 2 : sum);
  });
  return { arriving, leaving };
}

/** `bias` is the percentage by which the slope leans to the chord ahead, or if negative to the one behind. */
function autoSlope(before: Key | undefined, key: Key, after: Key | undefined, bias: number): number {
  const [behind, ahead] = [chord(before, key), chord(key, after)];
  if (has(key, FLAG.flatBesideTwin) && (before?.value === key.value || after?.value === key.value)) return 0;
  if (!before || !after) return has(key, FLAG.neverOvershoots) ? 0 : behind + ahead;

  let slope = chord(before, after);
  if (!has(key, FLAG.timeIndependent)) {
    const share = (key.time - before.time) / (after.time - before.time) || 0;
    slope = (slope + behind + share * (ahead - behind)) / 2;
    slope += (Math.abs(bias) / 100) * ((bias > 0 ? ahead : behind) - slope);
  }
  if (!has(key, FLAG.neverOvershoots)) return slope;
  const sign = Math.sign(slope);
  const limits = [(sign * behind) / reachOf(before, 'arriving'), (sign * ahead) / reachOf(key, 'leaving')];
  return sign * Math.max(0, Math.min(sign * slope, ...limits)) || 0;
}
