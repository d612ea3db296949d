import { InputError } from '../../diagnostic.ts';
import { DIRECT3D, FLOAT_REMAINDER } from '../intrinsics/direct3d.ts';
import type { Language } from '../syntax/tree.ts';
import { binary, construct, formula, literal, parts, sharing } from '../typed/build.ts';
import { evaluate } from '../typed/evaluate.ts';
import type { Expression } from '../typed/tree.ts';
import { isMatrix, numeric, type Numeric } from '../typed/types.ts';
import { reshape } from './convert.ts';

/** GLSL's `%` is undefined for negative numbers. */
const INT_REMAINDER = '$0 - $1 * ($0 / $1)';
const SHIFT_BITS = 31;

function floatDivisor(value: Expression): Expression {
  const { type } = value;
  if (!isMatrix(type)) return formula('divisor', type, DIRECT3D.divisor, [value]);
  return sharing('divisor', [value], ([matrix]) => construct(type, parts(matrix).map(floatDivisor)));
}

/** Direct3D gives a result where the divisor is 0: for integers, all bits set. */
function divideByAnything(operator: string, type: Numeric, left: Expression, right: Expression): Expression {
  if (type.base === 'float' && operator === '/') return binary(type, '/', left, floatDivisor(right));
  const operands = [reshape(left, type), reshape(right, type)];
  if (type.base === 'float') return formula('remainder', type, FLOAT_REMAINDER, operands);
  const [name, usual] = operator === '/' ? ['quotient', '$0 / $1'] : ['remainder', INT_REMAINDER];
  return formula(name, type, `$R isZero = $R(1) - $R($B($1)); $1 += isZero; return (${usual}) | -isZero;`, operands);
}

function divide(operator: string, type: Numeric, [left, right]: Expression[], language: Language): Expression {
  const isZero = evaluate(right)?.includes(0);
  if (isZero && type.base !== 'float') throw new InputError('division by zero');
  if (isZero !== false && language === 'hlsl') return divideByAnything(operator, type, left, right);
  if (operator === '/' || type.base === 'uint') return binary(type, operator, left, right);
  if (type.base === 'int') return formula('remainder', type, INT_REMAINDER, [left, right]);
  return formula('remainder', type, FLOAT_REMAINDER, [reshape(left, type), reshape(right, type)]);
}

/** Direct3D reads only the low bits of the count. */
function shiftCount(count: Expression, { base }: Numeric): Expression {
  if (evaluate(count)?.every((bits) => bits >= 0 && bits <= SHIFT_BITS)) return count;
  return binary(count.type, '&', count, literal(numeric(base), SHIFT_BITS));
}

/** An operator that works lane by lane. Each operand has `type`, or is a scalar of its base. */
export function arithmetic(operator: string, type: Numeric, operands: Expression[], language: Language): Expression {
  const [left, right] = operands;
  if (operator === '*' && isMatrix(left.type) && isMatrix(right.type))
    return formula('*', type, 'matrixCompMult($0, $1)', operands);
  if (operator === '/' || operator === '%') return divide(operator, type, operands, language);
  const isShift = language === 'hlsl' && (operator === '<<' || operator === '>>');
  return binary(type, operator, left, isShift ? shiftCount(right, type) : right);
}
