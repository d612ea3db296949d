export interface Opcode {
  name: string;
  code: number;
  sources: 0 | 1 | 2;
  /** With `a` and `b` for the sources. Where there is a destination it is a `vec4`, and else a statement. */
  glsl: string;
  hasDestination: boolean;
  /** How many lanes of each source it reads. Without this, it reads the lanes that it writes. */
  width?: number;
  /** How many registers its second source spans, for a matrix. */
  rows?: number;
  givesNoW?: boolean;
  isFragmentOnly?: boolean;
  version?: number;
}

function operation(name: string, code: number, sources: 1 | 2, glsl: string, more: Partial<Opcode> = {}): Opcode {
  return { name, code, sources, glsl, hasDestination: true, ...more };
}

function branch(name: string, code: number, sources: 0 | 2, glsl: string): Opcode {
  return { name, code, sources, glsl, hasDestination: false, width: 1, version: 2 };
}

// A function that GLSL lacks is one of `DIRECT3D`.
export const OPCODES: readonly Opcode[] = [
  operation('mov', 0x00, 1, 'a'),
  operation('add', 0x01, 2, 'a + b'),
  operation('sub', 0x02, 2, 'a - b'),
  operation('mul', 0x03, 2, 'a * b'),
  operation('div', 0x04, 2, 'a / divisor(b)'),
  operation('rcp', 0x05, 1, 'reciprocal(a)'),
  operation('min', 0x06, 2, 'min(a, b)'),
  operation('max', 0x07, 2, 'max(a, b)'),
  operation('frc', 0x08, 1, 'fract(a)'),
  operation('sqt', 0x09, 1, 'root(a)'),
  operation('rsq', 0x0a, 1, 'reciprocalRoot(a)'),
  operation('pow', 0x0b, 2, 'power(a, b)'),
  operation('log', 0x0c, 1, 'logarithm(a)'),
  operation('exp', 0x0d, 1, 'exp2(a)'),
  operation('nrm', 0x0e, 1, 'normalised(vec4(a, 0.0))', { width: 3, givesNoW: true }),
  operation('sin', 0x0f, 1, 'sin(a)'),
  operation('cos', 0x10, 1, 'cos(a)'),
  operation('crs', 0x11, 2, 'vec4(cross(a, b), 0.0)', { width: 3, givesNoW: true }),
  operation('dp3', 0x12, 2, 'vec4(dot(a, b))', { width: 3 }),
  operation('dp4', 0x13, 2, 'vec4(dot(a, b))', { width: 4 }),
  operation('abs', 0x14, 1, 'abs(a)'),
  operation('neg', 0x15, 1, '-a'),
  operation('sat', 0x16, 1, 'clamp(a, 0.0, 1.0)'),
  operation('m33', 0x17, 2, 'vec4(a * mat3(b), 0.0)', { width: 3, rows: 3, givesNoW: true }),
  operation('m44', 0x18, 2, 'a * mat4(b)', { width: 4, rows: 4 }),
  operation('m34', 0x19, 2, 'vec4(a * mat3x4(b), 0.0)', { width: 4, rows: 3, givesNoW: true }),
  operation('ddx', 0x1a, 1, 'dFdx(a)', { isFragmentOnly: true, version: 2 }),
  operation('ddy', 0x1b, 1, 'dFdy(a)', { isFragmentOnly: true, version: 2 }),
  branch('ife', 0x1c, 2, 'if (a == b) {'),
  branch('ine', 0x1d, 2, 'if (a != b) {'),
  branch('ifg', 0x1e, 2, 'if (a >= b) {'),
  branch('ifl', 0x1f, 2, 'if (a < b) {'),
  branch('els', 0x20, 0, '} else {'),
  branch('eif', 0x21, 0, '}'),
  operation('kil', 0x27, 1, 'if (a < 0.0) discard;', { hasDestination: false, width: 1, isFragmentOnly: true }),
  operation('tex', 0x28, 2, 'texture(b, a)', { isFragmentOnly: true }),
  operation('sge', 0x29, 2, 'vec4(greaterThanEqual(a, b))'),
  operation('slt', 0x2a, 2, 'vec4(lessThan(a, b))'),
  operation('sgn', 0x2b, 1, 'sign(a)'),
  operation('seq', 0x2c, 2, 'vec4(equal(a, b))'),
  operation('sne', 0x2d, 2, 'vec4(notEqual(a, b))'),
];

export const opcodeNamed = (name: string): Opcode | undefined => OPCODES.find((opcode) => opcode.name === name);

export const opensBlock = ({ hasDestination, sources }: Opcode): boolean => !hasDestination && sources === 2;
