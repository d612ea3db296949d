import { InputError } from '../../diagnostic.ts';
import type { Language } from '../syntax/tree.ts';
import {
  assemble,
  assignment,
  binary,
  call,
  canSkip,
  formula,
  isPure,
  literal,
  local,
  part,
  reference,
  sharing,
} from '../typed/build.ts';
import type { Expression, Statement } from '../typed/tree.ts';
import { describe, glslName } from '../typed/type-names.ts';
import { BOOL, isMatrix, isSameType, isScalar, isValue, numeric, widest, withBase } from '../typed/types.ts';
import type { Base, Numeric, Type } from '../typed/types.ts';
import { arithmetic } from './arithmetic.ts';
import { conversionCost, convert, reshape } from './convert.ts';

const COMPARISONS = new Map([
  ['<', 'lessThan'],
  ['>', 'greaterThan'],
  ['<=', 'lessThanEqual'],
  ['>=', 'greaterThanEqual'],
  ['==', 'equal'],
  ['!=', 'notEqual'],
]);
const LOGICAL = new Set(['&&', '||', '^^']);
const BITWISE = new Set(['&', '|', '^', '<<', '>>']);

function misuse(operator: string, operands: Expression[], language: Language): InputError {
  const types = operands.map(({ type }) => describe(type, language));
  return new InputError(`'${operator}' cannot be applied to ${types.join(' and ')}`);
}

/** Scalars spread to fit the others, and HLSL cuts the larger ones down. */
export function commonType(types: Numeric[], base: Base): Numeric {
  const shaped = types.filter((type) => !isScalar(type));
  if (shaped.length === 0) return numeric(base);
  const vectors = Math.min(...shaped.map((type) => type.vectors));
  return numeric(vectors > 1 ? 'float' : base, Math.min(...shaped.map(({ size }) => size)), vectors);
}

/** Applies an operation to each lane of some vectors, or to each vector of some matrices. */
export function partByPart(
  name: string,
  type: Type,
  operands: Expression[],
  apply: (parts: Expression[]) => Expression,
): Expression {
  return sharing(name, operands, (shared) =>
    assemble(type, (_, position) => apply(shared.map((operand) => part(operand, position)))),
  );
}

/** The product of linear algebra, as GLSL's `*` has it. */
export function matrixProduct(left: Expression, a: Numeric, right: Expression, b: Numeric): Expression | undefined {
  if ((isMatrix(a) ? a.vectors : a.size) !== b.size) return undefined;
  const type = isMatrix(a) ? numeric('float', a.size, b.vectors) : numeric('float', b.vectors);
  return binary(type, '*', reshape(left, withBase(a, 'float')), reshape(right, withBase(b, 'float')));
}

function baseFor(operator: string, a: Numeric, b: Numeric): Base {
  if (LOGICAL.has(operator)) return 'bool';
  if (operator === '==' || operator === '!=') return widest(a.base, b.base);
  return (operator === '<<' || operator === '>>') && b.base !== 'float'
    ? widest(a.base, 'int')
    : widest(a.base, b.base, 'int');
}

function isAllowedInGlsl(operator: string, a: Numeric, b: Numeric, type: Numeric): boolean {
  if (operator === '==' || operator === '!=')
    return [a, b].every((each) => conversionCost(each, type, 'glsl') < Infinity);
  if (LOGICAL.has(operator)) return a === BOOL && b === BOOL;
  if (a.base === 'bool' || b.base === 'bool' || (operator === '%' && type.base === 'float')) return false;
  if (COMPARISONS.has(operator)) return isScalar(type);
  return [a, b].every((each) => isScalar(each) || withBase(each, type.base) === type);
}

function numericBinary(
  operator: string,
  left: Expression,
  right: Expression,
  language: Language,
): Expression | undefined {
  const [a, b] = [left.type, right.type];
  if (a.kind !== 'numeric' || b.kind !== 'numeric') return undefined;
  const areShaped = !isScalar(a) && !isScalar(b);
  if (language === 'glsl' && operator === '*' && areShaped && (isMatrix(a) || isMatrix(b)))
    return matrixProduct(left, a, right, b);
  const type = commonType([a, b], baseFor(operator, a, b));
  if (areShaped && isMatrix(a) !== isMatrix(b)) return undefined;
  if (language === 'glsl' && !isAllowedInGlsl(operator, a, b, type)) return undefined;
  if (BITWISE.has(operator) && type.base === 'float') return undefined;

  const comparison = COMPARISONS.get(operator);
  if (comparison || LOGICAL.has(operator)) {
    const operands = [reshape(left, type), reshape(right, type)];
    // HLSL works out both sides, as the arguments of a function are.
    if (language === 'hlsl' && !comparison && isScalar(type) && !canSkip(right))
      return formula('logic', BOOL, `return $0 ${operator} $1;`, operands);
    if (isScalar(type) || language === 'glsl') return binary(BOOL, operator, operands[0], operands[1]);
    if (isMatrix(type)) return undefined;
    if (comparison) return formula(operator, withBase(type, 'bool'), `${comparison}($0, $1)`, operands);
    return partByPart('logic', type, operands, ([one, other]) => binary(BOOL, operator, one, other));
  }
  if (operator === '%' && isMatrix(type)) return undefined;
  const fit = (operand: Expression): Expression => reshape(operand, isScalar(operand.type) ? numeric(type.base) : type);
  return arithmetic(operator, type, [BITWISE.has(operator) ? reshape(left, type) : fit(left), fit(right)], language);
}

export function applyBinary(operator: string, left: Expression, right: Expression, language: Language): Expression {
  const areNumeric = left.type.kind === 'numeric' && right.type.kind === 'numeric';
  if (operator === ',' && areNumeric) return binary(right.type, operator, left, right);
  const isEquality = language === 'glsl' && (operator === '==' || operator === '!=');
  if (isEquality && isSameType(left.type, right.type) && isValue(left.type)) return binary(BOOL, operator, left, right);
  const result = numericBinary(operator, left, right, language);
  if (!result) throw misuse(operator, [left, right], language);
  return result;
}

/** Makes sure that `target` can be assigned to, and notes that it is. */
export function markWritten(target: Expression): void {
  if (target.kind === 'variable') {
    if (target.variable.isReadOnly) throw new InputError(`'${target.variable.name}' cannot be changed`);
    target.variable.isWritten = true;
  } else if (target.kind === 'swizzle' && new Set(target.lanes).size < target.lanes.length)
    throw new InputError('a swizzle that repeats a lane cannot be assigned to');
  else if (target.kind === 'swizzle' || target.kind === 'member' || target.kind === 'index')
    markWritten(target.operands[0]);
  else throw new InputError('this cannot be assigned to');
}

export function applyUnary(
  kind: 'prefix' | 'postfix',
  operator: string,
  operand: Expression,
  language: Language,
): Expression {
  const from = operand.type;
  if (from.kind !== 'numeric') throw misuse(operator, [operand], language);
  const type = withBase(from, operator === '!' ? 'bool' : widest(from.base, 'int'));
  const isStep = operator.length === 2;
  const isRefused = (operator === '~' && type.base === 'float') || (operator === '!' && isMatrix(from));
  if (isRefused || (type !== from && (isStep || language === 'glsl'))) throw misuse(operator, [operand], language);
  if (isStep) markWritten(operand);
  const value = reshape(operand, type);
  if (operator === '+') return value;
  if (operator === '-' && value.kind === 'literal') return literal(type, -value.value);
  if (operator === '!' && !isScalar(type)) return formula('not', type, 'not($0)', [value]);
  return { kind, type, operator, operands: [value] };
}

/** `m._m00_m11 = value`, which sets elements of several rows. */
function assignElements(target: Expression, elements: string[], value: Expression): Expression {
  markWritten(target.operands[0]);
  const steps = elements.map((element, lane) => `${element} = $1[${lane}];`);
  return formula('setElements', target.type, `${steps.join(' ')} return $1;`, [target.operands[0], value], [0]);
}

/** `float4(a, b) = value`, which deals the lanes out. */
function assignParts(target: Expression, value: Expression): Expression {
  const { operands } = target;
  const whole = `$${operands.length}`;
  let lane = 0;
  const steps = operands.map((operand, at) => {
    markWritten(operand);
    const { type } = operand;
    if (type.kind !== 'numeric' || isMatrix(type)) throw new InputError('this cannot be assigned to');
    return `$${at} = ${glslName(type)}(${whole}.${'xyzw'.slice(lane, (lane += type.size))});`;
  });
  return formula(
    'setParts',
    target.type,
    `${steps.join(' ')} return ${whole};`,
    [...operands, value],
    [...operands.keys()],
  );
}

export function applyAssignment(
  operator: string,
  target: Expression,
  value: Expression,
  language: Language,
): Expression {
  if (!isValue(target.type)) throw misuse(operator, [target, value], language);
  const combined = operator === '=' ? value : applyBinary(operator.slice(0, -1), target, value, language);
  const result = convert(combined, target.type, language);
  const isNative = operator !== '=' && result.kind === 'binary' && result.operands[0] === target;
  if (target.kind === 'formula' && target.elements) return assignElements(target, target.elements, result);
  const isVector = target.type.kind === 'numeric' && !isMatrix(target.type);
  if (language === 'hlsl' && isVector && target.kind === 'construct' && target.operands.length > 1)
    return assignParts(target, result);
  markWritten(target);
  if (isNative) return assignment(target, result.operands[1], operator);
  if (operator !== '=' && !isPure(target))
    throw new InputError(`with these types, the left side of '${operator}' cannot have side effects`);
  return assignment(target, result);
}

const conditional = (operands: Expression[]): Expression => ({ kind: 'conditional', type: operands[1].type, operands });

/** It works out both sides, as HLSL does, and takes structs and arrays, for which WebGL2 has no `?:`. */
function chooseWhole(operands: Expression[]): Expression {
  const parameters = ['condition', 'yes', 'no'].map((name, index) => local(name, operands[index].type));
  const [condition, yes, no] = parameters.map(reference);
  const body: Statement[] = [
    { kind: 'if', condition, body: [{ kind: 'return', value: yes }], otherwise: [] },
    { kind: 'return', value: no },
  ];
  return call({ name: 'choose', result: yes.type, parameters, body }, operands);
}

export function applyConditional([condition, yes, no]: Expression[], language: Language): Expression {
  const [test, a, b] = [condition.type, yes.type, no.type];
  if (a.kind !== 'numeric' || b.kind !== 'numeric') {
    if (!isSameType(a, b) || !isValue(a)) throw misuse('?:', [yes, no], language);
    return chooseWhole([convert(condition, BOOL, language), yes, no]);
  }
  const isLanewise = language === 'hlsl' && test.kind === 'numeric' && !isScalar(test);
  const type = commonType(isLanewise ? [test, a, b] : [a, b], widest(a.base, b.base));
  if (isLanewise && isMatrix(type)) throw misuse('?:', [condition], language);
  const operands = [
    convert(condition, isLanewise ? withBase(type, 'bool') : BOOL, language),
    convert(yes, type, language),
    convert(no, type, language),
  ];
  if (isLanewise) return partByPart('choose', type, operands, conditional);
  return language === 'glsl' || [yes, no].every(canSkip) ? conditional(operands) : chooseWhole(operands);
}
