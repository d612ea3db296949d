import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { placeOf, type Token } from '../preprocessor/tokens.ts';
import { blame, unsupported } from '../problems.ts';
import type { DeclarationSyntax, VariableSyntax } from '../syntax/tree.ts';
import { reference, zero } from '../typed/build.ts';
import { evaluate } from '../typed/evaluate.ts';
import type { Expression, Statement, Variable } from '../typed/tree.ts';
import { hasSampler, isValue, vectorCount, withinLimits, type Member, type Struct, type Type } from '../typed/types.ts';
import { checkInitial, resolveType } from './expressions.ts';
import { lazily, type Scope } from './scope.ts';
import { declareUniform } from './uniforms.ts';

export function variableType({ type, token }: VariableSyntax, scope: Scope): Type {
  const resolved = resolveType(type, scope);
  if (resolved.kind === 'void') throw new InputError(`'${token.text}' cannot be void`);
  return resolved;
}

function defineStruct(name: string, declared: VariableSyntax[], scope: Scope): Struct {
  enforceLimit(LIMITS.shaderVectors, declared.length);
  const names = new Set<string>();
  const members = declared.map((syntax) =>
    blame(syntax.token, (): Member => {
      if (names.has(syntax.token.text)) throw new InputError(`${name} already has a '${syntax.token.text}'`);
      names.add(syntax.token.text);
      return { name: syntax.token.text, type: variableType(syntax, scope), syntax, isUsed: false };
    }),
  );
  if (members.length === 0) throw unsupported('empty structs');
  return withinLimits({ kind: 'struct', name, members });
}

export function declareType(syntax: DeclarationSyntax & { kind: 'struct' | 'typedef' }, scope: Scope): void {
  const { token } = syntax;
  scope.types.declareLazily(scope.stage, token, () =>
    syntax.kind === 'struct' ? defineStruct(token.text, syntax.members, scope) : resolveType(syntax.type, scope),
  );
}

/** A variable's type, and its initial value if it has one. */
type Declared = Pick<Variable, 'type' | 'initial'>;

export function checkDeclared(syntax: VariableSyntax, scope: Scope): Declared {
  const initial = syntax.initial && checkInitial(syntax.type, syntax.initial, scope);
  if (initial?.type.kind === 'void') throw new InputError(`'${syntax.token.text}' cannot be void`);
  const type = initial?.type ?? variableType(syntax, scope);
  scope.stage.terms.spend(vectorCount(type), syntax.token);
  return { type, initial };
}

function plainVariable(syntax: VariableSyntax, storage: Variable['storage'], { type, initial }: Declared): Variable {
  if (!isValue(type)) throw new InputError('a sampler must be a uniform or a parameter');
  const isReadOnly = syntax.qualifiers.words.has('const');
  const value = isReadOnly && initial ? evaluate(initial) : undefined;
  return { name: syntax.token.text, type, storage, initial, value, isReadOnly, place: placeOf(syntax.token) };
}

function defineLocal(syntax: VariableSyntax, scope: Scope): Expression {
  const { words } = syntax.qualifiers;
  const isStatic = words.has('static') && !words.has('const');
  const { type, initial } = checkDeclared(syntax, isStatic && syntax.initial ? scope.global : scope);
  if (initial && hasSampler(type)) return initial;
  return reference(plainVariable(syntax, isStatic ? 'global' : 'local', { type, initial }));
}

export function declareLocal(syntax: VariableSyntax, scope: Scope): Statement[] {
  const { stage } = scope;
  const { token } = syntax;
  const named = stage.problems.attempt(token, () => defineLocal(syntax, scope));
  // With a faulty value the name still stands for its type, so that its uses raise no further errors.
  const salvage = (): Expression =>
    defineLocal(syntax.type.lengths.length > 0 ? syntax : { ...syntax, initial: undefined }, scope);
  scope.values.declare(token.text, named ? () => named : lazily(stage, token, salvage));
  const isNew = named?.kind === 'variable' && named.variable.storage === 'local' && !hasSampler(named.type);
  return isNew ? [{ kind: 'declare', variable: named.variable }] : [];
}

function isHlslUniform({ qualifiers: { words }, initial, semantic, annotations, block }: VariableSyntax): boolean {
  if (words.has('static')) return false;
  // Cg takes a `const` with a value for a constant, and gives arrays their lengths with it.
  return !words.has('const') || !initial || words.has('uniform') || Boolean(semantic ?? annotations ?? block);
}

function gateDirection({ qualifiers: { words } }: VariableSyntax, scope: Scope): 'inputs' | 'outputs' | undefined {
  if (words.has('in') || words.has('attribute')) return 'inputs';
  if (words.has('out')) return 'outputs';
  if (!words.has('varying')) return undefined;
  return scope.stage.name === 'vertex' ? 'outputs' : 'inputs';
}

/** What the name of a global variable stands for. */
export function defineGlobal(syntax: VariableSyntax, use: Token, scope: Scope): Expression {
  const { words } = syntax.qualifiers;
  if (words.has('buffer')) throw unsupported('storage buffers');
  const { type, initial } = checkDeclared(syntax, scope);
  if (type.kind === 'state')
    return zero({ ...type, asSampler: declareUniform(syntax, { type: { kind: 'sampler' } }, use, scope) });
  if (initial && hasSampler(type)) return initial;
  const direction = gateDirection(syntax, scope);
  const isUniform = scope.language === 'hlsl' ? isHlslUniform(syntax) || hasSampler(type) : words.has('uniform');
  if (isUniform && !direction) return declareUniform(syntax, { type, initial }, use, scope);
  const variable = plainVariable(syntax, 'global', { type, initial });
  if (direction) scope.stage[direction].push({ variable, syntax });
  // A built-in has no place of its own.
  if (!syntax.token.file) variable.place = placeOf(use);
  return reference(variable);
}
