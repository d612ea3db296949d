import { TIME, type Formula } from '../effect.ts';

const CYCLIC = /^(sin|cos|tan)?time_0_(x|1|2pi)(_packed)?$/;

export const needsCycle = (kind: string): boolean => CYCLIC.test(kind);

/** `time` and its 15 cyclic forms. What is scaled to 0..1 or 0..2 pi is the argument, and never the result. */
export function timeLanes(kind: string, extra: number): Formula[] | undefined {
  if (kind === 'time') return [['*', TIME, extra]];
  const match = CYCLIC.exec(kind);
  if (!match) return undefined;
  const [, wave, range, packed] = match;
  const seconds: Formula = ['fmod', TIME, extra];
  const angle: Formula = range === 'x' ? seconds : ['*', seconds, (range === '1' ? 1 : 2 * Math.PI) / extra];
  const waves = (['sin', 'cos', 'tan'] as const)
    .filter((each) => packed || each === wave)
    .map((each): Formula => [each, angle]);
  return wave && !packed ? waves : [angle, ...waves];
}
