import { combineTurns, turnAbout } from '../../animation/turns.ts';
import type { POSE_RANGES, Track } from '../../model/clip.ts';
import { tcbSlopes } from '../tcb.ts';
import type { Entry } from './entries.ts';
import { CONTROLLER, type KeyRows } from './key-rows.ts';

/** A track in Drydock's axes, before it is given a node. A cubic key has three values, as in a Track. */
export interface Curve extends Pick<Track, 'interpolation'> {
  path: keyof typeof POSE_RANGES;
  keys: Key[];
}

interface Key {
  time: number;
  values: number[];
}

/** A key as written, and what its controller adds. */
interface Row extends Key {
  extras: number[];
}

/** The numbers that a value needs, and that it takes up: a scale is followed by its axis and angle. */
const WIDTHS = { POS: [3, 3], ROT: [4, 4], SCALE: [3, 7] };
const MOST_TURN_STEPS = 256;

const yUp = (vector: number[]): number[] => [vector[0], vector[2], -vector[1]];
const scaleYUp = (vector: number[]): number[] => [vector[0], vector[2], vector[1]];

/** Nothing for a block that is no controller, or has no keys. */
export function readCurve(block: Entry, firstTick: number, ticksPerSecond: number): Curve | undefined {
  const [, subject, controller] = CONTROLLER.exec(block.keyword) ?? [];
  if (!block.keys) return undefined;
  const rows = rowsOf(block.keys, WIDTHS[subject as keyof typeof WIDTHS], firstTick, ticksPerSecond);
  if (rows.length === 0) return undefined;

  const linear = (path: Curve['path'], keys: Key[]): Curve => ({
    path,
    interpolation: 'linear',
    keys: controller === 'TRACK' ? withHolds(keys) : keys,
  });
  if (subject === 'ROT') return linear('rotation', addUpTurns(rows, controller === 'TCB'));

  const [path, toOurAxes] = subject === 'POS' ? (['translation', yUp] as const) : (['scale', scaleYUp] as const);
  if (controller === 'TRACK' || controller === 'LINEAR') {
    return linear(
      path,
      rows.map(({ time, values }) => ({ time, values: toOurAxes(values) })),
    );
  }
  const keys = rows.map(({ time, values, extras }, key) => {
    const [arriving, leaving] = controller === 'TCB' ? tcbSlopes(rows, key) : bezierSlopes(extras, ticksPerSecond);
    return { time, values: [arriving, values, leaving].flatMap(toOurAxes) };
  });
  return { path, interpolation: 'cubic', keys };
}

/** In order of time, without those that are not finite. */
function rowsOf(keys: KeyRows, [least, width]: number[], firstTick: number, ticksPerSecond: number): Row[] {
  const numbers = Array.from(keys.numbers);
  const counts = keys.counts.view();
  const rows: Row[] = [];
  for (let key = 0, at = 0; key < counts.length; at += counts[key++]) {
    if (counts[key] <= least) throw keys.tooShort(key, least);
    const time = (numbers[at] - firstTick) / ticksPerSecond;
    const values = numbers.slice(at + 1, at + 1 + least);
    if (!Number.isFinite(time) || !values.every(Number.isFinite)) continue;
    rows.push({ time, values, extras: numbers.slice(at + 1 + width, at + counts[key]) });
  }
  return rows.sort((a, b) => a.time - b.time);
}

/** Max keeps tangents in units a tick, and the one that arrives points back in time. */
function bezierSlopes(extras: number[], ticksPerSecond: number): number[][] {
  const slope = (start: number, scale: number): number[] =>
    [0, 1, 2].map((axis) => scale * (extras[start + axis] || 0));
  return [slope(0, -ticksPerSecond), slope(3, ticksPerSecond)];
}

/** Each key turns on from the one before, clockwise, in the parent's space. Only TCB keys can go the long way round. */
function addUpTurns(rows: Row[], mayWind: boolean): Key[] {
  let turn = [0, 0, 0, 1];
  const keys: Key[] = [];
  rows.forEach(({ time, values }, key) => {
    const angle = mayWind ? values[3] : values[3] - 2 * Math.PI * Math.round(values[3] / (2 * Math.PI));
    const steps = key === 0 ? 1 : Math.min(MOST_TURN_STEPS, 1 + Math.floor(Math.abs(angle) / 3));
    const span = time - rows[Math.max(0, key - 1)].time;
    for (let step = 1; step <= steps; step++) {
      turn = combineTurns(turnAbout(yUp(values), -angle / steps), turn);
      keys.push({ time: time - span * (1 - step / steps), values: turn });
    }
  });
  return keys;
}

/** Max samples at a steady step, and leaves out a sample that changes nothing. So a long gap is a pause. */
function withHolds(keys: Key[]): Key[] {
  const gaps = keys.slice(1).map(({ time }, before) => time - keys[before].time);
  const step = gaps.reduce((least, gap) => Math.min(least, gap), Infinity);
  const isPause = (gap: number): boolean => gap > 1.5 * step;
  if (2 * gaps.filter(isPause).length >= gaps.length) return keys;
  const held: Key[] = [];
  keys.forEach((key, at) => {
    held.push(key);
    if (isPause(gaps[at])) held.push({ time: keys[at + 1].time - step, values: key.values });
  });
  return held;
}
