import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { blame, unsupported } from '../problems.ts';
import type { TypeSyntax, VariableSyntax } from '../syntax/tree.ts';
import { builtInType } from '../typed/type-names.ts';
import { vectorCount, type Member, type Struct, type Type } from '../typed/types.ts';
import { checkConstant } from './expressions.ts';
import type { Scope } from './scope.ts';

const DEEPEST_STRUCT = 4;

/** `inferLength` fills in empty brackets. */
export function resolveType(syntax: TypeSyntax, scope: Scope, inferLength?: (element: Type) => number): Type {
  return blame(syntax.token, () => {
    const named = scope.types.find(syntax.token) ?? builtInType(syntax.token.text, scope.language, syntax.parameters);
    return syntax.lengths.reduceRight<Type>((element, written) => {
      if (element.kind === 'array') throw unsupported('arrays of arrays');
      if (element.kind === 'void') throw new InputError('an array cannot be of void');
      const length = written ? checkConstant(written, scope) : inferLength?.(element);
      if (!length || length < 0) throw new InputError('an array needs a length of 1 or more');
      enforceLimit(LIMITS.shaderVectors, length * vectorCount(element));
      return { kind: 'array', element, length };
    }, named);
  });
}

export function variableType({ type, token }: VariableSyntax, scope: Scope): Type {
  const resolved = resolveType(type, scope);
  if (resolved.kind === 'void') throw new InputError(`'${token.text}' cannot be void`);
  return resolved;
}

function structDepth(type: Type): number {
  if (type.kind === 'array') return structDepth(type.element);
  return type.kind === 'struct' ? type.depth : 0;
}

export function defineStruct(name: string, declared: VariableSyntax[], scope: Scope): Struct {
  const names = new Set<string>();
  const members = declared.map((syntax) =>
    blame(syntax.token, (): Member => {
      if (names.has(syntax.token.text)) throw new InputError(`${name} already has a '${syntax.token.text}'`);
      names.add(syntax.token.text);
      return { name: syntax.token.text, type: variableType(syntax, scope), syntax, isUsed: false };
    }),
  );
  if (members.length === 0) throw unsupported('empty structs');
  const depth = members.reduce((deepest, member) => Math.max(deepest, structDepth(member.type)), 0) + 1;
  if (depth > DEEPEST_STRUCT) throw unsupported(`structs nested more than ${DEEPEST_STRUCT} deep`);
  const struct: Struct = { kind: 'struct', name, members, depth };
  enforceLimit(LIMITS.shaderVectors, vectorCount(struct));
  return struct;
}
