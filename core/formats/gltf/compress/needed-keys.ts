import { quat } from 'gl-matrix';

export interface Track {
  times: Float32Array;
  values: Float32Array;
  /** The numbers in one key. */
  lanes: number;
  blend: 'step' | 'linear' | 'spherical';
  /** How far any number may be from what it was. */
  tolerance: number;
}

/** A span is checked whole each time that it grows, so its length is bounded, unless nothing moves in it. */
const LONGEST_SPAN = 64;
const [FROM, TO, BETWEEN] = [quat.create(), quat.create(), quat.create()];

/** The keys without which the track would play otherwise. The first and the last stay, since they give a clip its length. */
export function neededKeysOf(track: Track): number[] {
  const last = track.times.length - 1;
  const kept = [0];
  for (let from = 0; from < last; kept.push(from)) {
    let to = from + 1;
    while (to < last && isHeld(track, from, to) && (track.blend === 'step' || isHeld(track, from, to + 1))) to++;
    if (track.blend !== 'step') while (to < last && to - from < LONGEST_SPAN && spans(track, from, to + 1)) to++;
    from = to;
  }
  return kept;
}

/** Half the tolerance, since the span's end may be off the other way. */
function isHeld({ values, lanes, tolerance }: Track, from: number, key: number): boolean {
  for (let lane = 0; lane < lanes; lane++)
    if (Math.abs(values[lanes * key + lane] - values[lanes * from + lane]) > tolerance / 2) return false;
  return true;
}

/** Whether the keys between two lie on the way from the one to the other. */
function spans({ times, values, lanes, blend, tolerance }: Track, from: number, to: number): boolean {
  if (blend === 'spherical') {
    for (let lane = 0; lane < 4; lane++) [FROM[lane], TO[lane]] = [values[4 * from + lane], values[4 * to + lane]];
    // Engines that blend rotations in a straight line stray from the arc over a wide turn.
    if (quat.dot(FROM, TO) < 0.99) return false;
  }
  for (let key = from + 1; key < to; key++) {
    const share = (times[key] - times[from]) / (times[to] - times[from]);
    if (blend === 'spherical') quat.slerp(BETWEEN, FROM, TO, share);
    for (let lane = 0; lane < lanes; lane++) {
      const start = values[lanes * from + lane];
      const blended = blend === 'spherical' ? BETWEEN[lane] : start + share * (values[lanes * to + lane] - start);
      if (!(Math.abs(blended - values[lanes * key + lane]) <= tolerance)) return false;
    }
  }
  return true;
}
