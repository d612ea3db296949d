import { castNumber } from './evaluate.ts';
import type { Expression, Routine, Statement, Variable } from './tree.ts';
import { INT, isScalar, numeric, partTypes, type Member, type Numeric, type Type } from './types.ts';

export function literal(type: Type, value: number): Expression {
  return { kind: 'literal', type, operands: [], value: type.kind === 'numeric' ? castNumber(value, type.base) : value };
}

export function reference(variable: Variable): Expression {
  return { kind: 'variable', type: variable.type, operands: [], variable };
}

export function local(name: string, type: Type, initial?: Expression): Variable {
  return { name, type, storage: 'local', initial };
}

export function binary(type: Type, operator: string, left: Expression, right: Expression): Expression {
  return { kind: 'binary', type, operator, operands: [left, right] };
}

export function assignment(target: Expression, value: Expression, operator = '='): Expression {
  return { kind: 'assignment', type: target.type, operator, operands: [target, value] };
}

export function perform(value: Expression): Statement {
  return { kind: 'expression', value };
}

export function construct(type: Type, operands: Expression[]): Expression {
  const [first] = operands;
  if (operands.length > 1 || type.kind !== 'numeric') return { kind: 'construct', type, operands };
  if (first.type === type) return first;
  if (first.kind !== 'literal') return { kind: 'construct', type, operands };
  const scalar = literal(numeric(type.base), first.value);
  return isScalar(type) ? scalar : { kind: 'construct', type, operands: [scalar] };
}

/** Builds a value part by part. */
export function assemble(type: Type, partFor: (type: Type, position: number) => Expression): Expression {
  return construct(type, partTypes(type).map(partFor));
}

export function formula(
  name: string,
  type: Type,
  text: string,
  operands: Expression[],
  outputs: number[] = [],
): Expression & { kind: 'formula' } {
  return { kind: 'formula', type, name, text, operands, outputs };
}

export function call(callee: Routine, operands: Expression[]): Expression {
  return { kind: 'call', type: callee.result, callee, operands };
}

export function swizzle(vector: Expression, { base, size }: Numeric, lanes: number[]): Expression {
  const type = numeric(base, lanes.length);
  if (size === 1) return construct(type, [vector]);
  if (vector.kind !== 'swizzle') return { kind: 'swizzle', type, lanes, operands: [vector] };
  return { ...vector, type, lanes: lanes.map((lane) => vector.lanes[lane]) };
}

export function member(object: Expression, chosen: Member): Expression {
  const { type } = chosen;
  chosen.isUsed = true;
  if (object.kind === 'bundle' && object.type.kind === 'struct')
    return object.operands[object.type.members.indexOf(chosen)];
  const [list, position] = object.operands;
  if (object.kind !== 'index' || list.kind !== 'bundle' || type.kind === 'array')
    return { kind: 'member', type, member: chosen, operands: [object] };
  // `lights[i].colour` reaches the colours alone.
  const operands = list.operands.map((item) => member(item, chosen));
  const array: Type = { kind: 'array', element: type, length: operands.length };
  const column: Expression = { kind: 'bundle', type: array, operands };
  return { kind: 'index', type, operands: [column, position] };
}

/** One of the parts that `partTypes` lists. */
export function part(whole: Expression, position: number): Expression {
  const { type } = whole;
  if (type.kind === 'struct') return member(whole, type.members[position]);
  if (whole.kind === 'bundle') return whole.operands[position];
  if (type.kind === 'numeric' && type.vectors === 1) return swizzle(whole, type, [position]);
  const element = type.kind === 'array' ? type.element : partTypes(type)[0];
  return { kind: 'index', type: element, operands: [whole, literal(INT, position)] };
}

export function parts(whole: Expression): Expression[] {
  return partTypes(whole.type).map((_, position) => part(whole, position));
}

export function zero(type: Type): Expression {
  if (type.kind === 'numeric') return construct(type, [literal(INT, 0)]);
  return type.kind === 'state' ? literal(type, 0) : assemble(type, zero);
}

/** Working it out twice, or not at all, changes nothing. */
export function isPure(expression: Expression): boolean {
  if (expression.kind === 'assignment' || expression.kind === 'call') return false;
  if (expression.kind === 'formula' && (expression.outputs.length > 0 || expression.type.kind === 'void')) return false;
  if ('operator' in expression && (expression.operator === '++' || expression.operator === '--')) return false;
  return expression.operands.every(isPure);
}

function takesSlope(expression: Expression): boolean {
  const isOwn = expression.kind === 'formula' && /\b(?:texture(?:Proj)?|dFd[xy]|fwidth)\(/.test(expression.text);
  return isOwn || expression.operands.some(takesSlope);
}

/** One pixel may leave it out. A slope, which also picks a mipmap, needs the neighbours to work it out too. */
export function canSkip(expression: Expression): boolean {
  return isPure(expression) && !takesSlope(expression);
}

function isCheap({ kind, operands }: Expression): boolean {
  if (kind === 'literal' || kind === 'variable' || kind === 'bundle') return true;
  return (kind === 'member' || kind === 'swizzle' || kind === 'index') && operands.every(isCheap);
}

/** Lets `build` use each value many times. Unless they are plain names, they are passed to a function for it. */
export function sharing(name: string, values: Expression[], build: (shared: Expression[]) => Expression): Expression {
  if (values.every(isCheap)) return build(values);
  const parameters = values.map(({ type }) => local('value', type));
  const value = build(parameters.map(reference));
  return call({ name, result: value.type, parameters, body: [{ kind: 'return', value }] }, values);
}
