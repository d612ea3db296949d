import { ARITHMETIC } from '../../arithmetic.ts';
import type { Expression } from './tree.ts';
import { isMatrix, partTypes, scalarCount, type Base, type Numeric, type Type } from './types.ts';

type Operation = (...operands: number[]) => number | boolean;

const PREFIXES = new Map<string, Operation>([
  ['-', (a) => -a],
  ['!', (a) => !a],
  ['~', (a) => ~a],
]);

/** Operators and intrinsics that work lane by lane. */
const LANEWISE = new Map<string, Operation>(
  Object.entries<Operation>({
    ...ARITHMETIC,
    '%': (a, b) => a % b,
    '<': (a, b) => a < b,
    '>': (a, b) => a > b,
    '<=': (a, b) => a <= b,
    '>=': (a, b) => a >= b,
    '==': (a, b) => a === b,
    '!=': (a, b) => a !== b,
    '&&': (a, b) => a && b,
    '||': (a, b) => a || b,
    '&': (a, b) => a & b,
    '|': (a, b) => a | b,
    '^': (a, b) => a ^ b,
    '<<': (a, b) => a << b,
    '>>': (a, b) => Math.floor(a / 2 ** b),
    remainder: (a, b) => a % b,
    splat: (a) => a,
    radians: (a) => (a * Math.PI) / 180,
    degrees: (a) => (a * 180) / Math.PI,
    clamp: (a, low, high) => Math.min(Math.max(a, low), high),
    // Direct3D drops the sign, and GLSL leaves the result open.
    pow: (a, b) => Math.abs(a) ** b,
    ...Object.fromEntries(
      (['log', 'log2', 'sqrt'] as const).map((name) => [name, (a: number) => Math[name](Math.abs(a))]),
    ),
    ...Object.fromEntries(
      (['abs', 'ceil', 'cos', 'exp', 'floor', 'max', 'min', 'sin', 'tan'] as const).map((name) => [name, Math[name]]),
    ),
  }),
);

export function castNumber(value: number, base: Base): number {
  if (base === 'bool') return Number(value !== 0);
  if (base === 'float') return value;
  return base === 'int' ? value | 0 : value >>> 0;
}

function lanewise(type: Type, operation: Operation | undefined, operands: number[][]): number[] | undefined {
  const length = scalarCount(type);
  if (!operation || operands.some((operand) => operand.length > length)) return undefined;
  return Array.from({ length }, (_, lane) => Number(operation(...operands.map((each) => each[lane % each.length]))));
}

function constructed(type: Numeric, first: Type, numbers: number[]): number[] {
  return Array.from({ length: scalarCount(type) }, (_, index) => {
    const [vector, lane] = [Math.floor(index / type.size), index % type.size];
    if (numbers.length === 1) return isMatrix(type) && vector !== lane ? 0 : numbers[0];
    if (!isMatrix(type) || !isMatrix(first) || first.kind !== 'numeric') return numbers[index];
    return vector < first.vectors && lane < first.size ? numbers[vector * first.size + lane] : Number(vector === lane);
  });
}

/** The numbers of one part, out of those of the whole. */
export function numbersOfPart(whole: Type, numbers: number[], position: number): number[] {
  if (whole.kind === 'array') {
    const size = scalarCount(whole.element);
    return numbers.slice(position * size, (position + 1) * size);
  }
  const sizes = partTypes(whole).map(scalarCount);
  const start = sizes.slice(0, position).reduce((sum, size) => sum + size, 0);
  return numbers.slice(start, start + sizes[position]);
}

function combine(expression: Expression, values: number[][]): number[] | undefined {
  const { type, operands } = expression;
  const whole = operands.at(0)?.type ?? type;
  switch (expression.kind) {
    case 'literal':
      return [expression.value];
    case 'variable':
      return expression.variable.value;
    case 'prefix':
      return lanewise(type, PREFIXES.get(expression.operator), values);
    case 'binary':
      if (expression.operator === '*' && operands.some((each) => isMatrix(each.type)))
        if (values.every((value) => value.length > 1)) return undefined;
      return lanewise(type, LANEWISE.get(expression.operator), values);
    case 'formula':
      if (expression.name === 'normalize') return values[0].map((lane) => lane && lane / Math.hypot(...values[0]));
      return lanewise(type, LANEWISE.get(expression.name), values);
    case 'conditional':
      return values[values[0][0] ? 1 : 2];
    case 'construct':
      return type.kind === 'numeric' ? constructed(type, whole, values.flat()) : values.flat();
    case 'swizzle':
      return expression.lanes.map((lane) => values[0][lane]);
    case 'index':
      return numbersOfPart(whole, values[0], values[1][0]);
    case 'member':
      return numbersOfPart(whole, values[0], whole.kind === 'struct' ? whole.members.indexOf(expression.member) : 0);
    default:
      return undefined;
  }
}

/** All the numbers of a constant expression, in the order in which a constructor lists them. */
export function evaluate(expression: Expression): number[] | undefined {
  const values: number[][] = [];
  for (const operand of expression.operands) {
    const value = evaluate(operand);
    if (!value) return undefined;
    values.push(value);
  }
  const { type } = expression;
  const numbers = combine(expression, values);
  if (!numbers?.every(Number.isFinite)) return undefined;
  return type.kind === 'numeric' ? numbers.map((number) => castNumber(number, type.base)) : numbers;
}
