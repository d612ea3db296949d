import { combineTurns, turnAbout } from '../../animation/turns.ts';
import { sampleTimes, spanOf } from '../../asset/sample-motion.ts';
import type { POSE_RANGES, Track } from '../../model/clip.ts';
import { tcbChange, tcbSlopes } from '../tcb.ts';
import type { WarnAt } from './ase-scanner.ts';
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
  /** Whether it scales unevenly along axes that are not the node's. */
  isSkewed: boolean;
}

/** The numbers that a value needs, and that it takes up: a scale is followed by its axis and angle. */
const WIDTHS = { POS: [3, 3], ROT: [4, 4], SCALE: [3, 7] };
const MOST_TURN_STEPS = 256;
/** A Bezier key's flags follow its tangents, with three bits for the kind of each. */
const FLAGS = { at: 6, arriving: 7, leaving: 10 };
const [LINEAR, STEP] = [1, 2];
/** A key that holds gets another this many seconds before the next. */
const JUMP = 1e-4;

const yUp = (vector: number[]): number[] => [vector[0], vector[2], -vector[1]];
const scaleYUp = (vector: number[]): number[] => [vector[0], vector[2], vector[1]];

/** Nothing for a block that is no controller, or has no keys. */
export function readCurve(block: Entry, firstTick: number, ticksPerSecond: number, warn: WarnAt): Curve | undefined {
  const [, subject, controller] = CONTROLLER.exec(block.keyword) ?? [];
  if (!block.keys) return undefined;
  const rows = rowsOf(block.keys, WIDTHS[subject as keyof typeof WIDTHS], firstTick, ticksPerSecond);
  if (rows.length === 0) return undefined;
  if (rows.some(({ isSkewed }) => isSkewed)) warn('the axes of its scale keys are left out', block.offset);

  const linear = (path: Curve['path'], keys: Key[]): Curve => ({
    path,
    interpolation: 'linear',
    keys: controller === 'TRACK' ? withHolds(keys) : keys,
  });
  if (subject === 'ROT') return linear('rotation', addUpTurns(rows, controller === 'TCB'));

  const [path, toOurAxes] = subject === 'POS' ? (['translation', yUp] as const) : (['scale', scaleYUp] as const);
  const turned = ({ time, values }: Key): Key => ({ time, values: toOurAxes(values) });
  if (controller === 'TRACK' || controller === 'LINEAR') return linear(path, rows.map(turned));
  if (controller === 'TCB' && rows.some(isEased)) {
    const samples = rows.flatMap(({ values }, key) =>
      timesFrom(rows, key).map((time) => ({
        time,
        values: tcbChange(rows, key, time).map((change, axis) => values[axis] + change),
      })),
    );
    return linear(path, samples.map(turned));
  }
  const keys = rows.flatMap(({ time, values }, key) => {
    const [arriving, leaving] = controller === 'TCB' ? tcbSlopes(rows, key) : bezierSlopes(rows, key, ticksPerSecond);
    const own = { time, values: [arriving, values, leaving].flatMap(toOurAxes) };
    if (controller === 'TCB' || !holds(rows, key)) return [own];
    return [own, { time: rows[key + 1].time - JUMP, values: [leaving, values, leaving].flatMap(toOurAxes) }];
  });
  return { path, interpolation: 'cubic', keys };
}

const isEased = ({ extras }: Row): boolean => extras[3] > 0 || extras[4] > 0;

/** A key's time, and those of the samples between it and the next. */
function timesFrom(rows: Row[], key: number): number[] {
  const { time } = rows[key];
  const span = (rows.at(key + 1)?.time ?? time) - time;
  const curve = { times: Float32Array.of(0, span), isCurved: true, holds: (): boolean => false };
  return [time, ...Array.from(sampleTimes([curve], spanOf()).slice(1, -1), (since) => time + since)];
}

/** In order of time, without those that are not finite. */
function rowsOf(keys: KeyRows, [least, width]: number[], firstTick: number, ticksPerSecond: number): Row[] {
  const { numbers } = keys;
  const counts = keys.counts.view();
  const rows: Row[] = [];
  let isInOrder = true;
  for (let key = 0, at = 0; key < counts.length; at += counts[key++]) {
    if (counts[key] <= least) throw keys.tooShort(key, least);
    const time = (numbers[at] - firstTick) / ticksPerSecond;
    const values = copyOf(numbers, at + 1, at + 1 + least);
    if (!Number.isFinite(time) || !values.every(Number.isFinite)) continue;
    const isTurned = width > least && counts[key] > width && Math.abs(numbers[at + width]) > 1e-3;
    const isSkewed = isTurned && Math.max(...values) - Math.min(...values) > 1e-3;
    isInOrder &&= rows.length === 0 || rows[rows.length - 1].time <= time;
    rows.push({ time, values, extras: copyOf(numbers, at + 1 + width, at + counts[key]), isSkewed });
  }
  return isInOrder ? rows : rows.sort((a, b) => a.time - b.time);
}

/** A motion capture has tens of thousands of keys, and `Array.from` would take longer than reading them did. */
function copyOf(numbers: Float64Array, start: number, end: number): number[] {
  const copy: number[] = [];
  for (let at = start; at < end; at++) copy.push(numbers[at]);
  return copy;
}

const kindOf = ({ extras }: Row, side: 'arriving' | 'leaving'): number => (extras[FLAGS.at] >> FLAGS[side]) & 7;

/** Whether a step on either side keeps this key's value until the next. */
function holds(rows: Row[], key: number): boolean {
  const [own, next] = [rows[key], rows[key + 1] as Row | undefined];
  return own && next ? kindOf(own, 'leaving') === STEP || kindOf(next, 'arriving') === STEP : false;
}

/** Max keeps tangents in units a tick, and the one that arrives points back in time. */
function bezierSlopes(rows: Row[], key: number, ticksPerSecond: number): number[][] {
  const { time, values, extras } = rows[key];
  return (['arriving', 'leaving'] as const).map((side, isLeaving) => {
    const other = rows[isLeaving ? key + 1 : key - 1] as Row | undefined;
    return values.map((value, axis) => {
      if (holds(rows, isLeaving ? key : key - 1)) return 0;
      if (other && kindOf(rows[key], side) === LINEAR)
        return (other.values[axis] - value) / (other.time - time || Infinity);
      return (isLeaving ? ticksPerSecond : -ticksPerSecond) * (extras[3 * isLeaving + axis] || 0);
    });
  });
}

/** Each key turns on from the one before, clockwise, in the parent's space. Only TCB keys can go the long way round. */
function addUpTurns(rows: Row[], mayWind: boolean): Key[] {
  let turn = [0, 0, 0, 1];
  const keys: Key[] = [];
  rows.forEach(({ time, values }, key) => {
    const angle = mayWind ? values[3] : values[3] - 2 * Math.PI * Math.round(values[3] / (2 * Math.PI));
    const steps = key === 0 ? 1 : Math.min(MOST_TURN_STEPS, 1 + Math.floor(Math.abs(angle) / 3));
    const span = time - rows[Math.max(0, key - 1)].time;
    const from = turn;
    const eased = mayWind && key > 0 ? easedShares(rows[key - 1], rows[key]) : undefined;
    for (let step = 0; step < (eased?.length ?? steps); step++) {
      const share = eased ? eased[step][1] : (step + 1) / steps;
      turn = combineTurns(turnAbout(yUp(values), -angle * share), from);
      keys.push({ time: eased ? eased[step][0] : time - span * (1 - share), values: turn });
    }
  });
  return keys;
}

/** The times up to the later key, each with the share of the turn that is done by then. */
function easedShares(from: Row, to: Row): number[][] | undefined {
  if (!(from.extras[4] > 0 || to.extras[3] > 0)) return undefined;
  const ends = [from, to].map(({ time, extras }, share) => ({
    time,
    values: [share],
    extras: [0, 0, 0, ...extras.slice(3)],
  }));
  const between = timesFrom([from, to], 0).slice(1);
  return [...between.map((time) => [time, ...tcbChange(ends, 0, time)]), [to.time, 1]];
}

/** Max samples at a steady step, and leaves out a sample that changes nothing. So a long gap is a pause. */
function withHolds(keys: Key[]): Key[] {
  let step = Infinity;
  for (let at = 1; at < keys.length; at++) step = Math.min(step, keys[at].time - keys[at - 1].time);
  const held = [keys[0]];
  for (let at = 1; at < keys.length; at++) {
    const { time, values } = keys[at - 1];
    if (keys[at].time - time > 1.5 * step) held.push({ time: keys[at].time - step, values });
    held.push(keys[at]);
  }
  return 2 * (held.length - keys.length) >= keys.length - 1 ? keys : held;
}
