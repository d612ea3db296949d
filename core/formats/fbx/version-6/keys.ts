import { saturate } from '../../../arithmetic.ts';
import type { Warn } from '../../../asset/asset.ts';
import type { FbxRecord, Value } from '../record.ts';
import { FLAG, FULL_WEIGHT } from '../slopes.ts';
import { fields } from './make.ts';

const AUTOMATIC = FLAG.timeIndependent | FLAG.neverOvershoots;

/** By a cubic key's letter: its flags, and how many numbers follow. Nothing documents those of d, p and q. */
const TANGENTS = new Map<string, [flags: number, count: number]>([
  ['s', [FLAG.user, 2]],
  ['b', [FLAG.user, 2]],
  ['t', [FLAG.tcb, 3]],
  ['a', [AUTOMATIC, 0]],
  ['d', [AUTOMATIC, 1]],
  ['p', [AUTOMATIC, 2]],
  ['q', [AUTOMATIC, 2]],
]);
/** By the letter after that: the handles whose weights follow. 0 is the key's own, and 1 the next key's. */
const WEIGHTED: Record<string, number[] | undefined> = { a: [0, 1], r: [0], l: [1] };

/**
 * The fields of a version 7 curve, or undefined if the keys make no sense. Each key is a time, a value and a letter:
 * L is straight, C holds and U is cubic. More letters may follow, each with its own numbers.
 */
export function upgradeKeys(written: Value[], warn: Warn): FbxRecord[] | undefined {
  let at = 0;
  const number = (): number => Number(written[at++]);
  const letter = (): string => {
    const value = written.at(at);
    if (typeof value !== 'string' || !/^[a-z]$/i.test(value)) return '';
    at++;
    return value;
  };

  const [times, values, flags]: number[][] = [[], [], []];
  const data = new Float32Array(4 * Math.ceil(written.length / 3));
  const halves = new Uint16Array(data.buffer);
  const readCubic = (key: number): number => {
    const [tangent, count] = TANGENTS.get(letter()) ?? [];
    if (tangent === undefined || count === undefined) return NaN;
    const numbers = Array.from({ length: count }, number);
    if (tangent !== AUTOMATIC) data.set(numbers, 4 * key);
    else if (numbers.some(Boolean)) warn('the biases of automatic tangents are left out');
    let flag = FLAG.cubic | tangent;
    for (const side of WEIGHTED[letter()] ?? []) {
      halves[8 * key + 4 + side] = Math.round(FULL_WEIGHT * saturate(number()));
      flag |= side === 0 ? FLAG.weightedOut : FLAG.weightedIn;
    }
    const velocities = WEIGHTED[letter()]?.map(number);
    if (velocities?.some(Boolean)) warn('the velocities of tangents are left out');
    return flag;
  };
  while (at < written.length) {
    const [time, value, kind] = [number(), number(), letter()];
    let flag = kind === 'L' ? 0 : NaN;
    if (kind === 'C') flag = FLAG.step | (letter() === 'n' ? FLAG.stepsEarly : 0);
    else if (kind === 'U') flag = readCubic(times.length);
    if (Number.isNaN(time + value + flag) || at > written.length) return undefined;
    times.push(time);
    values.push(value);
    flags.push(flag);
  }
  return fields({
    KeyTime: Float64Array.from(times),
    KeyValueFloat: Float64Array.from(values),
    KeyAttrFlags: Int32Array.from(flags),
    KeyAttrDataFloat: data,
    KeyAttrRefCount: new Int32Array(times.length).fill(1),
  });
}
