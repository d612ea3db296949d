import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { blame, unsupported } from '../problems.ts';
import type { VariableSyntax } from '../syntax/tree.ts';
import { withinLimits, type Member, type Struct, type Type } from '../typed/types.ts';
import { resolveType } from './expressions.ts';
import type { Scope } from './scope.ts';

export function variableType({ type, token }: VariableSyntax, scope: Scope): Type {
  const resolved = resolveType(type, scope);
  if (resolved.kind === 'void') throw new InputError(`'${token.text}' cannot be void`);
  return resolved;
}

export function defineStruct(name: string, declared: VariableSyntax[], scope: Scope): Struct {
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
