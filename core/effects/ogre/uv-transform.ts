import { TIME, type Formula } from '../effect.ts';
import type { Properties } from './properties.ts';

const TURN = 2 * Math.PI;
const CHANNELS = { scroll_x: 'u', scroll_y: 'v', rotate: 'turns', scale_x: 'width', scale_y: 'height' } as const;

/** From 0 to 1, over a phase from 0 to 1. */
const WAVES: Record<string, (phase: Formula) => Formula> = {
  sine: (phase) => ['/', ['+', ['sin', ['*', TURN, phase]], 1], 2],
  triangle: (phase) => ['abs', ['-', ['*', 2, ['fract', ['+', phase, 0.75]]], 1]],
  square: (phase) => ['-', 1, ['<', 0.5, phase]],
  sawtooth: (phase) => phase,
  inverse_sawtooth: (phase) => ['-', 1, phase],
};

/** A texture unit's 4 x 4 matrix, row by row, unless it has none. */
export function uvTransformOf(unit: Properties): Formula[] | undefined {
  const whole = unit.get('transform')?.numbers(16);
  const moves = unit.block.children?.some(({ keyword }) =>
    /^((scroll|rotate)(_anim)?|scale|wave_xform)$/.test(keyword),
  );
  if (whole || !moves) return whole;

  const [u = 0, v = 0] = unit.get('scroll')?.numbers(2) ?? [];
  const [width = 1, height = 1] = unit.get('scale')?.numbers(2) ?? [];
  const [degrees = 0] = unit.get('rotate')?.numbers(1) ?? [];
  const [uSpeed = 0, vSpeed = 0] = unit.get('scroll_anim')?.numbers(2) ?? [];
  const [spin = 0] = unit.get('rotate_anim')?.numbers(1) ?? [];
  const running = (speed: number, still: number): Formula => (speed ? ['fract', ['*', -speed, TIME]] : still);
  const now: Record<(typeof CHANNELS)[keyof typeof CHANNELS], Formula> = {
    u: running(uSpeed, u),
    v: running(vSpeed, v),
    turns: running(spin, degrees / 360),
    width,
    height,
  };
  for (const wave of unit.all('wave_xform')) {
    const [channel, shape, numbers] = [wave.option(CHANNELS), wave.option(WAVES, 1), wave.numbers(4, 2)];
    if (!channel || !shape || !numbers) continue;
    const [base, frequency, phase, amplitude] = numbers;
    now[channel] = ['+', base, ['*', amplitude, shape(['fract', ['+', phase, ['*', frequency, TIME]]])]];
  }

  // Divide about the centre, scroll, and then turn about the centre.
  const angle: Formula = ['*', TURN, now.turns];
  const [cos, sin]: Formula[] = [
    ['cos', angle],
    ['sin', angle],
  ];
  const row = (x: Formula, y: Formula): Formula[] => [
    ['/', x, now.width],
    ['/', y, now.height],
    0,
    ['+', 0.5, ['+', ['*', x, ['-', now.u, ['/', 0.5, now.width]]], ['*', y, ['-', now.v, ['/', 0.5, now.height]]]]],
  ];
  return [...row(cos, ['-', 0, sin]), ...row(sin, cos), 0, 0, 1, 0, 0, 0, 0, 1];
}
