import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { errorAt, placeOf } from '../preprocessor/tokens.ts';
import { blame } from '../problems.ts';
import type { FunctionSyntax, VariableSyntax } from '../syntax/tree.ts';
import { call, parts, reference, zero } from '../typed/build.ts';
import type { Expression, Routine, Variable } from '../typed/tree.ts';
import { hasSampler, isSameType, partTypes, type Type } from '../typed/types.ts';
import { checkInitial, resolveType } from './expressions.ts';
import type { Signature } from './overloads.ts';
import { lazily, type Scope } from './scope.ts';
import { checkStatements } from './statements.ts';
import { variableType } from './variables.ts';

function directionOf({ qualifiers: { words } }: VariableSyntax): Variable['direction'] {
  if (words.has('inout') || (words.has('in') && words.has('out'))) return 'inout';
  return words.has('out') ? 'out' : undefined;
}

export function parameterOf(syntax: VariableSyntax, scope: Scope): Variable {
  return blame(syntax.token, () => {
    const [type, direction] = [variableType(syntax, scope), directionOf(syntax)];
    if (direction && hasSampler(type)) throw new InputError('a sampler cannot be an out parameter');
    const isReadOnly = syntax.qualifiers.words.has('const');
    return { name: syntax.token.text, type, storage: 'local', direction, isReadOnly, place: placeOf(syntax.token) };
  });
}

function isSpread(type: Type): boolean {
  return type.kind !== 'sampler' && hasSampler(type);
}

/** Nothing can build a struct or an array that holds samplers, so it is passed part by part. */
function spread(value: Expression): Expression[] {
  return isSpread(value.type) ? parts(value).flatMap(spread) : [value];
}

/** What a parameter's name stands for. The variables that it takes are added to the routine. */
function receive(parameter: Variable, routine: Routine): Expression {
  const { name, type } = parameter;
  if (!isSpread(type)) {
    enforceLimit(LIMITS.shaderParameters, routine.parameters.push(parameter));
    return reference(parameter);
  }
  const operands = partTypes(type).map((each, position) => {
    const suffix = type.kind === 'struct' ? type.members[position].name : position;
    return receive({ ...parameter, name: `${name}_${suffix}`, type: each }, routine);
  });
  return { kind: 'bundle', type, operands };
}

/** Checks a function's body in `scope`, which is new and the function's own. */
export function checkFunction(syntax: FunctionSyntax, parameters: Variable[], scope: Scope): Routine {
  const { token } = syntax;
  if (!syntax.body) throw new InputError(`'${token.text}' is declared but has no body`);
  const result = resolveType(syntax.result.type, scope);
  if (hasSampler(result)) throw errorAt(token, 'a function cannot return a sampler');
  const routine: Routine = { name: token.text, result, parameters: [], body: [], place: placeOf(token) };
  const enclosing = { routine, hasReturn: false, lingering: new Map() };
  scope.enclosing = enclosing;
  for (const parameter of parameters) {
    const value = receive(parameter, routine);
    scope.values.declare(parameter.name, () => value);
  }
  routine.body = checkStatements(syntax.body, scope.inner());
  if (result.kind === 'void' || routine.body.at(-1)?.kind === 'return') return routine;
  if (!enclosing.hasReturn) throw errorAt(token, `'${token.text}' must return a value`);
  routine.body.push({ kind: 'return', value: zero(result) });
  return routine;
}

function signatureOf(syntax: FunctionSyntax, global: Scope): Signature {
  const variables = syntax.parameters.map((parameter) => parameterOf(parameter, global));
  const routine = lazily(global.stage, syntax.token, () => checkFunction(syntax, variables, global.inner()));
  return {
    parameters: syntax.parameters.map(({ token, type, initial }, index) => ({
      ...variables[index],
      fallback: initial && lazily(global.stage, token, () => checkInitial(type, initial, global)),
    })),
    apply: (operands, use) => call(routine(use), operands.flatMap(spread)),
  };
}

function isSameOverload({ parameters: a }: Signature, { parameters: b }: Signature): boolean {
  return a.length === b.length && a.every(({ type }, index) => isSameType(type, b[index].type));
}

/** The functions of one name, the preferred ones first. A prototype lends its default values to the definition. */
export function declaredSignatures(overloads: FunctionSyntax[], global: Scope): Signature[] {
  enforceLimit(LIMITS.shaderOverloads, overloads.length);
  const hasProfile = ({ result }: FunctionSyntax): number => Number(result.qualifiers.words.has('profile'));
  const definitions: Signature[] = [];
  const prototypes: Signature[] = [];
  for (const syntax of overloads.toSorted((a, b) => hasProfile(a) - hasProfile(b)))
    (syntax.body ? definitions : prototypes).push(signatureOf(syntax, global));
  for (const prototype of prototypes) {
    const definition = definitions.find((each) => isSameOverload(each, prototype));
    definition?.parameters.forEach((parameter, index) => (parameter.fallback ??= prototype.parameters[index].fallback));
  }
  return [...definitions, ...prototypes];
}
