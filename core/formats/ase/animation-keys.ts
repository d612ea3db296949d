import { combineTurns, turnAbout } from '../../animation/turns.ts';
import type { POSE_RANGES, Track } from '../../model/clip.ts';
import { parseNumber } from '../../text/scanner.ts';
import type { Entry } from './entries.ts';

/** A track in Drydock's axes, before it is given a node. A cubic key has three values, as in a Track. */
export interface Curve extends Pick<Track, 'interpolation'> {
  path: keyof typeof POSE_RANGES;
  keys: { time: number; values: number[] }[];
}

/** A key as written: its value, then what its controller adds. */
interface Row {
  time: number;
  value: number[];
  extras: number[];
}

const CONTROLLER = /^CONTROL_(POS|ROT|SCALE)_(TRACK|LINEAR|TCB|BEZIER)$/;
/** The numbers that a value needs, and that it takes up: a scale is followed by its axis and angle. */
const WIDTHS = { POS: [3, 3], ROT: [4, 4], SCALE: [3, 7] };
const MOST_TURN_STEPS = 256;

const yUp = ([x, y, z]: number[]): number[] => [x, z, -y];
const scaleYUp = ([x, y, z]: number[]): number[] => [x, z, y];

/** Nothing for a block that is no controller, or has no keys. */
export function readCurve(block: Entry, firstTick: number, ticksPerSecond: number): Curve | undefined {
  const [, subject, controller] = CONTROLLER.exec(block.keyword) ?? [];
  if (!subject) return undefined;
  const [least, width] = WIDTHS[subject as keyof typeof WIDTHS];
  const rows = block.children
    .map((key) => readRow(key, least, width, firstTick, ticksPerSecond))
    .filter(({ time, value }) => Number.isFinite(time) && value.every(Number.isFinite))
    .sort((a, b) => a.time - b.time);
  if (rows.length === 0) return undefined;

  const [path, toOurAxes] = subject === 'POS' ? (['translation', yUp] as const) : (['scale', scaleYUp] as const);
  if (subject !== 'ROT' && (controller === 'TCB' || controller === 'BEZIER')) {
    const keys = rows.map(({ time, value, extras }, key) => {
      const [arriving, leaving] = controller === 'TCB' ? tcbSlopes(rows, key) : bezierSlopes(extras, ticksPerSecond);
      return { time, values: [arriving, value, leaving].flatMap(toOurAxes) };
    });
    return { path, interpolation: 'cubic', keys };
  }
  const keys =
    subject === 'ROT'
      ? addUpTurns(rows, controller === 'TCB')
      : rows.map(({ time, value }) => ({ time, values: toOurAxes(value) }));
  return {
    path: subject === 'ROT' ? 'rotation' : path,
    interpolation: 'linear',
    keys: controller === 'TRACK' ? withHolds(keys) : keys,
  };
}

function readRow(key: Entry, least: number, width: number, firstTick: number, ticksPerSecond: number): Row {
  const numbers = key.values.map((word) => {
    const number = parseNumber(word);
    if (number === undefined) throw key.error(`expected a number, but found "${word.slice(0, 24)}"`);
    return number;
  });
  if (numbers.length <= least) throw key.error(`*${key.keyword} needs a time and ${least} numbers`);
  const time = (numbers[0] - firstTick) / ticksPerSecond;
  return { time, value: numbers.slice(1, 1 + least), extras: numbers.slice(1 + width) };
}

/** Max keeps tangents in units a tick, and the one that arrives points back in time. */
function bezierSlopes(extras: number[], ticksPerSecond: number): number[][] {
  const slope = (start: number, scale: number): number[] =>
    [0, 1, 2].map((axis) => scale * (extras[start + axis] || 0));
  return [slope(0, -ticksPerSecond), slope(3, ticksPerSecond)];
}

/** Kochanek and Bartels' slopes, arriving and leaving. An end key follows its one chord. */
function tcbSlopes(rows: Row[], key: number): number[][] {
  const [before, own, after] = [rows[Math.max(0, key - 1)], rows[key], rows[Math.min(rows.length - 1, key + 1)]];
  const [tension, continuity, bias] = [0, 1, 2].map((at) => own.extras[at] || 0);
  const isEnd = before === own || after === own;
  return [-continuity, continuity].map((bend) => {
    const [behind, ahead] = isEnd ? [1, 1] : [(1 + bias) * (1 + bend), (1 - bias) * (1 - bend)];
    const scale = (1 - tension) / (after.time - before.time || Infinity);
    return own.value.map(
      (value, axis) => scale * (behind * (value - before.value[axis]) + ahead * (after.value[axis] - value)),
    );
  });
}

/** Each key turns on from the one before, clockwise, in the parent's space. Only TCB keys can go the long way round. */
function addUpTurns(rows: Row[], mayWind: boolean): Curve['keys'] {
  let turn = [0, 0, 0, 1];
  const keys: Curve['keys'] = [];
  rows.forEach(({ time, value }, key) => {
    const angle = mayWind ? value[3] : value[3] - 2 * Math.PI * Math.round(value[3] / (2 * Math.PI));
    const steps = key === 0 ? 1 : Math.min(MOST_TURN_STEPS, 1 + Math.floor(Math.abs(angle) / 3));
    const span = time - rows[Math.max(0, key - 1)].time;
    for (let step = 1; step <= steps; step++) {
      turn = combineTurns(turnAbout(yUp(value), -angle / steps), turn);
      keys.push({ time: time - span * (1 - step / steps), values: turn });
    }
  });
  return keys;
}

/** Max samples at a steady step, and leaves out a sample that changes nothing. So a long gap is a pause. */
function withHolds(keys: Curve['keys']): Curve['keys'] {
  const gaps = keys.slice(1).map(({ time }, before) => time - keys[before].time);
  const step = gaps.reduce((least, gap) => Math.min(least, gap), Infinity);
  const isPause = (gap: number): boolean => gap > 1.5 * step;
  if (2 * gaps.filter(isPause).length >= gaps.length) return keys;
  const held: Curve['keys'] = [];
  keys.forEach((key, at) => {
    held.push(key);
    if (isPause(gaps[at])) held.push({ time: keys[at + 1].time - step, values: key.values });
  });
  return held;
}
