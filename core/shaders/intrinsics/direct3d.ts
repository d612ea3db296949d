// What Direct3D 9's instructions give where GLSL ES promises nothing: they drop the sign, and stay finite at 0.

const LARGEST = '3.402823466e38';

/** `mix` with a bool picks a side, so a NaN on the other does no harm. */
const unlessZero = (tested: string, usual: string, atZero: string): string =>
  `mix($R(${atZero}), ${usual}, $B(${tested}))`;

/** Formulas on floats and their vectors, for HLSL and AGAL alike. */
export const DIRECT3D = {
  reciprocal: unlessZero('$0', '1.0 / $0', LARGEST),
  root: 'sqrt(abs($0))',
  reciprocalRoot: unlessZero('$0', 'inversesqrt(abs($0))', LARGEST),
  logarithm: unlessZero('$0', 'log2(abs($0))', `-${LARGEST}`),
  power: unlessZero('$0', 'pow(abs($0), $1)', unlessZero('$1', `step($1, $R(0.0)) * ${LARGEST}`, '1.0')),
  normalised: 'float square = dot($0, $0); return square > 0.0 ? $0 * inversesqrt(square) : $R(0.0);',
  /** A division multiplies by the reciprocal, so 0 / 0 is 0. The least number that no GPU rounds to 0 does the same. */
  divisor: unlessZero('$0', '$0', '1.2e-38'),
};

/** It truncates, where GLSL's `mod` rounds down. */
export const FLOAT_REMAINDER = unlessZero('$1', '$0 - $1 * trunc($0 / $1)', '0.0');

export const ARC_TANGENT = unlessZero('abs($0) + abs($1)', 'atan($0, $1)', '0.0');
