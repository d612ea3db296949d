import type { Token } from '../preprocessor/tokens.ts';
import type { Language } from '../syntax/tree.ts';
import { assignment, call, local, perform, reference } from '../typed/build.ts';
import type { Expression, Statement, Variable } from '../typed/tree.ts';
import { isSameType, isScalar, numeric, type Type } from '../typed/types.ts';
import { conversionCost, convert, reshape } from './convert.ts';
import { markWritten } from './operators.ts';

export interface Parameter extends Pick<Variable, 'type' | 'direction'> {
  /** Its default value. */
  fallback?: (use: Token) => Expression;
  /** A scalar may stand for it even in GLSL, as in `min(vector, 1.0)`. */
  takesScalar?: boolean;
}

/** One overload of a function or an intrinsic. */
export interface Signature {
  parameters: Parameter[];
  /** Its operands have the types of its parameters. */
  apply: (operands: Expression[], use: Token) => Expression;
}

function operandCost({ type, direction, takesScalar }: Parameter, given: Type, language: Language): number {
  if (takesScalar && isScalar(given) && type.kind === 'numeric')
    return conversionCost(given, numeric(type.base), language);
  const inward = direction === 'out' ? 0 : conversionCost(given, type, language);
  return direction ? inward + conversionCost(type, given, language) : inward;
}

function totalCost({ parameters }: Signature, operands: Expression[], language: Language): number {
  if (operands.length > parameters.length || parameters.slice(operands.length).some(({ fallback }) => !fallback))
    return Infinity;
  return operands.reduce((sum, { type }, index) => sum + operandCost(parameters[index], type, language), 0);
}

/** The one that needs the least converting, and the first of those. */
export function bestSignature(
  signatures: Signature[],
  operands: Expression[],
  language: Language,
): Signature | undefined {
  const costs = signatures.map((signature) => totalCost(signature, operands, language));
  const least = costs.reduce((a, b) => Math.min(a, b), Infinity);
  return least < Infinity ? signatures[costs.indexOf(least)] : undefined;
}

/** GLSL converts nothing on the way out, so a function in between does. */
function applyAdapted(signature: Signature, operands: Expression[], use: Token): Expression {
  const before: Statement[] = [];
  const after: Statement[] = [];
  const parameters = operands.map(({ type }, index) => ({
    ...local('given', type),
    direction: signature.parameters[index].direction,
  }));
  const passed = parameters.map((outer, index) => {
    const { type, direction } = signature.parameters[index];
    if (isSameType(type, outer.type)) return reference(outer);
    const inner = local('converted', type, direction === 'inout' ? convert(reference(outer), type, 'hlsl') : undefined);
    before.push({ kind: 'declare', variable: inner });
    after.push(perform(assignment(reference(outer), convert(reference(inner), outer.type, 'hlsl'))));
    return reference(inner);
  });
  const value = signature.apply(passed, use);
  const result = local('result', value.type, value);
  const body: Statement[] =
    value.type.kind === 'void'
      ? [...before, perform(value), ...after]
      : [...before, { kind: 'declare', variable: result }, ...after, { kind: 'return', value: reference(result) }];
  return call({ name: `${use.text}_converting`, result: value.type, parameters, body }, operands);
}

export function applySignature(signature: Signature, given: Expression[], use: Token, language: Language): Expression {
  const operands = signature.parameters.map(({ type, direction, fallback, takesScalar }, index) => {
    const operand = given[index] ?? fallback?.(use);
    if (direction) markWritten(operand);
    if (direction) return operand;
    return takesScalar && type.kind === 'numeric' ? reshape(operand, type) : convert(operand, type, language);
  });
  const isExact = operands.every(({ type }, index) => isSameType(type, signature.parameters[index].type));
  return isExact ? signature.apply(operands, use) : applyAdapted(signature, operands, use);
}
